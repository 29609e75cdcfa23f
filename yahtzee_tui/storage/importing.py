"""Taking in records, another machine's database, or its data folder.

Everything is checked before anything is written. The writing is then done in short transactions,
so that a game beside it is still saved, and a run that was killed can simply be repeated.
"""

import shutil
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import date
from enum import Enum, auto
from functools import partial
from hashlib import blake2b
from itertools import accumulate, count, islice
from pathlib import Path
from sqlite3 import Connection, Row
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

from yahtzee_tui.engine import (
    BadInput,
    IllegalMove,
    Join,
    Phrase,
    RuleSet,
    Written,
    amendments,
)
from yahtzee_tui.engine.dice import fresh_seed
from yahtzee_tui.engine.players import name_key
from yahtzee_tui.engine.record import Record
from yahtzee_tui.engine.rule_description import MAX_RULES_NAME_LENGTH
from yahtzee_tui.paths import DATABASE_NAME, write_atomically
from yahtzee_tui.storage import codec, copies, rule_files, schema
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.drills import merge_drills
from yahtzee_tui.storage.errors import Unavailable
from yahtzee_tui.storage.games import save_game
from yahtzee_tui.storage.records import NO_UID, read_record_file, read_stored, stored
from yahtzee_tui.storage.summaries import OPENING_MOVES, opening, record_text

_GAMES_PER_TRANSACTION = 20
_BRANCH = "+"
_LONGEST_ROOT = 80  # leaves a branch's uid within a record's limit
_LAST_CHARACTER = "\U0010ffff"


class Outcome(Enum):
    ADDED = auto()
    BRANCHED = auto()
    """Added beside a copy of the same game that went another way."""
    UPDATED = auto()
    CORRECTED = auto()
    CORRECTED_HERE = auto()
    ALREADY_HERE = auto()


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
    with TemporaryFile("w+", encoding="utf-8", newline="\n") as spool:
        sources = _Sources(database, spool, skip_damaged)
        for path in paths:
            sources.check(path)
        imported = Imported(skipped=sources.skipped)
        # Before the games, since a deleted first attempt still makes the next a replay.
        database.write(partial(_add_daily_attempts, rows=sources.rows["daily_attempts"]))
        database.write(partial(merge_drills, rows=sources.rows["drills"]))
        spool.seek(0)
        batches = range(0, sources.count, _GAMES_PER_TRANSACTION)
        for _ in database.tracked(batches, Phrase("Importing")):
            # Replayed outside the transaction, which leaves the lock free most of the time.
            records = [*map(read_stored, islice(spool, _GAMES_PER_TRANSACTION))]
            for outcome, reseeded in database.write(partial(_merge_all, records=records)):
                imported.games[outcome] += 1
                imported.reseeded += reseeded
    for path, rules in sources.rule_sets.items():
        if name := _add_rule_set(path, rules):
            imported.rule_sets.append(name)
    return imported


class _Sources:
    """What there is to import. The games wait in a file, a line each, however many they are."""

    def __init__(self, database: Database, spool: IO[str], skip_damaged: bool) -> None:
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
        with _blaming(path), _opened_copy(path) as db:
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
        print(stored(record), file=self._spool)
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


@contextmanager
def _opened_copy(path: Path) -> Iterator[Connection]:
    """SQLite writes beside a database even to read it, and a source must not change."""
    with ExitStack() as stack:
        copy = Path(stack.enter_context(TemporaryDirectory()), DATABASE_NAME)
        shutil.copyfile(path, copy)
        for suffix in copies.LOGS:
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{path.resolve()}{suffix}", f"{copy}{suffix}")
        yield stack.enter_context(closing(copies.connect(copy)))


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


def _merge_all(db: Connection, records: list[Record]) -> list[tuple[Outcome, bool]]:
    """What came of each record, and whether it goes on with fresh dice."""
    results = []
    for theirs in records:
        outcome, record = _merged(theirs, _copies_here(db, theirs))
        reseeded = False
        if record:
            game = record.game
            if game.setup.seed is None and game.finished and not game.ended_early:
                record = replace(record, final=True)  # no undo, since no more dice can come
            elif game.setup.seed is None:
                record = replace(record, game=game.with_seed(fresh_seed()), reseeded=True)
                reseeded = not (game.finished or game.setup.real_dice)
            save_game(db, record)
        results.append((outcome, reseeded))
    return results


def _merged(theirs: Record, copies_here: list[Record]) -> tuple[Outcome, Record | None]:
    """What to store, if anything. The longer or later copy stands, unless that loses turns."""
    for ours in copies_here:
        if _leads_to(theirs, ours) and not _restores_seed(ours, theirs):
            return Outcome.ALREADY_HERE, None
    for ours in copies_here:
        if _leads_to(ours, theirs):
            return Outcome.UPDATED, _brought_forward(ours, theirs)
    for ours in copies_here:
        if _corrects(ours, theirs):
            return Outcome.CORRECTED_HERE, None
        if _corrects(theirs, ours):
            return Outcome.CORRECTED, _brought_forward(ours, theirs)
    if not copies_here:
        return Outcome.ADDED, theirs
    digest = blake2b(stored(theirs).encode(), digest_size=8).hexdigest()
    return Outcome.BRANCHED, replace(theirs, uid=_root(theirs.uid) + _BRANCH + digest)


