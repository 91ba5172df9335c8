"""The archive's tables.

The CHECK clauses are tested again whenever a file is copied into memory, so every row that is read
has the types and ranges that its reader expects.
"""

APPLICATION_ID = int.from_bytes(b"LFSU")


def _integer(name: str, least: int, most: int, *, optional: bool = False) -> str:
    test = f"typeof({name}) = 'integer' AND {name} BETWEEN {least} AND {most}"
    return f"{name} INTEGER CHECK ({f'{name} IS NULL OR ' if optional else ''}{test})"


def _day(name: str, *, optional: bool = False) -> str:
    test = f"{name} IS date({name}, '+0 days') AND {name} >= '0001'"
    return f"{name} TEXT {'' if optional else 'NOT NULL '}CHECK ({test})"


def _typed(name: str, kind: str) -> str:
    return f"{name} {kind.upper()} CHECK (typeof({name}) = '{kind}')"


def _table(name: str, *columns: str) -> str:
    return f"CREATE TABLE {name} (\n  " + ",\n  ".join(columns) + "\n)"


_COUNT = 2**31

# Each entry upgrades a file by one version, and an empty file is version 0. A released entry never
# changes: to change the schema, add one.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        _table(
            "shelf",
            _typed("id", "blob") + " UNIQUE",
            _day("day"),
            _typed("puzzle", "blob"),
            _day("daily", optional=True),
            _integer("save_version", 1, 255),
            _typed("game", "blob"),
        ),
        _table(
            "history",
            _day("day"),
            _typed("puzzle", "blob"),
            _integer("won", 0, 1),
            _integer("level", 0, 10, optional=True),
            _integer("killer", 0, 1),
            _integer("seconds", 0, _COUNT),
            _integer("hints", 0, _COUNT),
            _typed("title", "text"),
            _integer("rating", 0, 255, optional=True),
            _day("daily", optional=True),
        ),
        _table("places", _typed("collection", "text") + " UNIQUE", _integer("position", 0, _COUNT)),
        _table(
            "sources",
            _typed("puzzle", "blob") + " UNIQUE",
            _typed("collection", "text"),
            _integer("position", 0, _COUNT),
        ),
        _table(
            "practice",
            _typed("technique", "text") + " UNIQUE",
            _integer("right_answers", 0, _COUNT),
            _integer("wrong_answers", 0, _COUNT),
        ),
    ),
)
