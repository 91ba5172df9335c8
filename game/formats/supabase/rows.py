"""A table's rows as entries."""

import re
from collections.abc import Iterator
from contextlib import closing

from lafortuna.game.formats.entry import Entry
from lafortuna.game.sudoku.grid import grid_from_text
from lafortuna.game.sudoku.puzzle import CancelCheck, Puzzle, PuzzleError

from .table import SupabaseError, Table

ROW_LIMIT = 1_000_000

_UUID = re.compile(r"([0-9a-f]{8})(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def read_table(table: Table, check_cancelled: CancelCheck = lambda: None) -> Iterator[Entry]:
    """Each row in order of id, a page at a time. An empty table is a SupabaseError."""
    from .connection import Connection

    seen: set[int] = set()
    offset = 0
    with closing(Connection(table, check_cancelled)) as connection:
        # The owner may cap pages at any size, so only an empty one marks the end.
        while rows := connection.page(offset):
            offset += len(rows)
            if offset > ROW_LIMIT:
                raise SupabaseError(
                    f"{table.name} has more than the limit of {ROW_LIMIT:,} rows: "
                    "export it as CSV, and open that file"
                )
            known = len(seen)
            for row in rows:
                check_cancelled()
                # A row added meanwhile pushes one that we have onto the next page.
                if (mark := hash(repr(row))) not in seen:
                    seen.add(mark)
                    yield _entry(table, row["id"], row[table.column])
            if len(seen) == known:
                raise SupabaseError(
                    f"{table.host} sent the same rows twice: try again when {table.name} is at rest"
                )
    if not offset:
        raise SupabaseError(
            f"{table.name} is empty, or not readable with this key: "
            "add rows, or a policy that lets anon select them"
        )


def _entry(table: Table, row_id: object, value: object) -> Entry:
    name = table.quote(row_id, 40)
    where = f"{table.name}, id {name}"
    title = uuid[1] if (uuid := _UUID.fullmatch(name)) else f"Puzzle {name}"
    try:
        return Entry(where, _puzzle(value), title=title)
    except PuzzleError as error:
        return Entry(where, None, str(error), title)


def _puzzle(value: object) -> Puzzle:
    if not isinstance(value, str):
        raise PuzzleError("the puzzle is null" if value is None else "the puzzle is not text")
    text = "".join(value.split())
    if stray := re.search(r"[^0-9.]", text):
        raise PuzzleError(f"character {stray.start() + 1} is {stray[0]!r}, not a digit or a dot")
    if len(text) != 81:
        raise PuzzleError(f"wrong length: {len(text)} cells, 81 needed")
    puzzle = Puzzle(grid_from_text(text))
    puzzle.solution()  # raises, naming a repeated given if there is one
    return puzzle
