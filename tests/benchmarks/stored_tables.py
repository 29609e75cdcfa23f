"""Served tables at all stages of their games, stored for the server's benchmark."""

import random
import time
from contextlib import closing
from typing import NamedTuple

from msgspec.structs import replace

from tests.games import greedy
from yahtzee_tui.engine import Keep
from yahtzee_tui.engine.dice import positions_of
from yahtzee_tui.engine.record import new_uid
from yahtzee_tui.net import protocol
from yahtzee_tui.play import actions, effects
from yahtzee_tui.play.table import Table, lasting, new_code
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.records import stored
from yahtzee_tui.storage.tables import LATEST, ServedGame, StoredTable, TableStore

TOKENS = protocol.new_token(), protocol.new_token()
DEVICES = [*map(protocol.device_of, TOKENS)]


class Stored(NamedTuple):
    code: str
    moves: list
    """The seat and the message of each move that is still to come."""


def script(seed, table=None):
    """A whole game for two: the table at each step, with the action that follows it."""
    if table is None:
        table = Table(code=new_code(), host=DEVICES[0])
        for device, name in zip(DEVICES, ("Ann", "Bob"), strict=True):
            table = effects.applied(table, device, actions.AddPerson(name))
    table, steps = effects.started(table, seed), []
    while game := table.game:
        choice = greedy(game.position) if game.dice else Keep(())
        wanted = [actions.Enter(choice)]
        if isinstance(choice, Keep):
            changes = table.record.draft.held ^ positions_of(game.dice, choice.faces)
            wanted = [*map(actions.ToggleHold, changes), actions.RollDice()]
        for action in wanted:
            steps.append((table, action))
            table = effects.applied(table, table.awaited, action)
    return [*steps, (table, None)]


def store_games_to_review(count):
    """The code of a table that has played so many, and the uids of those."""
    table, games = None, []
    for seed in range(count + 1):
        table, _action = script(seed, table)[-1]
        games.append(ServedGame(table.uid, table.record.uid, stored(table.record)))
    games[-1] = games[-1]._replace(uid=LATEST)
    with closing(Database()) as database:
        TableStore(database).save([row_of(table)], games)
    return table.code, [result.uid for result in table.earlier]


def store_tables(scripts, count, moves_each):
    """In place of any earlier ones."""
    chance, made, rows, games = random.Random(1), [], [], []
    for number in range(count):
        steps = scripts[number % len(scripts)]
        steps = steps[chance.randrange(len(steps) - moves_each) :][:moves_each]
        table = replace(steps[0][0], uid=new_uid(), code=new_code())
        rows.append(row_of(table))
        games.append(ServedGame(table.uid, LATEST, stored(table.record)))
        moves = [
            (before.game.seat, protocol.encode(protocol.Act(0, action, before.step)).decode())
            for before, action in steps
        ]
        made.append(Stored(table.code, moves))
    with closing(Database()) as database:
        database.execute("DELETE FROM tables")
        TableStore(database).save(rows, games)
    return made


def row_of(table):
    return StoredTable(table.uid, table.code, time.time() + table.lifetime, None, lasting(table))
