from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import pytest

from lafortuna import native
from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.grid import (
    ALL_DIGITS,
    CELLS,
    EMPTY_GRID,
    PEERS,
    UNITS,
    digits_in,
    mask_of,
)
from lafortuna.game.sudoku.logic import chains
from lafortuna.game.sudoku.logic.deduction import Candidate, Deduction
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.registry import BY_NAME
from lafortuna.game.sudoku.puzzle import Puzzle
from tests.support.puzzles import SOLUTION

NAMES = ["Colouring", "X-Chain", "XY-Chain", "Alternating chain", "Contradiction chain"]
colouring, x_chain, xy_chain, alternating_chain, contradiction = (BY_NAME[n].find for n in NAMES)
TECHNIQUES = [colouring, x_chain, xy_chain, alternating_chain, contradiction]


def start(givens, unique=True):
    return Position.of(Board.start(Puzzle(givens)), unique=unique)


def choices(position):
    """The candidates of each cell, and of each digit in each unit."""
    for cell in CELLS:
        yield [Candidate(cell, digit) for digit in digits_in(position.candidates[cell])]
    for digit in range(1, 10):
        for unit in UNITS:
            yield [Candidate(cell, digit) for cell in unit if position.places[digit] >> cell & 1]


def after_singles(position):
    while singles := tuple(choice[0] for choice in choices(position) if len(choice) == 1):
        position = position.after(Deduction("", 0, None, placements=singles))
    return position


def clash(a, b):
    return a != b and (a.cell == b.cell or (a.digit == b.digit and a.cell in PEERS[b.cell]))


@cache
def found():
    """Each technique's steps wherever singles run out, on the way through some puzzles."""
    steps = {technique: [] for technique in TECHNIQUES}
    for seed in range(30):
        position = start(native.generate_minimal(seed))
        while 0 in (position := after_singles(position)).cells:
            here = [(technique, step) for technique in TECHNIQUES if (step := technique(position))]
            assert contradiction in dict(here)
            for technique, step in here:
                steps[technique].append((position, step))
            for _, step in here:
                position = position.after(step)
    return steps


def check_presentation(position, step):
    assert len(step.where) <= 70
    assert len(step.why) <= 260
    assert (step.where + step.why).isascii()
    assert step.region
    for cell, digit in step.eliminations + step.pattern + step.contrast:
        assert digit in digits_in(position.candidates[cell])
    assert {end for link in step.links for end in link[:2]} <= {*step.pattern, *step.contrast}


@pytest.mark.parametrize("technique", TECHNIQUES)
def test_steps_remove_only_false_digits_and_fit_the_screen(technique):
    assert found()[technique]
    for position, step in found()[technique]:
        solution = position.puzzle.solution()
        assert step.eliminations
        assert all(solution[cell] != digit for cell, digit in step.eliminations)
        check_presentation(position, step)


@pytest.mark.parametrize("technique", [xy_chain, alternating_chain])
def test_the_drawn_links_prove_the_step(technique):
    plain = [(position, step) for position, step in found()[technique] if step.rating < 8]
    assert plain
    for position, step in plain:
        pairs = [set(choice) for choice in choices(position)]
        assert all(a.end == b.start and a.strong != b.strong for a, b in pairwise(step.links))
        for a, b, strong in step.links:
            assert {a, b} in pairs if strong else clash(a, b)
        for victim in step.eliminations:
            assert clash(victim, step.links[0].start)
            assert clash(victim, step.links[-1].end)


def test_a_contradiction_can_be_replayed_from_its_pattern():
    for position, step in found()[contradiction]:
        assert step.technique == "Contradiction chain"
        true = set(step.eliminations)
        while True:
            left = [
                [c for c in choice if not any(clash(c, t) for t in true)]
                for choice in choices(position)
                if choice and {*choice} <= {*step.pattern, *step.contrast}
            ]
            if [] in left:
                break
            forced = {choice[0] for choice in left if len(choice) == 1} & {*step.pattern} - true
            assert forced
            true.add(min(forced))


def with_pairs(pairs, puzzle=None):
    masks = [sum(map(mask_of, pairs[cell])) if cell in pairs else ALL_DIGITS for cell in CELLS]
    return Position(puzzle or Puzzle(EMPTY_GRID), EMPTY_GRID, tuple(masks), unique=False)


def test_the_shorter_of_two_chains_is_given():
    long = {0: (1, 2), 4: (2, 3), 31: (3, 4), 34: (4, 1)}
    short = {56: (7, 8), 59: (8, 9), 77: (9, 7)}
    assert xy_chain(with_pairs(long)).eliminations == ((7, 1), (27, 1))
    assert xy_chain(with_pairs(long | short)).cells == set(short)


def test_extra_peers_make_weak_links():
    @dataclass(frozen=True)
    class Caged(Puzzle):
        @property
        def peers(self):
            cage = {20, 30}
            return tuple(PEERS[c] | cage - {c} if c in cage else PEERS[c] for c in CELLS)

    pairs = {20: (1, 2), 30: (1, 2)}
    assert xy_chain(with_pairs(pairs)) is None
    assert xy_chain(with_pairs(pairs, Caged(EMPTY_GRID))).cells == {20, 30}


def locked_in_row_one(columns):
    """Givens that leave these cells of row 1 just their own digits, which no single can use."""
    digits = {SOLUTION[column] for column in columns}
    return bytes(d if c % 9 in columns and d not in digits else 0 for c, d in enumerate(SOLUTION))


@pytest.mark.parametrize(("tries", "words"), [(12, "further suppositions"), (0, "made a search")])
def test_contradictions_go_on_until_nothing_is_forced(monkeypatch, tries, words):
    monkeypatch.setattr(chains.contradictions, "NESTED_TRIES", tries)
    givens = locked_in_row_one((0, 3, 6))
    position, said = start(givens, unique=False), ""
    while True:
        step = contradiction(position) or BY_NAME["Trial and Error"].find(position)
        if step is None:
            break
        check_presentation(position, step)
        position, said = position.after(step), said + step.why
    assert words in said
    for cell in (cell for cell in CELLS if not givens[cell]):
        possible = tuple(
            digit
            for digit in range(1, 10)
            if native.solve(givens[:cell] + bytes([digit]) + givens[cell + 1 :]).solution
        )
        assert digits_in(position.candidates[cell]) == possible


@pytest.mark.parametrize("technique", TECHNIQUES)
@pytest.mark.parametrize("givens", [EMPTY_GRID, SOLUTION], ids=["empty", "solved"])
def test_no_step_when_nothing_is_forced(technique, givens):
    assert technique(start(givens, unique=givens == SOLUTION)) is None


def test_tick_can_cancel():
    def check_cancelled():
        raise InterruptedError

    with pytest.raises(InterruptedError):
        contradiction(start(native.generate_minimal(1)), check_cancelled)
