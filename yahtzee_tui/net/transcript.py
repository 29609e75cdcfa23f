"""A shared game as it is stored and sent, in a form that costs the same at every move."""

import json
from dataclasses import replace

from yahtzee_tui.engine import Move
from yahtzee_tui.engine.record import Record
from yahtzee_tui.net import protocol
from yahtzee_tui.net.protocol import BadMessage, Message
from yahtzee_tui.storage.formats.draft_json import draft_from_json, draft_to_json
from yahtzee_tui.storage.formats.move_json import move_text
from yahtzee_tui.storage.formats.record_json import VERSION, head_to_json, record_from_json
from yahtzee_tui.storage.formats.strict_json import as_bool, as_str


class Transcriber:
    """It remembers what it has written, and works out only what is new."""

    def __init__(self) -> None:
        self._moves: tuple[Move, ...] = ()
        self._lines = ""
        self._head_facts: object = None
        self._head: Message = {}

    def transcript(self, record: Record) -> Message:
        """The seed would tell the coming dice, so it is None until the game is over."""
        game = record.game
        if game.moves[: len(self._moves)] != self._moves:
            self._moves, self._lines = (), ""
        for move in game.moves[len(self._moves) :]:
            self._lines += move_text(move) + "\n"
        self._moves = game.moves
        head_facts = record.uid, game.setup, game.players, record.assisted, record.series
        if head_facts != self._head_facts:
            self._head_facts = head_facts
            self._head = head_to_json(record)
            del self._head["played"]  # it changes with each move
        return {
            "head": self._head,
            "played": record.played.isoformat(),
            "moves": self._lines,
            "draft": draft_to_json(record.draft),
            "reviewed": record.final,
            "seed": game.setup.seed if game.finished else None,
        }


def read_transcript(transcript: Message) -> Record:
    """Every move is replayed, as for a file. Raises BadMessage."""
    with protocol.reading():
        moves = [*map(json.loads, as_str(transcript["moves"]).splitlines())]
        changing = {"seed": transcript["seed"], "played": transcript["played"], "moves": moves}
        record = record_from_json({**transcript["head"], "version": VERSION, **changing})
        game = record.game
        if record.daily or game.setup.real_dice or (game.finished and game.setup.seed is None):
            raise BadMessage
        draft = draft_from_json(transcript["draft"], game)
        return replace(record, draft=draft, final=as_bool(transcript["reviewed"]))
