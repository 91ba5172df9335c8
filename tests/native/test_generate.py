"""The generator."""

from collections import Counter
from hashlib import sha256

import pytest

from lafortuna.native import count_solutions, generate, generate_minimal, solve
from lafortuna.native.grader import Depth, PackedPosition, neighbours
from tests.support.reference import solutions


def without(grid, cell):
    return grid[:cell] + b"\0" + grid[cell + 1 :]


def test_every_count_of_empty_cells_is_exact_and_unique():
    for empties in range(61):
        for seed in (0, 1, 2**63 + empties, 2**64 - 1):
            grid = generate(seed, empties)
            assert grid.count(0) == empties
            assert count_solutions(grid, 2) == 1


def test_walks_to_21_givens_always_end_unique():
    for seed in range(200):
        grid = generate(seed, 60)
        assert (grid.count(0), count_solutions(grid, 2)) == (60, 1)


@pytest.mark.parametrize("empties", [55, 60])
def test_neighbours_exchange_one_given_and_keep_one_solution(empties):
    hard = 0
    for seed in range(20):
        grid = generate(seed, empties)
        for other, stuck in neighbours(seed, grid, Depth.SUBSETS, 24):
            assert (other.count(0), count_solutions(other, 2)) == (empties, 1)
            assert sum(a != b for a, b in zip(grid, other, strict=True)) <= 2
            if stuck:
                hard += 1
                assert stuck.masks() == PackedPosition.start(other).after_all(Depth.SUBSETS).masks()
                assert 0 in stuck.grid()
    assert hard > 10


@pytest.mark.parametrize("empties", [20, 40, 50, 55, 58, 60])
def test_the_reference_agrees_there_is_one_solution(empties):
    grid = generate(empties, empties)
    assert solutions(grid, 2) == [solve(grid).solution]


def test_a_minimal_puzzle_needs_every_given():
    for seed in range(50):
        grid = generate_minimal(seed)
        assert count_solutions(grid, 2) == 1
        assert all(count_solutions(without(grid, cell), 2) == 2 for cell in range(81) if grid[cell])


@pytest.mark.usefixtures("path")
def test_a_seed_gives_the_same_puzzle_on_every_path_and_platform():
    """A deliberate change to the generator or the order of search changes this digest."""
    grids = [generate(seed, empties) for seed in range(5) for empties in (0, 30, 50, 60)]
    grids += [generate_minimal(seed) for seed in range(5)]
    grids += [grid for grid, _ in neighbours(0, grids[-1], Depth.SUBSETS, 24)]
    assert sha256(b"".join(grids)).hexdigest()[:16] == "f63bed26f573312c"


def test_every_bit_of_the_seed_matters():
    assert len({generate(seed, 0) for seed in [0, *(1 << bit for bit in range(64))]}) == 65


def test_neighbouring_seeds_agree_no_more_than_chance():
    grids = [generate(seed, 0) for seed in range(1001)]
    cells = b"".join(grids)
    alike = sum(one == other for one, other in zip(cells[:-81], cells[81:], strict=True))
    assert alike / 1000 == pytest.approx(81 / 9, abs=0.5)


def test_no_cell_favours_a_digit_or_being_empty():
    grids = [generate(seed, 40) for seed in range(3000)]
    for cell in range(81):
        counts = Counter(grid[cell] for grid in grids)
        assert counts[0] == pytest.approx(3000 * 40 / 81, rel=0.1)
        for digit in range(1, 10):
            assert counts[digit] == pytest.approx(3000 * 41 / 81 / 9, rel=0.35)
