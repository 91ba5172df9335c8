"""Options that choose a new puzzle. They load the rules, so `options` does not hold them."""

import click

from lafortuna.game.sudoku.generate.seeds import SEEDS
from lafortuna.game.sudoku.levels import LEVELS, NAMES

SEED = click.IntRange(0, SEEDS - 1)


def parse_level(_: click.Context, __: click.Parameter, text: str | None) -> int | None:
    levels = {str(level): level for level in LEVELS}
    levels |= {name.lower(): level for level, name in NAMES.items()}
    if text is not None and text.lower() not in levels:
        raise click.BadParameter(f"{text!r} is not 0 to 10, or one of {', '.join(NAMES.values())}")
    return None if text is None else levels[text.lower()]
