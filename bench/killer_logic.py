"""Killers: how fast they are made and explained, and whether every step is sound."""

import json
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from lafortuna.game.sudoku.cages import Cage
from lafortuna.game.sudoku.generate.killer import make_killer
from lafortuna.game.sudoku.generate.samples import SAMPLES
from lafortuna.game.sudoku.grid import grid_from_text
from lafortuna.game.sudoku.levels import LEVELS
from lafortuna.game.sudoku.logic.engine import steps
from lafortuna.game.sudoku.puzzle import Puzzle

from .report import Figure, percentile

_GENERATED = 300  # puzzles timed at each level
_RATED = 20  # of those, how many are explained
_TRIAL = 8.0  # the lowest rating of a trial

_Solved = tuple[Puzzle, bytes]


class _Explanation(NamedTuple):
    seconds: float
    steps: int
    searches: int  # steps that rest on the solver's word
    sound: bool


def measure(puzzles: Path | None) -> Iterator[Figure]:
    """With a folder, also explains killer_samples, killer_solo, and tarek's of killer_hard."""
    yield from _ordinary("Our samples", [(puzzle, puzzle.solution()) for puzzle in SAMPLES])
    if puzzles:
        for name in "killer_samples", "killer_solo":
            if solved := _read(puzzles / f"{name}.jsonl"):
                yield from _ordinary(name, solved)
        if solved := _read(puzzles / "killer_hard.jsonl", "tarek"):
            yield from _extreme("tarek", solved)
    yield from _levels()


def _read(file: Path, prefix: str = "") -> list[_Solved]:
    """The puzzles whose names start with the prefix."""
    lines = file.read_text(encoding="utf-8").splitlines() if file.exists() else []
    solved = []
    for entry in map(json.loads, filter(str.strip, lines)):
        if entry["name"].startswith(prefix):
            cages = tuple(Cage(total, tuple(cells)) for total, cells in entry["cages"])
            puzzle = Puzzle(grid_from_text(entry["givens"]), cages)
            solved.append((puzzle, grid_from_text(entry["solution"])))
    return solved


def _explain(puzzle: Puzzle, solution: bytes) -> _Explanation:
    """The time includes putting every step into words."""
    began = time.thread_time()
    taken = [step for step in steps(puzzle) if step.why]
    seconds = time.thread_time() - began
    sound = all(
        all(solution[cell] != digit for cell, digit in step.eliminations)
        and all(solution[cell] == digit for cell, digit in step.placements)
        for step in taken
    )
    searches = sum(step.technique == "Trial and Error" for step in taken)
    return _Explanation(seconds, len(taken), searches, sound)


def _ordinary(name: str, solved: Sequence[_Solved]) -> Iterator[Figure]:
    seconds, counts, _, sound = zip(*(_explain(*each) for each in solved), strict=True)
    yield Figure(f"{name}: of {len(solved)}, with an unsound step", sound.count(False), "", 0)
    yield Figure(f"{name}: the slowest to explain", max(seconds), "s", 1)
    yield Figure(f"{name}: steps, the mean", mean(counts), "")


def _extreme(name: str, solved: Sequence[_Solved]) -> Iterator[Figure]:
    seconds, counts, searches, sound = zip(*(_explain(*each) for each in solved), strict=True)
    yield Figure(f"{name}: of {len(solved)}, with an unsound step", sound.count(False), "", 0)
    yield Figure(f"{name}: the median time to explain", median(seconds), "s", 1)
    yield Figure(f"{name}: the slowest to explain", max(seconds), "s", 5)
    yield Figure(f"{name}: steps, the mean", mean(counts), "")
    yield Figure(f"{name}: steps by Trial and Error, the mean", mean(searches), "")


def _levels() -> Iterator[Figure]:
    tried = 0
    for level in LEVELS:
        times, ratings = [], []
        for seed in range(_GENERATED):
            began = time.thread_time()
            puzzle = make_killer(level, seed)
            times.append(1000 * (time.thread_time() - began))
            if seed < _RATED:
                ratings.append(max(step.rating for step in steps(puzzle)))
        tried += sum(rating >= _TRIAL for rating in ratings)
        yield Figure(f"A level {level} Killer, the mean", mean(times), "ms")
        yield Figure(f"A level {level} Killer, 99th percentile", percentile(times, 99), "ms", 80)
        yield Figure(f"A level {level} Killer, mean rating", mean(ratings), "")
    yield Figure("Generated Killers that need a trial", tried, "", 0)
