"""How much faster than a real board the simulated one can run."""

import time
from collections.abc import Iterator

from lafortuna.device import Frame, open_board
from lafortuna.emulator.avr import SimulatedBoard

from .board import built_shim
from .report import Figure


def measure() -> Iterator[Figure]:
    """With the shim, which never sleeps, filling the screen again and again."""
    with SimulatedBoard(built_shim(), speed=None) as board:
        board.wait_for_usb()
        with open_board(board.port) as device:
            began, board_began = time.perf_counter(), board.time_ms
            for shade in range(100):
                device.present(Frame(bytes([shade]) * 153600))
                device.shown()
            speed = (board.time_ms - board_began) / 1000 / (time.perf_counter() - began)
    yield Figure("The simulator's speed, against real time", speed, "x", 2, at_least=True)
