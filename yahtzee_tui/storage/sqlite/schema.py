"""The tables of the database, as the steps that lead from an empty file to today's."""

Steps = tuple[tuple[str, ...], ...]

# Step n takes version n to n + 1. A released step never changes: append a new one.
# The summaries are rebuilt from the records after the last step, so no step fills them.
MIGRATIONS: Steps = (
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
        """CREATE TABLE game_summaries (
            game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            rules TEXT NOT NULL,
            played TEXT NOT NULL,
            finished INTEGER NOT NULL,
            round INTEGER NOT NULL,
            daily TEXT,
            rolled_1 INTEGER NOT NULL,
            rolled_2 INTEGER NOT NULL,
            rolled_3 INTEGER NOT NULL,
            rolled_4 INTEGER NOT NULL,
            rolled_5 INTEGER NOT NULL,
            rolled_6 INTEGER NOT NULL
        )""",
        "CREATE INDEX games_by_time ON game_summaries (finished, played)",
        """CREATE TABLE seat_summaries (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            player TEXT,
            name TEXT NOT NULL,
            bot TEXT,
            rules TEXT NOT NULL,
            ended TEXT,
            total INTEGER NOT NULL,
            place INTEGER NOT NULL,
            opponents INTEGER NOT NULL,
            upper_bonus INTEGER NOT NULL,
            yahtzees INTEGER NOT NULL,
            rated INTEGER NOT NULL,
            ranked INTEGER NOT NULL,
            card TEXT NOT NULL,
            strength REAL,
            PRIMARY KEY (game, seat)
        ) WITHOUT ROWID""",
        "CREATE INDEX high_scores ON seat_summaries (rules, total DESC) WHERE ranked = 1",
        "CREATE INDEX own_best ON seat_summaries (player, rules, total) WHERE ranked = 1",
        # It holds all that a player's statistics need, so that they never visit the table.
        """CREATE INDEX seats_by_player ON seat_summaries (
            player, rules, ended, total, place, opponents, upper_bonus, yahtzees, rated
        )""",
    ),
    (
        # A late attempt, or one that went on with other dice, is no part of a streak.
        "ALTER TABLE daily_attempts ADD COLUMN late INTEGER NOT NULL DEFAULT 0",
        "DROP TABLE seat_summaries",
        "DROP TABLE game_summaries",
        # In both summaries, `rules` is the rule set's fingerprint.
        """CREATE TABLE game_summaries (
            game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            rules TEXT NOT NULL,
            rules_json TEXT NOT NULL,
            played TEXT NOT NULL,
            finished INTEGER NOT NULL,
            ended_early INTEGER NOT NULL,
            round INTEGER NOT NULL,
            real_dice INTEGER NOT NULL,
            daily TEXT,
            late INTEGER NOT NULL,
            series TEXT NOT NULL,
            series_game INTEGER,
            best_of INTEGER,
            undecided INTEGER NOT NULL,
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
        # `ended` is set only for a seat that has a result: one that statistics may count.
        """CREATE TABLE seat_summaries (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            player TEXT,
            name TEXT NOT NULL,
            bot TEXT,
            rules TEXT NOT NULL,
            ended TEXT,
            total INTEGER NOT NULL,
            place INTEGER,
            opponents INTEGER NOT NULL,
            upper_bonus INTEGER NOT NULL,
            yahtzees INTEGER NOT NULL,
            dropped INTEGER NOT NULL,
            helped INTEGER NOT NULL,
            rated INTEGER NOT NULL,
            ranked INTEGER NOT NULL,
            card TEXT NOT NULL,
            strength REAL,
            PRIMARY KEY (game, seat)
        ) WITHOUT ROWID""",
        "CREATE INDEX high_scores ON seat_summaries (rules, total DESC) WHERE ranked = 1",
        "CREATE INDEX own_best ON seat_summaries (player, rules, total) WHERE ranked = 1",
        """CREATE INDEX seats_by_player ON seat_summaries (
            player, rules, ended, total, place, opponents, upper_bonus, yahtzees, rated
        )""",
        # What a server is hosting, and this machine's seats at other people's servers.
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
        # Progress in practice, and two caches of what the coach has worked out.
        """CREATE TABLE drills (
            player TEXT NOT NULL,
            rules TEXT NOT NULL,
            position TEXT NOT NULL,
            solved INTEGER NOT NULL,
            practised TEXT NOT NULL,
            PRIMARY KEY (player, rules, position)
        ) WITHOUT ROWID""",
        """CREATE TABLE analyses (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            ended TEXT NOT NULL,
            errors TEXT NOT NULL,
            PRIMARY KEY (game, seat)
        ) WITHOUT ROWID""",
        "CREATE TABLE best_play (rules TEXT PRIMARY KEY, figures TEXT NOT NULL)",
    ),
)
