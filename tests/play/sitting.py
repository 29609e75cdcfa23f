"""Playing through a controller, as a screen does, and at a table with several devices."""

import asyncio
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from tests.games import dice, seats
from yahtzee_tui.engine import RULE_SETS, Refusal
from yahtzee_tui.play import effects
from yahtzee_tui.play.actions import AddPerson, Enter, RollDice, TypeFace
from yahtzee_tui.play.controller import Refused
from yahtzee_tui.play.live import LiveTable
from yahtzee_tui.play.seating import with_players
from yahtzee_tui.play.table import Table
from yahtzee_tui.storage.errors import Unavailable
from yahtzee_tui.views.offers import Viewpoint


def table_in_play(players="Ann", rules="house", seed=1, **settings):
    lobby = with_players(Table(rules=RULE_SETS[rules], **settings), seats(players))
    return effects.started(lobby, seed)


def start(games, *arguments, **settings):
    return games.open(table_in_play(*arguments, **settings))


def game_of(controller):
    return controller.table.record.game


def refusals(controller, *actions):
    events = []
    unwatch = controller.watch(events.append)
    for action in actions:
        controller.send(action)
    unwatch()
    return [event.text for event in events if isinstance(event, Refused)]


def do(controller, *actions):
    assert refusals(controller, *actions) == []
    return game_of(controller)


def refused(controller, action, words):
    before = controller.table
    (text,) = refusals(controller, action)
    return words in text and controller.table == before


def take_turns(controller, count=1):
    """Roll once, and take the first box that may have the dice."""
    for _ in range(count):
        game = do(controller, RollDice())
        do(controller, Enter(next(iter(game.position.legal_points))))
    return game_of(controller)


def finish(controller):
    while controller.table.game:
        take_turns(controller)
    return game_of(controller)


def write(controller, turn):
    """A turn of real dice, such as `"44444:fours"`."""
    faces, box = turn.split(":")
    return do(controller, *map(TypeFace, dice(faces)), Enter(box))


async def until(controller, condition):
    changed = asyncio.Event()
    unwatch = controller.watch(lambda _event: changed.set())
    async with asyncio.timeout(60):
        while not condition(controller.table):
            changed.clear()
            await changed.wait()
    unwatch()


async def computers_play(controller):
    controller.start()
    await until(controller, lambda table: not table.record.game.computer)
    return game_of(controller)


@contextmanager
def disk_full(games):
    with patch.object(games.store, "save", side_effect=Unavailable("The disk is full.")):
        yield


class _Thinking:
    async def choose(self, *_arguments):
        await asyncio.Future()


class Evening:
    """A served table. Each of `names` comes with a device of that name, and the first is host."""

    def __init__(self, names="Ann,Bob", **settings):
        self.seconds = 0
        names = names.split(",")
        self.open(Table(code="k7mq2xw9p", host=names[0], **settings))
        for name in names:
            self.arrive(name)

    def open(self, table):
        self.live = LiveTable(table, lambda same: same, _Thinking(), lambda: self.seconds)

    @property
    def table(self):
        return self.live.table

    @property
    def game(self):
        return self.table.record.game

    def id(self, name):
        return next(each.id for each in self.table.here if each.name == name)

    def seen_by(self, device):
        return Viewpoint(self.table.seen_by(device), device)

    def connect(self, device):
        self.live.set_present(self.table.present | {device})

    def drop(self, device):
        self.live.set_present(self.table.present - {device})

    def arrive(self, name, device=None):
        self.connect(device or name)
        self.do(device or name, AddPerson(name))

    def do(self, device, *actions):
        for action in actions:
            self.live.act(device, action)

    def refuses(self, device, action, words=""):
        with pytest.raises(Refusal) as refusal:
            self.live.act(device, action)
        return words in str(refusal.value)

    def wait(self, seconds):
        self.seconds += seconds
        self.live.tick()

    def play(self, turns=999):
        while turns and self.table.game:
            device, turns = self.table.awaited, turns - 1
            self.do(device, RollDice())
            self.do(device, Enter(next(iter(self.game.position.legal_points))))
