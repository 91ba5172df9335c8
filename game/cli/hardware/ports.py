"""`lafortuna ports`."""

import click

from lafortuna.game.cli.support.messages import report


@click.command()
def ports() -> None:
    """List the serial ports of the boards that run the shim, without opening any."""
    from lafortuna.device.bridge import NO_BOARD, find_ports

    found = find_ports()
    for path, description in found:
        print(f"{path}\t{''.join(filter(str.isprintable, description))}")
    if not found:
        report(NO_BOARD)
