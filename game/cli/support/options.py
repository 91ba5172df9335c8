"""Kinds of option that several commands take."""

from pathlib import Path

import click

from lafortuna.game.sudoku.generate.seeds import SEEDS
from lafortuna.game.sudoku.levels import LEVELS, NAMES

FILE = click.Path(path_type=Path, readable=False)
SEED = click.IntRange(0, SEEDS - 1)

port_option = click.option(
    "--port", default="auto", metavar="PORT|auto", help="The board's serial port.  [default: auto]"
)
scale_option = click.option("--scale", type=click.IntRange(1, 8), help="The window's first size.")
script_option = click.option(
    "--script", type=FILE, metavar="FILE", help="Do these actions, then save and exit."
)


def parse_level(_: click.Context, __: click.Parameter, text: str | None) -> int | None:
    levels = {str(level): level for level in LEVELS}
    levels |= {name.lower(): level for level, name in NAMES.items()}
    if text is not None and text.lower() not in levels:
        raise click.BadParameter(f"{text!r} is not 0 to 10, or one of {', '.join(NAMES.values())}")
    return None if text is None else levels[text.lower()]
