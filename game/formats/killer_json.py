"""A puzzle as one line of JSON: `cages` is a list of [sum, [cells 0 to 80]]."""

import json

from lafortuna.game.sudoku.cages import Cage
from lafortuna.game.sudoku.grid import grid_text
from lafortuna.game.sudoku.puzzle import Puzzle, PuzzleError


def read_cages(items: object) -> tuple[Cage, ...]:
    if not isinstance(items, list):
        raise PuzzleError('it needs "cages", a list of [sum, [cells 0 to 80]]')
    return tuple(map(_cage, items))


def _cage(item: object) -> Cage:
    match item:
        case [int(total), list(cells)] if all(type(number) is int for number in (total, *cells)):
            return Cage(total, tuple(cells))
    raise PuzzleError(f"the cage {json.dumps(item)[:40]} is not [sum, [cells 0 to 80]]")


def write_killer(puzzle: Puzzle, name: str = "", solution: bytes | None = None) -> str:
    record = {"name": name, "cages": puzzle.cages, "givens": grid_text(puzzle.givens)}
    record["solution"] = grid_text(solution or b"")
    return json.dumps({key: value for key, value in record.items() if value})


def puzzle_line(puzzle: Puzzle) -> str:
    """Either variant as one line that reads back."""
    return write_killer(puzzle) if puzzle.killer else grid_text(puzzle.givens)
