"""A puzzle as one line of JSON: `cages` is a list of [sum, [cells 0 to 80]]."""

import json
import re

from ..sudoku.cages import Cage
from ..sudoku.grid import EMPTY_GRID, grid_from_text, grid_text
from ..sudoku.puzzle import Puzzle, PuzzleError


def read_killer(line: str) -> Puzzle:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise PuzzleError(f"not valid JSON: {error}") from error
    if not isinstance(record.get("cages"), list):
        raise PuzzleError('it needs "cages", a list of [sum, [cells 0 to 80]]')
    givens = record.get("givens") or grid_text(EMPTY_GRID)
    if not isinstance(givens, str) or not re.fullmatch(r"[0-9.]{81}", givens):
        raise PuzzleError('"givens" must be 81 digits and dots')
    return Puzzle(grid_from_text(givens), tuple(map(_cage, record["cages"])))


def _cage(item: object) -> Cage:
    match item:
        case [int(total), list(cells)] if all(type(number) is int for number in (total, *cells)):
            return Cage(total, tuple(cells))
    raise PuzzleError(f"the cage {json.dumps(item)[:40]} is not [sum, [cells 0 to 80]]")


def write_killer(puzzle: Puzzle, name: str = "", solution: bytes | None = None) -> str:
    record = {"name": name, "cages": puzzle.cages, "givens": grid_text(puzzle.givens)}
    record["solution"] = grid_text(solution or b"")
    return json.dumps({key: value for key, value in record.items() if value})
