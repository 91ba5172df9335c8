"""`lafortuna run`."""

import signal
from contextlib import ExitStack, suppress
from pathlib import Path

import click

from lafortuna.device import Device, Orientation
from lafortuna.device.scripting import ScriptedDevice, read_script
from lafortuna.game.cli.support.folders import data_folder
from lafortuna.game.cli.support.messages import report
from lafortuna.game.cli.support.options import FILE, scale_option, script_option

_ORIENTATIONS = {held.name.lower().replace("_", "-"): held for held in Orientation}


@click.command()
@click.argument("firmware", metavar="FILE.hex", type=FILE)
@click.option("--eeprom", type=FILE, metavar="FILE", help="Keep the EEPROM in this file.")
@click.option("--orientation", type=click.Choice(list(_ORIENTATIONS)), default="landscape")
@scale_option
@script_option
@click.option("--headless", is_flag=True, help="Open no window. A script runs on simulated time.")
def run(
    firmware: Path,
    eeprom: Path | None,
    orientation: str,
    scale: int | None,
    script: Path | None,
    headless: bool,
) -> None:
    """Run AVR firmware on a simulated LaFortuna."""
    from lafortuna.emulator import open_emulator
    from lafortuna.emulator.avr import STEPPED, BoardClock, SimulatedBoard, show

    actions = read_script(script) if script else None
    speed = STEPPED if headless and actions is not None else 1.0
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as opened:
        # The window comes first, so that the firmware does not start unseen.
        window = None if headless else open_emulator(title=firmware.name, scale=scale)
        if window:
            opened.enter_context(window)
        eeprom = eeprom or data_folder() / "simulated-board.bin"
        board = opened.enter_context(SimulatedBoard(firmware, eeprom, speed=speed, dtr=True))
        device: Device = window or BoardClock(board)
        if actions is not None:
            device = ScriptedDevice(device, actions)
        show(board, device, _ORIENTATIONS[orientation], report)
