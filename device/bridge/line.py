"""An open port that carries packets, and the handshake on it."""

import secrets
import struct
import time
from contextlib import suppress
from typing import Self

from lafortuna.device.interface import DeviceError

from .packets import MAGIC, PADDING, VERSION, Kind, Packet, Unpacker, pack
from .ports import open_port, resolve

PATIENCE_SECONDS = 2.0


class LinkLost(DeviceError):
    """The board has gone, and may come back."""


class Line:
    def __init__(self, port: str) -> None:
        self.path = resolve(port)
        self.session = 1 + secrets.randbelow(2**32 - 1)
        self._serial = open_port(self.path)
        self._unpacker = Unpacker()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def key(self) -> bytes:
        return struct.pack("<I", self.session)

    def write(self, data: bytes) -> None:
        try:
            self._serial.write(data)
        except OSError as error:
            raise self.lost() from error

    def read(self) -> list[Packet]:
        """What has arrived, after a short wait if nothing has."""
        try:
            began = time.monotonic()
            data = self._serial.read(self._serial.in_waiting or 1)
        except OSError as error:
            raise self.lost() from error
        interrupted = not data and time.monotonic() - began < (self._serial.timeout or 0)
        return [] if interrupted else self._unpacker.feed(data)

    def interrupt(self) -> None:
        """End the wait in `read`, from another thread."""
        self._serial.cancel_read()

    def lost(self) -> LinkLost:
        return LinkLost(f"the board at {self.path} has stopped answering: check the cable")

    def hello(self, *, any_version: bool = False) -> int:
        """Begin a session, and return the board's boot id."""
        deadline, again = time.monotonic() + PATIENCE_SECONDS, 0.0
        while (now := time.monotonic()) < deadline:
            if now >= again:
                self.write(PADDING + pack(Kind.HELLO, self.key))
                again = now + 0.1
            for kind, payload, _ in self.read():
                if kind != Kind.WELCOME or len(payload) < 5 or not payload.startswith(MAGIC):
                    continue
                if payload[4] != VERSION and not any_version:
                    raise DeviceError(
                        f"the shim at {self.path} speaks protocol version {payload[4]}, "
                        f"not {VERSION}: run `make flash` to replace it"
                    )
                if payload[4] != VERSION or payload[5:9] == self.key:
                    return int.from_bytes(payload[9:13], "little")
        raise DeviceError(
            f"{self.path} does not answer as our shim: run `make flash` to install it"
        )

    def farewell(self, kind: Kind) -> None:
        """Send a packet that ends the session. No answer can confirm it, so it goes thrice."""
        with suppress(LinkLost):
            self.write((PADDING + pack(kind, self.key)) * 3)
            self.read()  # gives the bytes time to leave before the port closes

    def close(self) -> None:
        with suppress(OSError):
            self._serial.close()
