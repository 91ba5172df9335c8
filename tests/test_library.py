"""The public names, and the examples that the docs give of them."""

import doctest
import runpy
from pathlib import Path

import pytest

from lafortuna import game
from lafortuna.device import MemoryDevice, rgb565
from lafortuna.device.scripting.parser import parse_script
from lafortuna.device.scripting.player import ScriptedDevice
from tests.support.puzzles import IMPOSSIBLE, PUZZLE, SEVERAL, SOLUTION, TEXT

DOCS = Path(__file__).parents[1] / "docs"


def test_the_manuals_session():
    failed, attempted = doctest.testfile(str(DOCS / "library.md"), module_relative=False)
    assert (failed, attempted > 5) == (0, True)


def test_reading_stops_at_a_broken_puzzle_or_reports_it(tmp_path):
    (tmp_path / "p").write_text(f"{TEXT[1:]}\n{TEXT}")
    with pytest.raises(game.PuzzleError, match="p:1: wrong length"):
        list(game.read(tmp_path / "p"))
    errors = []
    assert (list(game.read(tmp_path / "p", on_error=errors.append)), len(errors)) == ([PUZZLE], 1)
    with pytest.raises(game.PuzzleError, match="no puzzle"):
        list(game.read(str(tmp_path / "p")))


@pytest.mark.parametrize("function", [game.solve, game.rate, game.explain])
@pytest.mark.parametrize(
    ("text", "cause"), [(IMPOSSIBLE, "no solution"), (SEVERAL, "more than one")]
)
def test_a_puzzle_needs_one_solution(function, text, cause):
    with pytest.raises(game.PuzzleError, match=cause):
        function(*game.read(text))


def test_the_steps_place_the_solution():
    placed = dict(placement for step in game.explain(PUZZLE) for placement in step.placements)
    assert bytes(placed.get(cell, PUZZLE.givens[cell]) for cell in range(81)) == SOLUTION


def test_the_example_program_draws():
    device = ScriptedDevice(MemoryDevice(), parse_script("right\nwheel 1"))
    runpy.run_path(str(DOCS / "examples" / "sketch.py"))["sketch"](device)
    pixels = memoryview(device.shown().pixels).cast("H")
    assert [pixels[120 * 320 + x] for x in (159, 160, 168)] == [0, 0xFFFF, rgb565(255, 64, 64)]
