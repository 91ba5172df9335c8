"""`lafortuna flash`."""

from pathlib import Path

import click

from lafortuna.device.bridge import SHIPPED_SHIM, flash_board
from lafortuna.device.firmware import read_firmware
from lafortuna.game.cli.support.completion import complete_port
from lafortuna.game.cli.support.messages import report
from lafortuna.game.cli.support.options import FILE, SIMULATOR


@click.command()
@click.argument("file", type=FILE, required=False)
@click.option(
    "--port",
    default="auto",
    metavar="PORT|auto",
    shell_complete=complete_port("auto"),
    help="The board's serial port.  [default: auto]",
)
@click.option(
    "--wait",
    type=click.IntRange(0),
    default=60,
    show_default=True,
    metavar="SECONDS",
    help="How long to wait for the bootloader.",
)
def flash(file: Path | None, port: str, wait: int) -> None:
    """Put the shim on the board, or the program in FILE (Intel HEX or ELF). The EEPROM is kept."""
    if port == SIMULATOR:
        raise click.UsageError("the simulated board needs no flashing: use `lafortuna run FILE`")
    flash_board(read_firmware(file or SHIPPED_SHIM), port, wait, report)
