"""When no pattern helps: a candidate is false because supposing it leads to a clash."""

from dataclasses import replace

from lafortuna.game.sudoku.grid import UNIT_NAMES, UNITS, cell_name
from lafortuna.game.sudoku.logic.deduction import Candidate, Finding, Link, summary
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.puzzle import CancelCheck

from .bits import (
    CANDIDATES,
    OF_DIGIT,
    candidates_in,
    cells_in,
    indices,
    live_in,
    rivals_for,
)
from .supposing import Proof, Supposer, Trial
from .wording import box_of, for_length, name, nothing_left

# The difficulty, before length, of Sudoku Explainer's Nishio, multiple, dynamic and nested chains.
ONE_DIGIT, STATIC, DYNAMIC, NESTED = 0, 5, 10, 20
NESTED_TRIES = 12  # suppositions to nest under; each takes tens of milliseconds


def contradiction(
    position: Position, check_cancelled: CancelCheck = lambda: None
) -> Finding | None:
    """None when nothing is forced, or only a search can show it."""
    live, rivals = live_in(position), rivals_for(position.puzzle.peers)
    steps: list[Finding] = []
    for base in ONE_DIGIT, STATIC, DYNAMIC:
        if any(step.difficulty <= base for step in steps):
            break
        if proof := _shortest(live, rivals, check_cancelled, base):
            steps.append(_direct(proof, base))
    if steps:
        return min(steps, key=lambda step: step.difficulty)
    false = _false_candidates(position, live, check_cancelled)
    supposer = Supposer(live, rivals, check_cancelled)
    trials = [supposer.follow(index, live) for index in indices(false)]
    trials.sort(key=lambda trial: trial.live.bit_count())  # the most telling first
    for trial in trials[:NESTED_TRIES]:
        if step := _nested(supposer, trial):
            return step
    return None


def _shortest(
    live: int, rivals: tuple[int, ...], check_cancelled: CancelCheck, base: int
) -> Proof | None:
    proofs = []
    for part in [live & layer for layer in OF_DIGIT] if base == ONE_DIGIT else [live]:
        supposer = Supposer(part, rivals, check_cancelled, widest=2 if base == STATIC else 9)
        harmless = 0  # what follows from a supposition with no clash leads to none itself
        for start in indices(part):
            if harmless >> start & 1:
                continue
            trial = supposer.follow(start, part, cells_count=base != ONE_DIGIT)
            if trial.clash is None:
                harmless |= sum(1 << index for index in trial.forced)
            else:
                proofs.append(supposer.proof(trial, trial.clash))
    return min(proofs, key=lambda proof: proof.length, default=None)


def _false_candidates(position: Position, live: int, check_cancelled: CancelCheck) -> int:
    """Those in no solution, by the solver."""
    possible = 0
    for index in indices(live):
        if not possible >> index & 1:
            check_cancelled()
            cells = bytearray(position.cells)
            cells[index % 81] = index // 81 + 1
            if (
                solution := replace(position.puzzle, givens=bytes(cells))
                .solve(check_cancelled)
                .solution
            ):
                possible |= sum(1 << 81 * (d - 1) + cell for cell, d in enumerate(solution))
                if position.unique:
                    break
    return live & ~possible


def _nested(supposer: Supposer, outer: Trial) -> Finding | None:
    """Under the outer supposition, rule out what clashes in turn, until a choice is empty."""
    live, length = outer.live, len(outer.forced)
    while True:
        before, harmless = live, 0
        for index in indices(live):
            if harmless >> index & 1 or not live >> index & 1:
                continue
            inner = supposer.follow(index, live)
            if inner.clash is None:
                harmless |= sum(1 << forced for forced in inner.forced)
                continue
            live ^= 1 << index
            length += len(inner.forced)
            if (clash := supposer.emptied(index, live)) is not None:
                start = next(iter(outer.forced))
                return _step(
                    start,
                    NESTED + for_length(length),
                    "That alone shows no clash, but further suppositions inside it each fail, "
                    f"until {nothing_left(clash)}.",
                )
        if live == before:
            return None


def _direct(proof: Proof, base: int) -> Finding:
    start, *forced = proof.order
    if not forced:
        course = "Then"
    elif len(forced) <= 6:
        course = f"That forces {', then '.join(name(1 << index) for index in forced)}. Now"
    else:
        course = (
            f"That forces {len(forced)} more digits along the chain, from {name(1 << forced[0])} "
            f"to {name(1 << forced[-1])}. Now"
        )
    return _step(
        start,
        base + for_length(proof.length),
        f"{course} {nothing_left(proof.clash)}.",
        cells=cells_in(proof.true | proof.false),
        pattern=candidates_in(proof.true),
        contrast=candidates_in(proof.false & ~proof.true),
        links=tuple(Link(CANDIDATES[a], CANDIDATES[b], strong) for a, b, strong in proof.links),
    )


def _step(
    start: int,
    difficulty: int,
    course: str,
    cells: frozenset[int] = frozenset(),
    pattern: tuple[Candidate, ...] = (),
    contrast: tuple[Candidate, ...] = (),
    links: tuple[Link, ...] = (),
) -> Finding:
    cell, digit = supposed = CANDIDATES[start]
    box = box_of(cell)
    return summary(
        where=f"Suppose a candidate in {UNIT_NAMES[box]}, and see if it leads to a clash.",
        why=f"Suppose {cell_name(cell)} is {digit}. {course} So {cell_name(cell)} is not {digit}.",
        region=frozenset(UNITS[box]),
        eliminations=(supposed,),
        cells=cells | {cell},
        pattern=pattern or (supposed,),
        contrast=contrast,
        links=links,
        difficulty=difficulty,
    )
