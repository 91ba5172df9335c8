"""`lafortuna flash`."""

from pathlib import Path

import click

from lafortuna.game.cli.support.messages import report
from lafortuna.game.cli.support.options import FILE, port_option


@click.command()
@click.argument("firmware", metavar="FILE.hex", type=FILE)
@port_option
@click.option(
    "--wait", type=click.IntRange(0), default=60, metavar="SECONDS", help="For the bootloader."
)
def flash(firmware: Path, port: str, wait: int) -> None:
    """Put a program on the board; `make flash` does this with the shim. The EEPROM is kept."""
    from lafortuna.device.bridge import flash_board
    from lafortuna.device.firmware import read_flash

    read_flash(firmware)  # a bad file must be found out before the board is erased
    flash_board(firmware, port, wait, report)
