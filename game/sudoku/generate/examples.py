"""The positions that ship with the game, a few for each technique. `make examples` finds them.

In each, the technique is the easiest step there is, and the hardest that its puzzle needs.
"""

import json
from functools import cache
from importlib.resources import files
from string import ascii_letters
from typing import Any

from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.grid import CELLS, digits_in, grid_from_text, grid_text, mask_of
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.puzzle import Puzzle

FILE = "examples.jsonl"


@cache
def examples(technique: str) -> tuple[Position, ...]:
    """The simplest comes first."""
    return tuple(_position(entry) for entry in _entries() if entry["technique"] == technique)


def example_line(technique: str, position: Position) -> str:
    """A letter is a cage. A removed candidate is three digits: its row, its column and itself."""
    puzzle = position.puzzle
    entry: dict[str, object] = {"technique": technique, "givens": grid_text(puzzle.givens)}
    if puzzle.killer:
        entry["cages"] = "".join(
            ascii_letters[puzzle.cages.index(puzzle.cage_of[c])] for c in CELLS
        )
        entry["totals"] = [cage.total for cage in puzzle.cages]
    entry["cells"] = grid_text(position.cells)
    plain = Board(puzzle, position.cells).candidates()
    entry["removed"] = " ".join(
        f"{cell // 9 + 1}{cell % 9 + 1}{digit}"
        for cell in CELLS
        for digit in digits_in(plain[cell] & ~position.candidates[cell])
    )
    return json.dumps(entry, separators=(",", ":"))


@cache
def _entries() -> list[dict[str, Any]]:
    text = files(__package__).joinpath(FILE).read_text("ascii")
    return [json.loads(line) for line in text.splitlines()]


def _position(entry: dict[str, Any]) -> Position:
    cages = [
        (total, [cell for cell in CELLS if entry["cages"][cell] == letter])
        for letter, total in zip(ascii_letters, entry.get("totals", ()), strict=False)
    ]
    puzzle, cells = Puzzle(grid_from_text(entry["givens"]), cages), grid_from_text(entry["cells"])
    candidates = list(Board(puzzle, cells).candidates())
    for removed in entry["removed"].split():
        row, column, digit = map(int, removed)
        candidates[9 * (row - 1) + column - 1] &= ~mask_of(digit)
    return Position(puzzle, cells, tuple(candidates), unique=True)
