"""Taking in records, another machine's database, or its data folder.

Everything is checked before anything is written. The writing is then done in short transactions,
so that a game beside it is still saved, and a run that was killed can simply be repeated.
"""

import pickle
import sqlite3
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from itertools import count, islice
from pathlib import Path
from sqlite3 import Connection, Row
from tempfile import TemporaryFile
from types import MappingProxyType
from typing import IO

from yahtzee_tui.engine import BadInput, Phrase, RuleSet
from yahtzee_tui.engine.players import name_key
from yahtzee_tui.engine.record import Record
from yahtzee_tui.engine.rule_description import MAX_RULES_NAME_LENGTH
from yahtzee_tui.paths import DATABASE_NAME, write_atomically
from yahtzee_tui.storage import codec, rule_files, schema
from yahtzee_tui.storage.copies import connect, scratch_copy
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.drills import merge_drills
from yahtzee_tui.storage.errors import Unavailable
from yahtzee_tui.storage.merging import Outcome, merge_all
from yahtzee_tui.storage.records import (
    read_record_file,
    read_rules,
    read_stored,
    rules_text,
)
from yahtzee_tui.storage.summaries import record_text

_GAMES_PER_TRANSACTION = 20


@dataclass
class Imported:
    games: Counter[Outcome] = field(default_factory=Counter)
    reseeded: int = 0
    """How many of the games that were stored go on with fresh dice."""
    rule_sets: list[str] = field(default_factory=list)
    """The names of those that were added."""
    skipped: list[Phrase] = field(default_factory=list)

    def lines(self) -> list[Phrase]:
        games = self.games
        sometimes = [
            Phrase("Brought up to date: {count}", count=games[Outcome.UPDATED]),
            Phrase("Replaced by a later correction: {count}", count=games[Outcome.CORRECTED]),
            Phrase(
                "Kept as they are, since they were corrected later here: {count}",
                count=games[Outcome.CORRECTED_HERE],
            ),
            Phrase(
                "Added beside a copy that went another way: {count}", count=games[Outcome.BRANCHED]
            ),
            Phrase(
                "Unfinished, with fresh dice and outside the high scores: {count}",
                count=self.reseeded,
            ),
            Phrase("Rule sets added: {names}", names=self.rule_sets),
        ]
        return [
            Phrase("Games added: {count}", count=games[Outcome.ADDED] + games[Outcome.BRANCHED]),
            Phrase("Already here: {count}", count=games[Outcome.ALREADY_HERE]),
            *(line for line in sometimes if all(line.values.values())),
        ]


def import_games(
    database: Database, paths: Sequence[Path], *, skip_damaged: bool = False
) -> Imported:
    """Raises BadInput before it has changed anything, or Unavailable.

    Give it a database that is not open yet: a source may be that very file, and closing any
    handle on a file drops the locks that this process holds on it.
    """
    with TemporaryFile() as spool:
        sources = _Sources(database, spool, skip_damaged)
        for path in paths:
            sources.check(path)
        imported = Imported(skipped=sources.skipped)
        # Before the games, since a deleted first attempt still makes the next a replay.
        database.write(partial(_add_daily_attempts, rows=sources.rows["daily_attempts"]))
        database.write(partial(merge_drills, rows=sources.rows["drills"]))
        spool.seek(0)
        batches = range(0, sources.count, _GAMES_PER_TRANSACTION)
        waiting = (pickle.load(spool) for _ in range(sources.count))
        for _ in database.tracked(batches, Phrase("Importing")):
            records = [*islice(waiting, _GAMES_PER_TRANSACTION)]
            started = time.monotonic()
            for outcome, reseeded in database.write(partial(merge_all, records=records)):
                imported.games[outcome] += 1
                imported.reseeded += reseeded
            time.sleep(time.monotonic() - started)  # SQLite's lock has no queue, so leave it free
    for path, rules in sources.rule_sets.items():
        if name := _add_rule_set(path, rules):
            imported.rule_sets.append(name)
    return imported


