"""The tables of the database, and the steps that lead from an empty file to today's."""

from collections.abc import Callable, Iterable, Sequence
from sqlite3 import Connection

from yahtzee_tui.storage.old_rooms import convert_rooms
from yahtzee_tui.storage.summaries import rebuild

Step = str | Callable[[Connection], None]
Track = Callable[[Sequence[int]], Iterable[int]]
"""Gives the ids back one by one, and may show how far they have come."""

DERIVED = ("game_summaries", "seat_summaries", "analyses", "best_play")
"""The tables that can be worked out again from the others."""

# Migration n takes version n to n + 1. What a released one keeps never changes: append a new one.
# The records are rewritten and summarised after the last, so only that one makes derived tables.
MIGRATIONS: tuple[tuple[Step, ...], ...] = (
    (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            uid TEXT NOT NULL UNIQUE,
            revision INTEGER NOT NULL,
            record TEXT NOT NULL
        )""",
        # No foreign key: a first attempt counts even when its game is deleted.
        """CREATE TABLE daily_attempts (
            player TEXT NOT NULL,
            day TEXT NOT NULL,
            uid TEXT NOT NULL,
            total INTEGER,
            name TEXT NOT NULL,
            UNIQUE (player, day)
        )""",
    ),
    (
        # A late attempt, or one that went on with other dice, is no part of a streak.
        "ALTER TABLE daily_attempts ADD COLUMN late INTEGER NOT NULL DEFAULT 0",
        """CREATE TABLE rooms (
            code TEXT PRIMARY KEY,
            expires REAL NOT NULL,
            people TEXT NOT NULL,
            step INTEGER NOT NULL,
            record TEXT
        )""",
        """CREATE TABLE tickets (
            link TEXT NOT NULL,
            player TEXT NOT NULL,
            token TEXT NOT NULL,
            hosting INTEGER NOT NULL,
            used REAL NOT NULL,
            PRIMARY KEY (link, player)
        )""",
        """CREATE TABLE drills (
            player TEXT NOT NULL,
            rules TEXT NOT NULL,
            position TEXT NOT NULL,
            solved INTEGER NOT NULL,
            practised TEXT NOT NULL,
            PRIMARY KEY (player, rules, position)
        ) WITHOUT ROWID""",
    ),
    (
        "CREATE TABLE deleted_games (uid TEXT PRIMARY KEY)",
        # The tables that this machine hosts, and their finished games.
        """CREATE TABLE tables (
            uid TEXT PRIMARY KEY,
            code TEXT NOT NULL UNIQUE,
            expires REAL NOT NULL,
            game TEXT,
            state TEXT NOT NULL
        )""",
        "CREATE INDEX tables_by_game ON tables (game)",
        "CREATE INDEX tables_by_expiry ON tables (expires)",
        """CREATE TABLE table_games (
            table_uid TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
            uid TEXT NOT NULL,
            record TEXT NOT NULL,
            PRIMARY KEY (table_uid, uid)
        )""",
        *(f"DROP TABLE IF EXISTS {table}" for table in DERIVED),
        # In both summaries, `rules` is the rule set's fingerprint.
        """CREATE TABLE game_summaries (
            game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            rules TEXT NOT NULL,
            rules_json TEXT NOT NULL,
            played TEXT NOT NULL,
            finished INTEGER NOT NULL,
            ended_early INTEGER NOT NULL,
            last_round INTEGER,
            round INTEGER NOT NULL,
            real_dice INTEGER NOT NULL,
            chosen_seed TEXT,
            daily TEXT,
            late INTEGER NOT NULL,
            series TEXT NOT NULL,
            series_game INTEGER,
            best_of INTEGER,
            undecided INTEGER NOT NULL,
            opening TEXT NOT NULL,
            rolled_1 INTEGER NOT NULL,
            rolled_2 INTEGER NOT NULL,
            rolled_3 INTEGER NOT NULL,
            rolled_4 INTEGER NOT NULL,
            rolled_5 INTEGER NOT NULL,
            rolled_6 INTEGER NOT NULL
        )""",
        "CREATE INDEX games_by_time ON game_summaries (finished, played)",
        "CREATE INDEX undecided_games ON game_summaries (played) WHERE undecided = 1",
        "CREATE INDEX games_by_series ON game_summaries (series, series_game)",
        "CREATE INDEX games_by_opening ON game_summaries (opening)",
        # `ended` is set only for a seat that has a result: one that statistics may count.
        # `total` decides the places; `score` is that without the head start.
        """CREATE TABLE seat_summaries (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            player TEXT,
            name TEXT NOT NULL,
            bot TEXT,
            rules TEXT NOT NULL,
            ended TEXT,
            total INTEGER NOT NULL,
            score INTEGER NOT NULL,
            place INTEGER,
            opponents INTEGER NOT NULL,
            upper_bonus INTEGER NOT NULL,
            yahtzees INTEGER NOT NULL,
            dropped INTEGER NOT NULL,
            helped INTEGER NOT NULL,
            assisted INTEGER NOT NULL,
            rated INTEGER NOT NULL,
            ranked INTEGER NOT NULL,
            card TEXT NOT NULL,
            PRIMARY KEY (game, seat)
        ) WITHOUT ROWID""",
        "CREATE INDEX high_scores ON seat_summaries (rules, score DESC) WHERE ranked = 1",
        "CREATE INDEX own_best ON seat_summaries (player, rules, score) WHERE ranked = 1",
        # It holds all that a player's statistics need, so that they never visit the table.
        """CREATE INDEX seats_by_player ON seat_summaries (
            player, rules, ended, score, place, opponents, upper_bonus, yahtzees, rated, ranked,
            assisted, helped
        )""",
        """CREATE TABLE analyses (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            ended TEXT NOT NULL,
            strength REAL NOT NULL,
            errors TEXT NOT NULL,
            PRIMARY KEY (game, seat)
        ) WITHOUT ROWID""",
        "CREATE TABLE best_play (rules TEXT PRIMARY KEY, figures TEXT NOT NULL)",
        convert_rooms,
    ),
)
VERSION = len(MIGRATIONS)

_HIGHEST_PLAUSIBLE = 9999


class Damaged(Exception):
    """The file is not, or no longer, a sound database of ours."""


class TooNew(Exception):
    """A later version of the program has migrated the file."""


def version_of(db: Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if not 0 <= version <= _HIGHEST_PLAUSIBLE:
        raise Damaged
    if version > VERSION:
        raise TooNew
    return version


def table_names(db: Connection) -> list[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return [name for (name,) in db.execute(query)]


def migrate(db: Connection, track: Track = iter) -> None:
    """Bring `db` up to date, all at once or not at all."""
    if version_of(db) == VERSION:
        return
    with db:
        db.execute("BEGIN IMMEDIATE")
        version = version_of(db)
        if version == VERSION:  # another process was migrating it
            return
        if version == 0 and table_names(db):
            raise Damaged
        for step in (step for steps in MIGRATIONS[version:] for step in steps):
            if callable(step):
                step(db)
            else:
                db.execute(step)
        db.execute(f"PRAGMA user_version = {VERSION}")
        game_ids = [game_id for (game_id,) in db.execute("SELECT id FROM games ORDER BY id")]
        rebuild(db, track(game_ids) if game_ids else ())
