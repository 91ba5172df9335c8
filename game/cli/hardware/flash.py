"""`lafortuna flash`."""

from pathlib import Path

import click

from lafortuna.game.cli.support.messages import report
from lafortuna.game.cli.support.options import FILE, port_option


@click.command()
@click.argument("file", type=FILE, required=False)
@port_option
@click.option(
    "--wait",
    type=click.IntRange(0),
    default=60,
    metavar="SECONDS",
    help="How long to wait for the bootloader.",
)
def flash(file: Path | None, port: str, wait: int) -> None:
    """Put the shim on the board, or the program in FILE (Intel HEX or ELF). The EEPROM is kept."""
    from lafortuna.device.bridge import SHIPPED_SHIM, flash_board
    from lafortuna.device.firmware import read_firmware

    flash_board(read_firmware(file or SHIPPED_SHIM), port, wait, report)