class _Sources:
    """What there is to import. The games wait in a file, replayed, however many they are."""

    def __init__(self, database: Database, spool: IO[bytes], skip_damaged: bool) -> None:
        self.count = 0
        self.rows: dict[str, list[Row]] = {"daily_attempts": [], "drills": []}
        self.rule_sets: dict[Path, RuleSet] = {}
        self.skipped: list[Phrase] = []
        self._tracked = partial(database.tracked, label=Phrase("Checking"))
        self._spool = spool
        self._skip_damaged = skip_damaged

    def check(self, path: Path) -> None:
        with _blaming(path):
            names = sorted(each.name for each in path.iterdir()) if path.is_dir() else None
            is_database = names is None and _is_database(path)
        if names is None:
            return self._check_database(path) if is_database else self._check_record(path)
        rules = rule_files.rule_files_in(path / "rules")
        records = [*filter(_may_be_record, names)]
        if DATABASE_NAME in names:
            self._check_database(path / DATABASE_NAME)
        elif records or rules:
            for name in self._tracked(records):
                self._check_record(path / name)
        else:
            raise _refusal(path, _no_games())
        try:
            self.rule_sets |= {file: rule_files.read_rule_file(file) for file in rules}
        except BadInput as reason:
            raise BadInput("Nothing was imported. {reason}", reason=reason) from None

    def _check_record(self, path: Path) -> None:
        with _blaming(path):
            try:
                self._add(read_record_file(path))
            except BadInput as reason:
                self._skip(path, reason, reason)

    def _check_database(self, path: Path) -> None:
        with _blaming(path), scratch_copy(path) as copy, closing(connect(copy)) as db:
            tables = schema.table_names(db)
            if not {"games", "daily_attempts"} <= {*tables}:
                raise _no_games()
            schema.version_of(db)
            if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise schema.Damaged
            for table in self.rows.keys() & tables:
                self.rows[table] += db.execute(f"SELECT * FROM {table}")
            game_ids = [game_id for (game_id,) in db.execute("SELECT id FROM games ORDER BY id")]
            for game_id in self._tracked(game_ids):
                try:
                    self._add(read_stored(record_text(db, game_id)))
                except BadInput:
                    reason = Phrase("Its game {id} is damaged.", id=game_id)
                    advice = BadInput(
                        "{reason} Add --skip-damaged to import the others.", reason=reason
                    )
                    self._skip(path, reason, advice)

    def _add(self, record: Record) -> None:
        pickler = pickle.Pickler(self._spool)
        pickler.dispatch_table = {
            MappingProxyType: lambda filled: (dict, (dict(filled),)),
            RuleSet: lambda rules: (read_rules, (rules_text(rules),)),
        }
        pickler.dump(record)
        self.count += 1

    def _skip(self, path: Path, reason: Phrase, refusal: BadInput) -> None:
        if not self._skip_damaged:
            raise refusal
        self.skipped.append(Phrase("Left out. “{path}”: {reason}", path=path, reason=reason))


def _may_be_record(name: str) -> bool:
    return name.lower().endswith(".json") and not name.startswith((".", "settings"))


def _is_database(path: Path) -> bool:
    if path.exists() and not path.is_file():  # a pipe can be read only once
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0" or path.suffix == ".sqlite3"


def _no_games() -> BadInput:
    return BadInput("It holds no games: name a record, a games.sqlite3 or its folder.")


def _refusal(path: Path, reason: Phrase) -> BadInput:
    return BadInput("Nothing was imported. “{path}”: {reason}", path=path, reason=reason)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except BadInput as reason:
        raise _refusal(path, reason) from None
    except (FileNotFoundError, NotADirectoryError):
        raise _refusal(path, Phrase("There is no such file or folder.")) from None
    except OSError as error:
        line = _refusal(path, Phrase("It cannot be read: {cause}.", cause=error.strerror))
        raise Unavailable(line.message, **line.values) from None
    except schema.TooNew:
        newer = Phrase("It is from a newer version: upgrade yahtzee-tui to read it.")
        raise _refusal(path, newer) from None
    except (sqlite3.Error, UnicodeDecodeError, schema.Damaged):
        damaged = Phrase("It is damaged: copy it again, while no game is running there.")
        raise _refusal(path, damaged) from None


def _add_daily_attempts(db: Connection, rows: list[Row]) -> None:
    """An attempt that is here stays the first of its day, even under another name."""
    known = {uid for (uid,) in db.execute("SELECT uid FROM daily_attempts")}
    for row in rows:
        with suppress(BadInput):  # a damaged row is left out
            values = (*row, 0)[:6]  # the first schema has no `late`
            codec.convert(values, tuple[str, date, str, int | None, str, int])
            if row["uid"] not in known:
                db.execute("INSERT OR IGNORE INTO daily_attempts VALUES (?, ?, ?, ?, ?, ?)", values)


def _add_rule_set(source: Path, rules: RuleSet) -> str | None:
    """Under its own name, with a number if other rules have that. None if it is here already."""
    here = rule_files.list_rule_files().rule_sets.values()
    for number in count(1):
        suffix = f" {number}" if number > 1 else ""
        name = (rules.name or "")[: MAX_RULES_NAME_LENGTH - len(suffix)].rstrip() + suffix
        namesakes = [each for each in here if name_key(each.name or "") == name_key(name)]
        if any(each.fingerprint == rules.fingerprint for each in namesakes):
            return None
        if not namesakes:
            break
    path = rule_files.rules_folder() / source.name
    if name == rules.name and not path.exists():
        with suppress(OSError):  # `save_rules` will meet the fault again, and word it
            write_atomically(path, source.read_bytes())  # with its author's comments
            return name
    rule_files.save_rules(replace(rules, name=name))
    return name
