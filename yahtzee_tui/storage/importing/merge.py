"""Adding the sources' games to the store: all of them, or none."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum, auto
from sqlite3 import Connection, Row

from yahtzee_tui.engine import BadInput, amendments
from yahtzee_tui.engine.dice import fresh_seed
from yahtzee_tui.engine.record import Record
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.drills import merge_drills
from yahtzee_tui.storage.errors import BadRecord, BadSource
from yahtzee_tui.storage.formats.strict_json import WRONG_SHAPE, as_int, as_str, maybe
from yahtzee_tui.storage.games import write_game
from yahtzee_tui.storage.importing.identity import (
    Candidates,
    amended_since,
    branch_uid,
    leads_to,
    same_game,
)
from yahtzee_tui.storage.importing.rule_sets import adding_rule_sets
from yahtzee_tui.storage.importing.sources import DatabaseFile, Sources
from yahtzee_tui.storage.progress import ShowShare
from yahtzee_tui.storage.records import read_stored
from yahtzee_tui.storage.sqlite.rows import record_text

_ATTEMPT_TEXTS = ("player", "day", "uid", "name")


class Outcome(Enum):
    ADDED = auto()
    BRANCHED = auto()
    """Added beside a copy of the same game that went another way."""
    UPDATED = auto()
    ALREADY_HERE = auto()


@dataclass(frozen=True)
class Imported:
    games: Counter[Outcome]
    reseeded: int
    """How many of the games that were stored go on with fresh dice."""
    rule_sets: list[str]
    """The names of those that were added."""
    skipped: list[BadSource]


def import_games(
    database: Database, sources: Sources, show_share: ShowShare, *, skip_damaged: bool = False
) -> Imported:
    """Raises BadSource, StorageError or RuleFileError, and then has changed nothing."""
    total = sum(file.count for file in sources.files)

    def merge(db: Connection) -> _Merger:
        merger = _Merger(db)
        for file in sources.files:
            if isinstance(file, DatabaseFile):
                # Before the games, since a deleted first attempt still makes the next a replay.
                _add_daily_attempts(db, file.rows("daily_attempts"))
                merge_drills(db, file.rows("drills"))
            for record in file.records():
                show_share(merger.outcomes.total() / total)
                if isinstance(record, Record):
                    merger.add(record)
                elif skip_damaged:
                    merger.skipped.append(record)
                else:
                    raise record
        return merger

    with adding_rule_sets(sources.rule_sets) as names:
        merger = database.write(merge)
    return Imported(merger.outcomes, merger.reseeded, names, merger.skipped)


class _Merger:
    def __init__(self, db: Connection) -> None:
        self.outcomes: Counter[Outcome] = Counter()
        self.reseeded = 0
        self.skipped: list[BadSource] = []
        self._db = db
        self._candidates = Candidates(db)

    def add(self, theirs: Record) -> None:
        self.outcomes[self._merge(theirs)] += 1

    def _merge(self, theirs: Record) -> Outcome:
        copies = self._copies_of(theirs)
        if any(leads_to(theirs, ours) and not _restores_seed(ours, theirs) for ours in copies):
            return Outcome.ALREADY_HERE
        if any(amended_since(theirs, ours) for ours in copies):
            return Outcome.ALREADY_HERE
        for ours in copies:
            if leads_to(ours, theirs):
                self._store(_brought_forward(ours, theirs))
                return Outcome.UPDATED
        if copies:
            self._store(replace(theirs, uid=branch_uid(theirs.uid)))
            return Outcome.BRANCHED
        self._store(theirs)
        return Outcome.ADDED

    def _copies_of(self, theirs: Record) -> list[Record]:
        copies = []
        for game_id in self._candidates.for_record(theirs):
            with suppress(BadRecord):  # a damaged game gives way to a sound one with its uid
                ours = read_stored(record_text(self._db, game_id))
                if same_game(ours, theirs):
                    copies.append(ours)
        return copies

    def _store(self, record: Record) -> None:
        if record.game.setup.seed is None:
            record = replace(record, game=record.game.with_seed(fresh_seed()), reseeded=True)
            self.reseeded += not record.game.finished
        write_game(self._db, record)


def _add_daily_attempts(db: Connection, rows: Iterable[Row]) -> None:
    """An attempt that is here stays the first of its day, even under another name."""
    insert = "INSERT OR IGNORE INTO daily_attempts VALUES (?, ?, ?, ?, ?, ?)"
    known = {uid for (uid,) in db.execute("SELECT uid FROM daily_attempts")}
    for row in rows:
        with suppress(*WRONG_SHAPE):  # a damaged row is left out
            values = dict(row)
            player, day, uid, name = (as_str(values[key]) for key in _ATTEMPT_TEXTS)
            date.fromisoformat(day)
            total = maybe(as_int, values["total"])
            late = bool(values.get("late"))  # the first schema lacks it
            if uid not in known:
                db.execute(insert, (player, day, uid, total, name, late))


def _restores_seed(ours: Record, theirs: Record) -> bool:
    """Whether ours came without its seed and has not been played since, and theirs has it."""
    has_seed = theirs.game.setup.seed is not None and not theirs.reseeded
    return ours.reseeded and has_seed and len(ours.game.moves) == len(theirs.game.moves)


def _brought_forward(ours: Record, theirs: Record) -> Record:
    """Their moves, under the names that the players have here."""
    game, series = theirs.game, theirs.series
    for seat, (here, there) in enumerate(zip(ours.game.players, game.players, strict=False)):
        if here != there:
            with suppress(BadInput):
                game = amendments.renamed(game, seat, here.name)
                series = series and series.renamed(there.id, here.name)
    assisted = ours.assisted | theirs.assisted
    return replace(theirs, game=game, series=series, assisted=assisted, uid=ours.uid)
