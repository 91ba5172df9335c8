"""`make bench`: measure, and print each figure beside its target."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import click

from . import big_files, board, game, killer, killer_logic, logic, saves, simulator, solver
from .report import Figure


@click.command()
@click.argument("names", metavar="[PART]...", nargs=-1)
@click.option(
    "--puzzles",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Measure on the sets in this folder, not on generated ones.",
)
@click.option("--peer", "peers", multiple=True, metavar="COMMAND", help="A solver to compare with.")
def main(names: tuple[str, ...], puzzles: Path | None, peers: tuple[str, ...]) -> None:
    """Run the named parts, or all of them. docs/performance.md gives the methods."""
    parts: dict[str, Callable[[], Iterator[Figure]]] = {
        "big-files": lambda: big_files.measure(puzzles),
        "game": game.measure,
        "killer": lambda: killer.measure(puzzles),
        "logic": lambda: logic.measure(puzzles),
        "killer-logic": lambda: killer_logic.measure(puzzles),
        "saves": saves.measure,
        "board": board.measure,
        "simulator": simulator.measure,
        "solver": lambda: solver.measure(puzzles, list(peers)),
    }
    if unknown := set(names) - set(parts):
        raise click.UsageError(f"no part is called {min(unknown)}; there are {', '.join(parts)}")
    missed = False
    for name in names or parts:
        print(f"\n{name}")
        for figure in parts[name]():
            print(f"  {figure}", flush=True)
            missed |= figure.missed
    sys.exit(missed)


main()
