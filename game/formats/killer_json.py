"""A puzzle as one line of JSON: `cages` is a list of [sum, [cells 0 to 80]]."""

import json

from lafortuna.game.sudoku.grid import grid_text
from lafortuna.game.sudoku.puzzle import Puzzle


def write_killer(puzzle: Puzzle, name: str = "", solution: bytes | None = None) -> str:
    record = {"name": name, "cages": puzzle.cages, "givens": grid_text(puzzle.givens)}
    record["solution"] = grid_text(solution or b"")
    return json.dumps({key: value for key, value in record.items() if value})


def puzzle_line(puzzle: Puzzle) -> str:
    """A classic puzzle or a Killer as one line that the reader takes back."""
    return write_killer(puzzle) if puzzle.killer else grid_text(puzzle.givens)