def _copies_here(db: Connection, theirs: Record) -> list[Record]:
    """The same game by its uid, or by its content where either side came without one."""
    root, steps = _root(theirs.uid), list(accumulate(opening(theirs.game)))
    query = "SELECT id FROM games WHERE uid IN (?, ?) OR uid BETWEEN ? AND ?"
    values = theirs.uid, root, root + _BRANCH, root + _BRANCH + _LAST_CHARACTER
    ids = db.execute(query, values).fetchall()
    wanted = "" if theirs.uid.startswith(NO_UID) else NO_UID
    query = "SELECT 1 FROM games WHERE uid BETWEEN ? AND ?"
    if steps and db.execute(query, (wanted, wanted + _LAST_CHARACTER)).fetchone():
        ids += db.execute(
            f"""SELECT game FROM game_summaries CROSS JOIN games ON id = game WHERE uid GLOB ?
                AND (opening BETWEEN ? AND ? OR opening IN ({", ".join("?" * len(steps))}))""",
            (f"{wanted}*", steps[-1], steps[-1] + _LAST_CHARACTER, *steps),
        )
    found = []
    for game_id in dict.fromkeys(game_id for (game_id,) in ids):
        with suppress(BadInput):  # a damaged game gives way to a sound one with its uid
            ours = read_stored(record_text(db, game_id))
            if _root(ours.uid) == root or _alike(ours, theirs):
                found.append(ours)
    return found


def _root(uid: str) -> str:
    return uid.partition(_BRANCH)[0][:_LONGEST_ROOT]


def _alike(ours: Record, theirs: Record) -> bool:
    """Whether two games that open with the same moves are one."""
    earlier, later = sorted((ours, theirs), key=lambda each: (len(each.game.moves), each.played))
    chosen_dice = ours.daily or ours.seed_chosen
    if not chosen_dice and len(earlier.game.moves) >= OPENING_MOVES:
        return _leads_to(earlier, later) or _corrects(ours, theirs) or _corrects(theirs, ours)
    # Anyone may have had these dice, and played them alike.
    casts = {tuple(name_key(each.name) for each in one.game.players) for one in (ours, theirs)}
    played_on = len(casts) == 1 and not earlier.game.finished
    return _leads_to(earlier, later) and (played_on or earlier.played == later.played)


def _leads_to(earlier: Record, later: Record) -> bool:
    """Whether `later` is `earlier`, or that played further. Names do not count."""

    def story(record: Record) -> list[object]:
        setup = record.game.setup
        kind = setup.rules.fingerprint, setup.first, setup.real_dice, record.daily
        moves = (Join if isinstance(move, Join) else move for move in record.game.moves)
        return [kind, [player.bot for player in setup.players], *moves]

    beginning = story(earlier)
    return story(later)[: len(beginning)] == beginning


def _corrects(later: Record, earlier: Record) -> bool:
    """Whether `later` was changed after `earlier`, and lacks none of it but what it put right."""
    if later.changed <= earlier.changed:
        return False
    if later.played == earlier.played:  # a finished game keeps its date when it is corrected
        return True
    if earlier.game.setup.real_dice:
        before, after = (
            {(turn.seat, Written.of(turn)) for turn in each.game.turns if turn.real_dice}
            for each in (earlier, later)
        )
        may_have_swapped = later.amended and len(after) >= len(before)
        return len(before - after) <= (2 if may_have_swapped else 1)
    try:
        return _leads_to(replace(earlier, game=amendments.undone(earlier.game)), later)
    except IllegalMove:
        return False


def _restores_seed(ours: Record, theirs: Record) -> bool:
    """Whether ours came without its seed and has not been played since, and theirs has it."""
    has_seed = theirs.game.setup.seed is not None and not theirs.reseeded
    return ours.reseeded and has_seed and len(ours.game.moves) == len(theirs.game.moves)


def _brought_forward(ours: Record, theirs: Record) -> Record:
    """Their moves, under the names that the players have here, and with our seed if need be."""
    if theirs.game.setup.seed is None:
        game = theirs.game.with_seed(ours.game.setup.seed)
        theirs = replace(theirs, game=game, reseeded=ours.reseeded or theirs.reseeded)
    game, series = theirs.game, theirs.series
    for seat, (here, there) in enumerate(zip(ours.game.players, game.players, strict=False)):
        if here.name != there.name:
            with suppress(BadInput):
                game = amendments.renamed(game, seat, here.name)
                series = series and series.renamed(there.id, here.name)
    assisted = ours.assisted | theirs.assisted
    return replace(theirs, game=game, series=series, assisted=assisted, uid=ours.uid)
