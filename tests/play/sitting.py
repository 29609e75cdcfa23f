"""Playing through a controller, as a screen does."""

import asyncio
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from tests.games import dice, seats
from yahtzee_tui.engine import RULE_SETS
from yahtzee_tui.play.controller import Refused
from yahtzee_tui.play.games import new_record
from yahtzee_tui.play.intents import Enter, RollDice, TypeDice
from yahtzee_tui.storage.errors import Obstacle, Unavailable


def start(games, players="Ann", rules="house", seed=1, **more):
    return games.new(new_record(RULE_SETS[rules], seats(players), seed=seed, **more))


def refusals(controller, *intents):
    events = []
    unwatch = controller.watch(events.append)
    for intent in intents:
        controller.send(intent)
    unwatch()
    return [event.text for event in events if isinstance(event, Refused)]


def do(controller, *intents):
    assert refusals(controller, *intents) == []
    return controller.view.game


def refused(controller, intent, error):
    before = controller.view
    expected = error
    return refusals(controller, intent) == [expected] and controller.view == before


def take_turns(controller, count=1):
    """Roll once, and take the first box that may have the dice."""
    for _ in range(count):
        game = do(controller, RollDice())
        do(controller, Enter(next(iter(game.card.legal_points(game.dice)))))
    return controller.view.game


def finish(controller):
    while not controller.view.game.finished:
        take_turns(controller)
    return controller.view.game


def write(controller, turn):
    """A turn of real dice, such as `"44444:fours"`."""
    faces, box = turn.split(":")
    return do(controller, TypeDice(dice(faces)), Enter(box))


async def until(controller, condition):
    changed = asyncio.Event()
    unwatch = controller.watch(lambda _event: changed.set())
    async with asyncio.timeout(60):
        while not condition(controller.view):
            changed.clear()
            await changed.wait()
    unwatch()


async def computers_play(controller):
    controller.start()
    await until(controller, lambda view: not view.game.computer)
    return controller.view.game


@contextmanager
def disk_full(games):
    with patch.object(games.store, "save", side_effect=Unavailable(Obstacle.FULL, Path())):
        yield
