"""A shared game as it is stored and sent, in a form that costs the same at every move."""

import json
from dataclasses import replace

from yahtzee_tui.engine import Move
from yahtzee_tui.net import protocol
from yahtzee_tui.net.protocol import BadMessage, Message
from yahtzee_tui.storage.formats.draft_json import draft_from_json, draft_to_json
from yahtzee_tui.storage.formats.move_json import move_to_json
from yahtzee_tui.storage.formats.record_json import VERSION, record_from_json, record_to_json
from yahtzee_tui.storage.formats.strict_json import compact, exactly
from yahtzee_tui.storage.record import Record


class Transcriber:
    """It remembers the moves that it has written, and adds only the new ones."""

    def __init__(self) -> None:
        self._moves: tuple[Move, ...] = ()
        self._lines = ""

    def transcript(self, record: Record) -> Message:
        """The seed would tell the coming dice, so it is None until the game is over."""
        game = record.game
        if game.moves[: len(self._moves)] != self._moves:
            self._moves, self._lines = (), ""
        for move in game.moves[len(self._moves) :]:
            self._lines += compact(move_to_json(move)) + "\n"
        self._moves = game.moves
        return {
            "head": record_to_json(replace(record, game=replace(game, moves=()))),
            "moves": self._lines,
            "draft": draft_to_json(record.draft),
            "reviewed": record.reviewed,
            "seed": game.setup.seed if game.finished else None,
        }


def read_transcript(transcript: Message) -> Record:
    """Every move is replayed, as for a file. Raises BadMessage."""
    with protocol.reading():
        moves = [*map(json.loads, exactly(str, transcript["moves"]).splitlines())]
        record = record_from_json(
            {**transcript["head"], "version": VERSION, "seed": transcript["seed"], "moves": moves}
        )
        game = record.game
        if record.daily or game.setup.real_dice or (game.finished and game.setup.seed is None):
            raise BadMessage
        draft = draft_from_json(transcript["draft"], game)
        return replace(record, draft=draft, reviewed=exactly(bool, transcript["reviewed"]))
