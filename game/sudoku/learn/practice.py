"""Positions in which the player finds a technique's step, and the check of what they find."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from lafortuna.game.sudoku.generate.by_technique import KILLER_NAMES, new_draft, position_needing
from lafortuna.game.sudoku.generate.examples import examples
from lafortuna.game.sudoku.generate.symmetry import random_symmetry
from lafortuna.game.sudoku.grid import UNITS, digits_in, mask_of
from lafortuna.game.sudoku.logic.claims import Candidate
from lafortuna.game.sudoku.logic.deduction import Deduction
from lafortuna.game.sudoku.logic.engine import next_step
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.registry import BY_NAME, TECHNIQUES, Family
from lafortuna.game.sudoku.puzzle import CancelCheck

# The work is limited by counts, not by time, so that a seed always gives the same result.
_NEW_DRAFTS = 6
_MOST_STEPS = 30
_SHUFFLES = 12


class Exercise(NamedTuple):
    position: Position
    step: Deduction  # one answer, of which there may be others

    @property
    def removes(self) -> bool:
        """Whether the answer is a candidate to remove. Otherwise it is a digit to place."""
        return bool(self.step.eliminations)


class Result(Enum):
    RIGHT = auto()
    OTHER_REASON = auto()  # It agrees with the solution, but the technique does not show it.
    WRONG = auto()


class Marking(NamedTuple):
    result: Result
    proved: Exercise | None = None  # the player's own step, if its proof is at hand


def make_exercise(name: str, seed: int, check_cancelled: CancelCheck = lambda: None) -> Exercise:
    """A position in which the technique is the easiest step."""
    chance = Random(seed)
    # A new Killer takes too long to wait for.
    for _ in range(0 if name in KILLER_NAMES else _NEW_DRAFTS):
        draft = new_draft(name, chance)
        if draft and (position := position_needing(draft, name, check_cancelled)):
            return solved_exercise(name, position, check_cancelled)
    unseen = examples(name)[1:] or examples(name)  # The lesson has the first.
    position = unseen[int(chance.random() * len(unseen))]
    position = random_symmetry(chance, killer=position.puzzle.killer).position(position)
    return solved_exercise(name, position, check_cancelled)


def solved_exercise(name: str, position: Position, check_cancelled: CancelCheck) -> Exercise:
    step = _find(name, position, check_cancelled) or next_step(position, check_cancelled)
    return Exercise(position, step)


def mark(
    exercise: Exercise, answer: Candidate, check_cancelled: CancelCheck = lambda: None
) -> Marking:
    """Any step by the exercise's technique is right, not only the one that the engine takes."""
    position, name, removes = exercise.position, exercise.step.technique, exercise.removes
    if (position.puzzle.solution(check_cancelled)[answer.cell] == answer.digit) == removes:
        return Marking(Result.WRONG)
    if answer in _answers(exercise, removes):
        return Marking(Result.RIGHT, exercise)
    if BY_NAME[name].family is Family.SINGLE:
        return Marking(Result.RIGHT if _is_single(name, position, answer) else Result.OTHER_REASON)
    for other in _later_steps(exercise, check_cancelled):
        if answer in _answers(other, removes):
            return Marking(Result.RIGHT, other)
    # One step may destroy the pattern of another. In a shuffled grid, that one may be met first.
    chance = Random(0)
    for _ in range(_SHUFFLES):
        symmetry = random_symmetry(chance, killer=position.puzzle.killer)
        other = solved_exercise(name, symmetry.position(position), check_cancelled)
        if other.step.technique == name and symmetry.candidate(answer) in _answers(other, removes):
            return Marking(Result.RIGHT)
    return Marking(Result.OTHER_REASON)


def _find(name: str, position: Position, check_cancelled: CancelCheck) -> Deduction | None:
    check_cancelled()
    found = (each.find(position, check_cancelled) for each in TECHNIQUES if each.name == name)
    return next(filter(None, found), None)


def _answers(exercise: Exercise, removes: bool) -> tuple[Candidate, ...]:
    return _removed(exercise) if removes else exercise.step.placements


def _removed(exercise: Exercise) -> tuple[Candidate, ...]:
    """Filling a cell removes its other candidates."""
    others = (
        Candidate(cell, other)
        for cell, digit in exercise.step.placements
        for other in digits_in(exercise.position.candidates[cell] & ~mask_of(digit))
    )
    return *exercise.step.eliminations, *others


def _is_single(name: str, position: Position, answer: Candidate) -> bool:
    cell, digit = answer
    rests = [[other for other in unit if other != cell] for unit in UNITS if cell in unit]
    if name == "Naked Single":
        return position.candidates[cell] == mask_of(digit)
    rivals = mask_of(digit) if name == "Hidden Single" else ~0
    return any(not any(position.candidates[other] & rivals for other in rest) for rest in rests)


def _later_steps(exercise: Exercise, check_cancelled: CancelCheck) -> Iterator[Exercise]:
    """A search stops at its first step, so the others are reached by taking each in turn."""
    gone: set[Candidate] = set()
    for _ in range(_MOST_STEPS):
        position, step = exercise
        removed = _removed(exercise)
        gone.update(removed)
        # In a cage or a sum, it takes a filled cell to end the step.
        position = position.after(step if position.puzzle.killer else _as_removals(step, removed))
        if not (later := _find(step.technique, position, check_cancelled)):
            return
        exercise = Exercise(position, later)
        if not _rests_on(later, gone):
            yield exercise


def _as_removals(step: Deduction, removed: tuple[Candidate, ...]) -> Deduction:
    return replace(step, placements=(), eliminations=removed)


def _rests_on(step: Deduction, gone: set[Candidate]) -> bool:
    """Whether the proof looks at a place where one of these candidates used to be."""
    for marks in (sentence.marks for sentence in step.proof.sentences):
        marked = set(marks.candidates) - set(step.eliminations)
        digits = {digit for _, digit in marked}
        in_units = {cell for unit in marks.units for cell in UNITS[unit]}
        whole = {*marks.cells, *marks.asked}.union(*(each.cells for each in marks.sets))
        if any(cell in whole or (cell in in_units and digit in digits) for cell, digit in gone):
            return True
    return False
