"""Shared tables at all stages of their games, stored for the server's benchmark."""

import json
import random
import time
from contextlib import closing
from typing import NamedTuple

from tests.games import greedy
from yahtzee_tui.engine import DEFAULT_RULES, Keep, Level, Player
from yahtzee_tui.engine.dice import positions_of
from yahtzee_tui.net.links import new_code
from yahtzee_tui.net.roster import Roster
from yahtzee_tui.net.transcript import Transcriber
from yahtzee_tui.play import effects, intents
from yahtzee_tui.play.games import new_record
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.rooms import RoomStore, StoredRoom


class Stored(NamedTuple):
    code: str
    tokens: list
    moves: list
    """The seat and the intent of each move that is still to come."""


def script(seed):
    """A whole game: each step's record, and the intent that follows it."""
    players = [Player(f"Ann {seed}"), Player(f"Bob {seed}")]
    record, steps = new_record(DEFAULT_RULES, players, seed=seed), []
    while not (game := record.game).finished:
        choice = greedy(game.position) if game.dice else Keep(())
        wanted = [intents.Enter(choice)]
        if isinstance(choice, Keep):
            changes = record.draft.held ^ positions_of(game.dice, choice.faces)
            wanted = [*map(intents.ToggleHold, changes), intents.RollDice()]
        for intent in wanted:
            steps.append((record, intent))
            record = effects.applied(record, intent)
    return steps


def store_table(record, names, moves=()):
    roster = Roster()
    tokens = [roster.enrol(name)[1] for name in names]
    for member in roster.members:
        member.seated = Player(member.name) in record.game.players
    text = json.dumps(Transcriber().transcript(record) | {"seed": record.game.setup.seed})
    room = StoredRoom(new_code(), time.time() + 3600, roster.as_text(), 0, text)
    return room, Stored(room.code, tokens, list(moves))


def store_tables(scripts, count, moves_each, champions):
    """In place of any earlier ones. The champions' table, if there is one, comes last."""
    chance, made = random.Random(1), []
    for number in range(count):
        steps = scripts[number % len(scripts)]
        steps = steps[chance.randrange(len(steps) - moves_each + 1) :][:moves_each]
        moves = ((record.game.seat, intent) for record, intent in steps)
        record = steps[0][0]
        made.append(store_table(record, [player.name for player in record.game.players], moves))
    if champions:
        players = [Player(f"Champion {number}", Level.CHAMPION) for number in range(3)]
        record = new_record(DEFAULT_RULES, players, seed=1)
        made.append(store_table(record, ["Watcher"]))
    with closing(Database()) as database:
        database.write(lambda db: db.execute("DELETE FROM rooms"))
        for room, _table in made:
            RoomStore(database).save(room)
    return [table for _room, table in made]
