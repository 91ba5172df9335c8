"""`lafortuna rate`."""

import click

from lafortuna.game.cli.support.messages import report
from lafortuna.game.cli.support.parallel import on_processes, threads_option
from lafortuna.game.cli.support.progress import Progress
from lafortuna.game.formats.entry import Entry
from lafortuna.game.formats.killer_json import puzzle_line
from lafortuna.game.formats.plain import Source
from lafortuna.game.formats.source import SourceError
from lafortuna.game.sudoku.logic.engine import hardest

from .verdicts import fault


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@threads_option
def rate(sources: tuple[str, ...], threads: int) -> int:
    """Print each puzzle, its rating on Sudoku Explainer's scale, and its hardest technique.

    A SOURCE is a file of puzzles, - for standard input, or the puzzle itself.
    """
    failed = False
    for source in map(Source, sources):
        try:
            with Progress("Rating") as progress:
                for results in on_processes(_rated, source.entries(), threads):
                    for line, message in results:
                        print(line, flush=True)
                        if message:
                            progress.clear()
                            report(message)
                            failed = True
                    progress.advance(len(results), source.share)
        except SourceError as error:
            report(str(error))
            failed = True
    return int(failed)


def _rated(entry: Entry) -> tuple[str, str]:
    """Its line, and the message if it has no rating."""
    puzzle = entry.puzzle
    text = puzzle_line(puzzle) if puzzle else "-"
    if bad := fault(entry):
        return f"{text}\t-\t{bad.word}", bad.message
    step = hardest(puzzle) if puzzle else None
    rating, technique = (step.rating, step.technique) if step else (0.0, "Solved")
    return f"{text}\t{rating:.1f}\t{technique}", ""
