"""What there is to import at the paths given. Nothing there is ever opened for writing."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from sqlite3 import Row
from tempfile import TemporaryDirectory

from yahtzee_tui.engine import RuleSet
from yahtzee_tui.engine.record import Record
from yahtzee_tui.paths import DATABASE_NAME
from yahtzee_tui.storage.errors import BadRecord, BadSource, DamagedGame, SourceFault
from yahtzee_tui.storage.importing.identity import invented_uid
from yahtzee_tui.storage.records import read_record_file, read_stored
from yahtzee_tui.storage.rule_files import read_rule_file, rule_files_in
from yahtzee_tui.storage.sqlite import connection, schema
from yahtzee_tui.storage.sqlite.file_system import copy_with_log
from yahtzee_tui.storage.sqlite.rows import RECORD_TEXT

_SQLITE_HEADER = b"SQLite format 3\0"


class RecordFiles:
    """Like a `DatabaseFile`, it gives each game's record, or else what is wrong with it."""

    def __init__(self, folder: Path, names: list[str]) -> None:
        self.count = len(names)
        self._folder = folder
        self._names = names

    def records(self) -> Iterator[Record | BadSource]:
        for name in self._names:
            path = self._folder / name
            with _blaming(path):
                try:
                    yield read_record_file(path, default_uid=invented_uid())
                except BadRecord as cause:
                    yield BadSource(path, cause)


class DatabaseFile:
    def __init__(self, path: Path, cleanup: ExitStack) -> None:
        self._path = path
        copy = Path(cleanup.enter_context(TemporaryDirectory()), DATABASE_NAME)
        copy_with_log(path, copy)
        self._db = cleanup.enter_context(closing(connection.connect(copy)))
        version = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(schema.MIGRATIONS):
            raise BadSource(path, SourceFault.NEWER_VERSION)
        self._tables = connection.columns_by_table(self._db)
        if not {"games", "daily_attempts"} <= self._tables.keys():
            raise BadSource(path, SourceFault.NO_GAMES)
        if self._db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise BadSource(path, SourceFault.DAMAGED)
        self.count: int = self._db.execute("SELECT count(*) FROM games").fetchone()[0]

    def records(self) -> Iterator[Record | BadSource]:
        query = f"SELECT id, {RECORD_TEXT} FROM games ORDER BY id"
        with _blaming(self._path):
            for game_id, text in self._db.execute(query):
                try:
                    yield read_stored(text)
                except BadRecord:
                    yield BadSource(self._path, DamagedGame(game_id))

    def rows(self, table: str) -> Iterator[Row]:
        """None, if the file is older than that table."""
        if table in self._tables:
            with _blaming(self._path):
                yield from self._db.execute(f"SELECT * FROM {table}")


@dataclass
class Sources:
    files: list[RecordFiles | DatabaseFile] = field(default_factory=list)
    rule_sets: dict[Path, RuleSet] = field(default_factory=dict)


@contextmanager
def open_sources(paths: list[Path]) -> Iterator[Sources]:
    """Raises BadSource or BadRuleFile.

    Call it before the store is opened: a source may be the store's own file, and closing any
    handle on a file drops the locks that this process holds on it.
    """
    sources = Sources()
    with ExitStack() as cleanup:
        for path in paths:
            with _blaming(path):
                is_folder = path.is_dir()
                games = _open_folder(path, cleanup) if is_folder else _open_file(path, cleanup)
                rule_files = rule_files_in(path / "rules") if is_folder else []
            if isinstance(games, RecordFiles) and not games.count and not rule_files:
                raise BadSource(path, SourceFault.NO_GAMES)
            sources.files.append(games)
            sources.rule_sets |= {file: read_rule_file(file) for file in rule_files}
        yield sources


def _open_folder(folder: Path, cleanup: ExitStack) -> RecordFiles | DatabaseFile:
    """A data folder's database, or else the records in the folder."""
    names = sorted(path.name for path in folder.iterdir())
    if DATABASE_NAME in names:
        return _open_file(folder / DATABASE_NAME, cleanup)
    return RecordFiles(folder, [name for name in names if _may_be_record(name)])


def _may_be_record(name: str) -> bool:
    return name.lower().endswith(".json") and not name.startswith((".", "settings"))


def _open_file(path: Path, cleanup: ExitStack) -> RecordFiles | DatabaseFile:
    with _blaming(path):
        if _is_database(path):
            return DatabaseFile(path, cleanup)
    return RecordFiles(path.parent, [path.name])


def _is_database(path: Path) -> bool:
    if path.exists() and not path.is_file():  # a pipe can be read only once
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER or path.suffix == ".sqlite3"


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """A source's faults must not pass for the store's own, which would set off a rescue."""
    try:
        yield
    except (BadRecord, OSError) as cause:
        raise BadSource(path, cause) from None
    except (sqlite3.Error, UnicodeDecodeError):
        raise BadSource(path, SourceFault.DAMAGED) from None
