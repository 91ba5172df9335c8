"""Hints, ratings and levels: how fast, how sound, and how near to Sudoku Explainer."""

import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import correlation

from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.generate.classic import make_puzzle
from lafortuna.game.sudoku.grid import grid_from_text
from lafortuna.game.sudoku.levels import LEVELS
from lafortuna.game.sudoku.logic.engine import named_step, next_step, steps
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.puzzle import Puzzle

from .report import Figure, percentile

_GENERATED = 300  # puzzles timed at each level
_HINTED = 30  # of those, how many have every hint timed
_NAMED_UP_TO = 7.0


def measure(puzzles: Path | None) -> Iterator[Figure]:
    """With a folder, also checks its rated.txt: a puzzle and its rating on each line."""
    yield from _levels()
    if puzzles and (puzzles / "rated.txt").exists():
        yield from _rated(puzzles / "rated.txt")


def _levels() -> Iterator[Figure]:
    hints: list[float] = []
    for level in LEVELS:
        times = []
        for seed in range(_GENERATED):
            began = time.thread_time()
            puzzle = make_puzzle(level, seed)
            times.append(1000 * (time.thread_time() - began))
            if seed < _HINTED:
                hints.extend(_hint_times(puzzle))
        yield Figure(f"A level {level} puzzle, 99th percentile", percentile(times, 99), "ms", 50)
        rate = 1000 * len(times) / sum(times)
        yield Figure(f"Level {level} puzzles", rate, "a second", 10, at_least=True)
    yield Figure("A hint, 99th percentile", percentile(hints, 99), "ms", 100)
    yield Figure("A hint, the slowest", max(hints), "ms")


def _hint_times(puzzle: Puzzle) -> Iterator[float]:
    position = Position.of(Board.start(puzzle), unique=True)
    while 0 in position.cells:
        began = time.thread_time()
        step = next_step(position)
        yield 1000 * (time.thread_time() - began)
        position = position.after(step)


def _rated(file: Path) -> Iterator[Figure]:
    ours, theirs, unsound, unnamed = [], [], 0, 0
    for line in file.read_text().splitlines():
        if not line.strip() or line.startswith("#"):
            continue
        puzzle, rating = Puzzle(grid_from_text(line[:81])), float(line[81:].split()[0])
        solution, hardest = puzzle.solution(), 0.0
        for step in steps(puzzle):
            hardest = max(hardest, step.rating)
            if any(solution[cell] == digit for cell, digit in step.eliminations) or any(
                solution[cell] != digit for cell, digit in step.placements
            ):
                unsound += 1
                break
        ours.append(hardest)
        theirs.append(rating)
        unnamed += rating <= _NAMED_UP_TO and not _finished_by_name(puzzle)
    yield Figure(f"Of {len(ours):,} rated puzzles, with an unsound step", unsound, "", 0)
    yield Figure(f"Rated up to {_NAMED_UP_TO}, not finished by named techniques", unnamed, "", 0)
    spearman = correlation(_ranks(ours), _ranks(theirs))
    yield Figure("Spearman correlation with their ratings", spearman, "", 0.93, at_least=True)


def _finished_by_name(puzzle: Puzzle) -> bool:
    position = Position.of(Board.start(puzzle), unique=True)
    while 0 in position.cells and (step := named_step(position)):
        position = position.after(step)
    return 0 not in position.cells


def _ranks(values: list[float]) -> list[float]:
    """Ties share their mean rank. The standard library does this only from Python 3.12."""
    rank, below = {}, 0
    for value, count in sorted(Counter(values).items()):
        rank[value] = below + count / 2
        below += count
    return [rank[value] for value in values]
