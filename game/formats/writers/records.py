"""The formats that hold any puzzle, and its solution too: JSON and CSV."""

import json
import re
import unicodedata

from lafortuna.game.formats.killer_json import write_killer
from lafortuna.game.sudoku.grid import grid_text

from .item import Item, UnfitError

CSV_LOOK_AHEAD = 10_000  # puzzles seen before the header is written

# Apostrophes count too, so that taking one away always gives the title back.
_FORMULA = re.compile(r"['\s]*[-=+@]")


def json_line(item: Item) -> str:
    return write_killer(item.puzzle, item.title, item.solution) + "\n"


def json_element(item: Item) -> str:
    return "  " + write_killer(item.puzzle, item.title, item.solution)


def csv_header(answers: bool, cages: bool) -> str:
    return "puzzle,title" + ",solution" * answers + ",cages" * cages + "\n"


def csv_row(item: Item, cages: bool = True) -> str:
    puzzle, title = item.puzzle, item.title
    if puzzle.killer and not cages:
        raise UnfitError(f"cages unless one of the first {CSV_LOOK_AHEAD:,} puzzles has them")
    if _FORMULA.match(unicodedata.normalize("NFKC", title)):  # full-width signs count as well
        title = f"'{title}"
    fields = [grid_text(puzzle.givens), _quoted(title)]
    if item.solution:
        fields.append(grid_text(item.solution))
    if cages:
        fields.append(_quoted(json.dumps(puzzle.cages, separators=(",", ":")) * puzzle.killer))
    return ",".join(fields) + "\n"


def _quoted(text: str) -> str:
    """Always, unlike the csv module, since spreadsheets also split at semicolons and blanks."""
    return '"' + text.replace('"', '""') + '"' if text else ""
