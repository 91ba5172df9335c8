"""Options that choose a new puzzle. They load the rules, so `options` does not hold them."""

import click

from lafortuna.game.sudoku.generate.seeds import SEEDS
from lafortuna.game.sudoku.levels import find_level

SEED = click.IntRange(0, SEEDS - 1)


def parse_level(_: click.Context, __: click.Parameter, text: str | None) -> int | None:
    try:
        return None if text is None else find_level(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None
