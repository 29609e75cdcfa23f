"""Telling whether a game from elsewhere is one that is here already.

Two games are the same if their uids are. A record of the first release has none, so it gets an
invented one, and whatever is compared with such a game is compared by content.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from sqlite3 import Connection

from yahtzee_tui.engine import IllegalMove, Join, Move, Written, amendments
from yahtzee_tui.engine.players import name_key
from yahtzee_tui.engine.record import Record, new_uid
from yahtzee_tui.storage.errors import BadRecord
from yahtzee_tui.storage.formats.record_json import record_to_json
from yahtzee_tui.storage.formats.strict_json import Document, parsed, reading
from yahtzee_tui.storage.sqlite.rows import RECORD_TEXT

_INVENTED = "import-"
_BRANCH = "+"
_LONGEST_ROOT = 80  # leaves a branch's uid within a record's limit
_LAST_CHARACTER = "\x7f"  # sorts after all that a uid or a trail holds
_TELLING_MOVES = 8  # with free dice, no two games share so many by chance


def invented_uid() -> str:
    return _INVENTED + new_uid()


def branch_uid(uid: str) -> str:
    """For a copy that went another way than the game with `uid`."""
    return _root(uid) + _BRANCH + new_uid()


def leads_to(earlier: Record, later: Record) -> bool:
    """Whether `later` is `earlier`, or that played further. Names do not count."""
    moves = _nameless_moves(earlier)
    return _kind(earlier) == _kind(later) and _nameless_moves(later)[: len(moves)] == moves


def amended_since(earlier: Record, later: Record) -> bool:
    """Whether `later`, a copy of the same game, has only corrected or taken back some of it."""
    if earlier.played > later.played or len(earlier.game.turns) > len(later.game.turns):
        return False
    if leads_to(earlier, later) or leads_to(later, earlier):
        return False
    if earlier.game.setup.real_dice:
        # Copies that went different ways differ from there on. After the end, the date stays.
        pairs = list(zip(earlier.game.turns, later.game.turns, strict=False))
        ends_alike = any(Written.of(one) == Written.of(other) for one, other in pairs[-2:])
        return ends_alike or earlier.played == later.played
    try:
        return leads_to(replace(earlier, game=amendments.undone(earlier.game)), later)
    except IllegalMove:
        return False


def same_game(ours: Record, theirs: Record) -> bool:
    if _root(ours.uid) == _root(theirs.uid):
        return True
    earlier, later = sorted((ours, theirs), key=lambda each: (len(each.game.moves), each.played))
    if not leads_to(earlier, later):
        return False
    if earlier.played == later.played:
        return True
    shares_a_name = not _people(ours).isdisjoint(_people(theirs))
    if ours.daily or ours.seed_chosen:  # anyone may have had these dice, and played them alike
        return shares_a_name and not earlier.game.finished and earlier.played < later.played
    return shares_a_name or len(earlier.game.moves) >= _TELLING_MOVES


class Candidates:
    """Finds the few stored games that may be a given one, however many games there are.

    A game's trail is its rolls and entries as one text, so that one game leads to another if its
    trail is a beginning of the other's. The trails are indexed only when uids cannot tell.
    """

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._last_indexed = 0
        db.execute("DROP TABLE IF EXISTS temp.trails")
        db.execute(
            "CREATE TEMP TABLE trails (game INTEGER, invented INTEGER, seed TEXT, trail TEXT)"
        )
        db.execute("CREATE INDEX temp.by_trail ON trails (invented, trail)")

    def for_record(self, record: Record) -> list[int]:
        """Their ids, those with a like uid first."""
        root = _root(record.uid)
        branches = self._with_uid_from(root + _BRANCH)
        ids = [*self._with_uid(record.uid), *branches, *self._with_uid(root)]
        if record.uid.startswith(_INVENTED):
            ids += self._with_like_moves(record, invented=False)
        if any(self._with_uid_from(_INVENTED)):
            ids += self._with_like_moves(record, invented=True)
        return list(dict.fromkeys(ids))

    def _with_uid(self, uid: str) -> list[int]:
        return [row[0] for row in self._db.execute("SELECT id FROM games WHERE uid = ?", (uid,))]

    def _with_uid_from(self, start: str) -> Iterator[int]:
        query = "SELECT id FROM games WHERE uid BETWEEN ? AND ?"
        return (row[0] for row in self._db.execute(query, (start, start + _LAST_CHARACTER)))

    def _with_like_moves(self, record: Record, invented: bool) -> list[int]:
        """The games whose moves begin with the record's, or are a beginning of them."""
        self._index_new_games()
        document = record_to_json(record, with_seed=True)
        beginnings = list(accumulate(_steps(document), initial=""))
        trail, seed = beginnings[-1], _first_seed(document)
        games = "SELECT game FROM trails WHERE invented = ? AND coalesce(seed = ?, 1) AND trail"
        blanks = ", ".join("?" * len(beginnings))
        shorter = self._db.execute(f"{games} IN ({blanks})", (invented, seed, *beginnings))
        longer = self._db.execute(
            f"{games} BETWEEN ? AND ?", (invented, seed, trail, trail + _LAST_CHARACTER)
        )
        return [row[0] for row in (*longer, *shorter)]

    def _index_new_games(self) -> None:
        query = f"SELECT id, CAST(uid AS TEXT), {RECORD_TEXT} FROM games WHERE id > ? ORDER BY id"
        for game_id, uid, text in self._db.execute(query, (self._last_indexed,)):
            self._last_indexed = game_id
            with suppress(BadRecord), reading("moves"):
                document = parsed(text.encode())
                trail = "".join(_steps(document))
                row = game_id, str(uid).startswith(_INVENTED), _first_seed(document), trail
                self._db.execute("INSERT INTO trails VALUES (?, ?, ?, ?)", row)


def _steps(document: Document) -> Iterator[str]:
    """A short text for each roll and entry. Joined, they are the game's trail."""
    for move in document["moves"]:
        if "faces" in move:
            yield "".join(map(str, move["faces"]))
        elif "box" in move:
            yield move["box"]


def _first_seed(document: Document) -> str | None:
    """The seed that the game began with, if it is known. It may be too large for SQLite."""
    known = document["seed"] is not None and not document.get("reseeded")
    return str(document["seed"]) if known else None


def _root(uid: str) -> str:
    return uid.partition(_BRANCH)[0][:_LONGEST_ROOT]


def _kind(record: Record) -> tuple[object, ...]:
    setup = record.game.setup
    bots = [player.bot for player in setup.players]
    dice = setup.real_dice, record.seed_chosen, record.daily
    return setup.rules.fingerprint, setup.first, bots, dice


def _nameless_moves(record: Record) -> list[Move]:
    return [
        Join(replace(move.player, name="")) if isinstance(move, Join) else move
        for move in record.game.moves
    ]


def _people(record: Record) -> set[str]:
    return {name_key(player.name) for player in record.game.players if not player.bot}
