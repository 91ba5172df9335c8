"""`lafortuna explain`."""

import click

from lafortuna.game.cli.support.messages import report
from lafortuna.game.formats.killer_json import puzzle_line
from lafortuna.game.formats.reader import read_entries
from lafortuna.game.sudoku.grid import cell_name, grid_text
from lafortuna.game.sudoku.logic.deduction import Deduction
from lafortuna.game.sudoku.logic.engine import steps
from lafortuna.game.sudoku.puzzle import Puzzle

from .verdicts import fault


@click.command()
@click.argument("source")
def explain(source: str) -> int:
    """Solve each puzzle step by step, in words.

    The SOURCE is a file of puzzles, - for standard input, or the puzzle itself.
    """
    failed = False
    for entry in read_entries(source):
        if bad := fault(entry):
            report(bad.message)
            failed = True
        elif entry.puzzle:
            _explain(entry.puzzle)
    return int(failed)


def _explain(puzzle: Puzzle) -> None:
    print(f"Puzzle: {puzzle_line(puzzle)}")
    cells = bytearray(puzzle.givens)
    for number, step in enumerate(steps(puzzle), 1):
        print(f"{number}. {step.technique} ({step.rating:.1f}): {step.why}")
        print(f"    {_effects(step)}", flush=True)
        for cell, digit in step.placements:
            cells[cell] = digit
    print(f"Solution: {grid_text(bytes(cells))}")


def _effects(step: Deduction) -> str:
    placed = [f"{cell_name(cell)} is {digit}" for cell, digit in step.placements]
    removed = [f"{cell_name(cell)} is not {digit}" for cell, digit in step.eliminations]
    return ", ".join(placed + removed)
