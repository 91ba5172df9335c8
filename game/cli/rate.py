"""`lafortuna rate`."""

import click

from lafortuna.native import Verdict

from ..formats.entry import Entry
from ..formats.killer_json import write_killer
from ..formats.reader import read_entries
from ..formats.source import SourceError
from ..sudoku.grid import grid_text
from ..sudoku.logic.engine import hardest
from ..sudoku.puzzle import NO_SOLUTION, SEVERAL_SOLUTIONS
from .messages import complain


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
def rate(sources: tuple[str, ...]) -> int:
    """Print each puzzle, its rating on Sudoku Explainer's scale, and its hardest technique.

    A SOURCE is a file with a puzzle a line, - for standard input, or the puzzle itself.
    """
    failed = False
    for source in sources:
        try:
            for entry in read_entries(source):
                failed |= not _report(entry)
        except SourceError as error:
            complain(str(error))
            failed = True
    return int(failed)


def fault(entry: Entry) -> tuple[str, str] | None:
    """The word and the cause, unless the entry is a puzzle with one solution."""
    if not entry.puzzle:
        return "invalid", entry.problem
    if cause := entry.puzzle.flaw():
        return "invalid", cause
    verdict = entry.puzzle.solve().verdict
    if verdict == Verdict.UNIQUE:
        return None
    return ("multiple", SEVERAL_SOLUTIONS) if verdict == Verdict.MULTIPLE else ("none", NO_SOLUTION)


def _report(entry: Entry) -> bool:
    """Print its line, and return whether it has a rating."""
    puzzle = entry.puzzle
    text = (
        "-" if not puzzle else write_killer(puzzle) if puzzle.killer else grid_text(puzzle.givens)
    )
    if bad := fault(entry):
        print(text, "-", bad[0], sep="\t")
        complain(f"{entry.where}: {bad[1]}")
        return False
    step = hardest(puzzle) if puzzle else None
    rating, technique = (step.rating, step.technique) if step else (0.0, "Solved")
    print(text, f"{rating:.1f}", technique, sep="\t", flush=True)
    return True
