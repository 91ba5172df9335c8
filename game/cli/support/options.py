"""Kinds of option that several commands take."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

FILE = click.Path(path_type=Path, readable=False)

SIMULATOR = "simulator"

port_option = click.option(
    "--port",
    default="auto",
    metavar="PORT|auto|simulator",
    help="The board's serial port.  [default: auto]",
)
scale_option = click.option("--scale", type=click.IntRange(1, 8), help="The window's first size.")
script_option = click.option(
    "--script", type=FILE, metavar="FILE", help="Do these actions, then save and exit."
)


def complete_file(ctx: click.Context, param: click.Parameter, text: str) -> list["CompletionItem"]:
    """Let the shell offer file names for a SOURCE, which need not be one."""
    return FILE.shell_complete(ctx, param, text)


sources_argument = click.argument(
    "sources", metavar="SOURCE...", nargs=-1, required=True, shell_complete=complete_file
)
