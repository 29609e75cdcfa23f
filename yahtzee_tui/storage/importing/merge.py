"""Adding the sources' games to the store: all of them, or none."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum, auto
from sqlite3 import Connection, Row

from yahtzee_tui.engine import BadPlayers, amendments
from yahtzee_tui.engine.dice import fresh_seed
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.drills import merge_drills
from yahtzee_tui.storage.errors import BadRecord
from yahtzee_tui.storage.importing.identity import Candidates, branch_uid, leads_to, same_game
from yahtzee_tui.storage.importing.rule_sets import adding_rule_sets
from yahtzee_tui.storage.importing.sources import Sources
from yahtzee_tui.storage.progress import ShowShare
from yahtzee_tui.storage.record import Record
from yahtzee_tui.storage.record_format import read_stored, stored
from yahtzee_tui.storage.summaries import RECORD_TEXT, write_summaries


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


def import_games(database: Database, sources: Sources, show_share: ShowShare) -> Imported:
    """Raises StorageError or RuleFileError, and then has changed nothing."""
    total = sum(file.count for file in sources.files)

    def merge(db: Connection) -> _Merger:
        merger = _Merger(db)
        for file in sources.files:
            # Before the games, since a deleted first attempt still makes the next one a replay.
            merger.add_daily_attempts(file.rows("daily_attempts"))
            merge_drills(db, file.rows("drills"))
            for record in file.records():
                show_share(merger.outcomes.total() / total)
                merger.add(record)
        return merger

    with adding_rule_sets(sources.rule_sets) as names:
        merger = database.write(merge)
    return Imported(merger.outcomes, merger.reseeded, names)


class _Merger:
    def __init__(self, db: Connection) -> None:
        self.outcomes: Counter[Outcome] = Counter()
        self.reseeded = 0
        self._db = db
        self._candidates = Candidates(db)

    def add(self, theirs: Record) -> None:
        self.outcomes[self._merge(theirs)] += 1

    def add_daily_attempts(self, rows: Iterable[Row]) -> None:
        """An attempt that is here stays the first of its day, even under another name."""
        known = None
        for row in rows:
            if known is None:
                known = {uid for (uid,) in self._db.execute("SELECT uid FROM daily_attempts")}
            match (*row, False)[:6]:  # the first schema lacks `late`
                case str(), str(day), str(uid), int() | None, str(), int() if uid not in known:
                    with suppress(ValueError):
                        date.fromisoformat(day)
                        insert = "INSERT OR IGNORE INTO daily_attempts VALUES (?, ?, ?, ?, ?, ?)"
                        self._db.execute(insert, (*row, False)[:6])

    def _merge(self, theirs: Record) -> Outcome:
        copies = self._copies_of(theirs)
        if any(leads_to(theirs, ours) and not _restores_seed(ours, theirs) for ours in copies):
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
            query = f"SELECT {RECORD_TEXT} FROM games WHERE id = ?"
            with suppress(BadRecord):  # a damaged game gives way to a sound one with its uid
                ours = read_stored(self._db.execute(query, (game_id,)).fetchone()[0])
                if same_game(ours, theirs):
                    copies.append(ours)
        return copies

    def _store(self, record: Record) -> None:
        if record.game.setup.seed is None:
            record = replace(record, game=record.game.with_seed(fresh_seed()), reseeded=True)
            self.reseeded += not record.game.finished
        text = stored(record)
        update = "UPDATE games SET record = ?, revision = coalesce(revision, 0) + 1 WHERE uid = ?"
        if not self._db.execute(update, (text, record.uid)).rowcount:
            insert = "INSERT INTO games (uid, revision, record) VALUES (?, 1, ?)"
            self._db.execute(insert, (record.uid, text))
        (game_id,) = self._db.execute(
            "SELECT id FROM games WHERE uid = ?", (record.uid,)
        ).fetchone()
        write_summaries(self._db, game_id, record)


def _restores_seed(ours: Record, theirs: Record) -> bool:
    """Whether ours came without its seed and has not been played since, and theirs has it."""
    has_seed = theirs.game.setup.seed is not None and not theirs.reseeded
    return ours.reseeded and has_seed and len(ours.game.moves) == len(theirs.game.moves)


def _brought_forward(ours: Record, theirs: Record) -> Record:
    """Their moves, under the names that the players have here."""
    game, series = theirs.game, theirs.series
    for seat, (here, there) in enumerate(zip(ours.game.players, game.players, strict=False)):
        if here != there:
            with suppress(BadPlayers):
                game = amendments.renamed(game, seat, here.name)
                series = series and series.renamed(there.name, here.name)
    assisted = ours.assisted | theirs.assisted
    return replace(theirs, game=game, series=series, assisted=assisted, uid=ours.uid)
