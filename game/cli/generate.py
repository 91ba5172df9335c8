"""`lafortuna generate`."""

import secrets

import click

from lafortuna import native

from ..sudoku.grid import grid_text
from ..sudoku.levels import SEEDS, make_puzzle, next_seed
from .options import SEED, parse_level

_DEFAULT_LEVEL = 5


@click.command()
@click.option("--level", metavar="0..10|NAME", callback=parse_level, help="[default: Medium]")
@click.option("--count", type=click.IntRange(min=0), default=1, metavar="N", help="How many.")
@click.option("--seed", type=SEED, metavar="N", help="The same seed gives the same puzzles.")
@click.option("--minimal", is_flag=True, help="Leave no given that could be taken away.")
def generate(level: int | None, count: int, seed: int | None, minimal: bool) -> None:
    """Print new puzzles, one a line. Each has exactly one solution."""
    if minimal and level is not None:
        raise click.UsageError("--minimal and --level both decide the givens: choose one")
    seed = secrets.randbelow(SEEDS) if seed is None else seed
    level = _DEFAULT_LEVEL if level is None else level
    for _ in range(count):
        print(
            grid_text(native.generate_minimal(seed) if minimal else make_puzzle(level, seed).givens)
        )
        seed = next_seed(seed)
