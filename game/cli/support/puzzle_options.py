"""Options that choose a new puzzle. They load the rules, so `options` does not hold them."""

from functools import partial

import click

from lafortuna.game.sudoku.generate.seeds import SEEDS
from lafortuna.game.sudoku.levels import NAMES, find_level

from .completion import complete_names

SEED = click.IntRange(0, SEEDS - 1)


def _parse_level(_: click.Context, __: click.Parameter, text: str | None) -> int | None:
    try:
        return None if text is None else find_level(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


level_option = partial(
    click.option,
    "--level",
    metavar="0..10|NAME",
    callback=_parse_level,
    shell_complete=complete_names(lambda: NAMES),
)
