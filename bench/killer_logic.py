"""Killers: how fast they are made and explained, and whether every step is sound."""

import json
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

from lafortuna.game.sudoku.cages import Cage
from lafortuna.game.sudoku.generate.killer import make_killer
from lafortuna.game.sudoku.generate.samples import SAMPLES
from lafortuna.game.sudoku.grid import grid_from_text
from lafortuna.game.sudoku.levels import LEVELS
from lafortuna.game.sudoku.logic.engine import steps
from lafortuna.game.sudoku.puzzle import Puzzle

from .report import Figure, percentile

_GENERATED = 100  # puzzles timed at each level
_RATED = 20  # of those, how many are explained
_GUESS = 8.0  # the lowest rating of a trial


def measure(puzzles: Path | None) -> Iterator[Figure]:
    """With a folder, also explains its killer_samples.jsonl and killer_solo.jsonl."""
    yield from _explained("Our samples", [(puzzle, puzzle.solution()) for puzzle in SAMPLES])
    for name in "killer_samples", "killer_solo":
        if puzzles and (file := puzzles / f"{name}.jsonl").exists():
            lines = filter(str.strip, file.read_text().splitlines())
            yield from _explained(name, [_read(line) for line in lines])
    yield from _levels()


def _read(line: str) -> tuple[Puzzle, bytes]:
    entry = json.loads(line)
    cages = tuple(Cage(*cage) for cage in entry["cages"])
    return Puzzle(grid_from_text(entry["givens"]), cages), grid_from_text(entry["solution"])


def _explained(name: str, solved: Sequence[tuple[Puzzle, bytes]]) -> Iterator[Figure]:
    times, counts, unsound = [], [], 0
    for puzzle, solution in solved:
        began = time.thread_time()
        taken = list(steps(puzzle))
        times.append(time.thread_time() - began)
        counts.append(len(taken))
        unsound += any(
            any(solution[cell] == digit for cell, digit in step.eliminations)
            or any(solution[cell] != digit for cell, digit in step.placements)
            for step in taken
        )
    yield Figure(f"{name}: of {len(solved)}, with an unsound step", unsound, "", 0)
    yield Figure(f"{name}: the slowest to explain", max(times), "s", 1)
    yield Figure(f"{name}: steps, the mean", mean(counts), "")


def _levels() -> Iterator[Figure]:
    guessed = 0
    for level in LEVELS:
        times, ratings = [], []
        for seed in range(_GENERATED):
            began = time.thread_time()
            puzzle = make_killer(level, seed)
            times.append(1000 * (time.thread_time() - began))
            if seed < _RATED:
                ratings.append(max(step.rating for step in steps(puzzle)))
        guessed += sum(rating >= _GUESS for rating in ratings)
        yield Figure(f"A level {level} Killer, the mean", mean(times), "ms")
        yield Figure(f"A level {level} Killer, 99th percentile", percentile(times, 99), "ms", 500)
        yield Figure(f"A level {level} Killer, mean rating", mean(ratings), "")
    yield Figure("Generated Killers that need a trial", guessed, "", 0)
