"""One puzzle found in a source, or what was wrong with it."""

from typing import NamedTuple

from lafortuna.game.sudoku.puzzle import Puzzle


class Entry(NamedTuple):
    where: str  # "file:line"
    puzzle: Puzzle | None
    problem: str = ""  # the cause, when there is no puzzle
    title: str = ""  # the user's own text, if the source names it
