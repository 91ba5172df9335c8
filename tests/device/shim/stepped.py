"""Talking to the shim on a stepped board, where nothing depends on the speed of this PC."""

import os
import tty
from contextlib import suppress

from lafortuna.device.bridge.link import POLL_EVERY
from lafortuna.device.bridge.packets import Kind, Unpacker, pack, read_status
from lafortuna.emulator.avr import SimulatedBoard
from tests.device.shim.core_script import SESSION


class SteppedShim:
    def __init__(self, board: SimulatedBoard) -> None:
        self.board = board
        board.wait_for_usb()
        descriptor = os.open(board.port, os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
        self._port = os.fdopen(descriptor, "r+b", buffering=0)
        tty.setraw(self._port)
        self._unsent, self._unpacker = b"", Unpacker()
        self._number = self._token = 0

    def __del__(self):
        self._port.close()

    def send(self, kind, payload):
        numbered = kind >= Kind.DRAW
        self._unsent += pack(kind, payload, self._number if numbered else 0)
        self._number += numbered

    def run(self, ms: float) -> None:
        """Pass on what the port will take, and run the board. Nothing is read."""
        self._unsent = self._unsent[self._port.write(self._unsent) or 0 :]
        self.board.wait(ms)

    def wait_for(self, wanted):
        for _ in range(2000):
            self.run(2)
            with suppress(OSError):
                if data := self._port.read(4096):
                    for packet in filter(wanted, self._unpacker.feed(data)):
                        return packet.payload
        raise AssertionError("the shim did not answer")

    def hello(self) -> None:
        self.send(Kind.HELLO, SESSION)
        self.wait_for(lambda packet: packet.kind == Kind.WELCOME)

    def events(self, first=0):
        self._poll(first)
        return self._status().events

    def begin_drawing(self, payloads: list[bytes]) -> None:
        """Queue the packets with polls among them, as the bridge does."""
        for payload in payloads:
            self.send(Kind.DRAW, payload)
            if self._number % POLL_EVERY == 0:
                self._poll()
        self._poll()

    def finish_drawing(self) -> None:
        assert self._status().next_packet == self._number % 256

    def _poll(self, next_event=0):
        self._token = self._token % 255 + 1
        self.send(Kind.POLL, bytes([next_event, self._token]))

    def _status(self):
        """The answer to the last poll."""
        token = self._token
        return read_status(self.wait_for(lambda p: p.kind == Kind.STATUS and p.payload[5] == token))
