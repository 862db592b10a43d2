"""The database's tables, as the steps that build them.

A database's version is the number of steps it has taken. A released step never changes:
a new need is a new step.
"""

#: "Fark", which tells our database from somebody else's.
APPLICATION_ID = 0x4661726B

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE games (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            started TEXT NOT NULL,
            touched REAL NOT NULL,
            revision INTEGER NOT NULL,
            finished INTEGER NOT NULL,
            dice TEXT NOT NULL,
            players TEXT NOT NULL,
            bots TEXT NOT NULL,
            rules TEXT NOT NULL
        )""",
        "CREATE INDEX unfinished_games ON games (number) WHERE NOT finished",
        """CREATE TABLE moves (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            place INTEGER NOT NULL,
            move TEXT NOT NULL,
            PRIMARY KEY (game, place)
        ) WITHOUT ROWID""",
        """CREATE TABLE tables (
            code TEXT PRIMARY KEY,
            seq INTEGER NOT NULL,
            touched REAL NOT NULL,
            game TEXT UNIQUE REFERENCES games (id) ON DELETE CASCADE,
            setup TEXT NOT NULL,
            recent TEXT NOT NULL,
            redo TEXT NOT NULL
        )""",
        "CREATE TABLE rule_sets (key TEXT PRIMARY KEY, name TEXT NOT NULL, rules TEXT NOT NULL)",
        "CREATE TABLE owner_keys (number INTEGER PRIMARY KEY, digest TEXT NOT NULL)",
    ),
)
