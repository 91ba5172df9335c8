"""A Unix socket that carries messages of the usbredir protocol, version 0.7. It never blocks."""

import errno
import socket
import struct
from contextlib import suppress
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from lafortuna.device import DeviceError

# The device's version, packet sizes of endpoints, 64-bit ids, and 32-bit lengths of bulk transfers.
# QEMU needs them all to put a device on an xHCI bus.
_CAPABILITIES = 1 << 1 | 1 << 4 | 1 << 5 | 1 << 6
_HELLO = struct.Struct("<64sI")
_HELLO_HEADER = struct.Struct("<III")  # kind, length and id
_HEADER = struct.Struct("<IIQ")
MAX_TRANSFER = 1024 * 1024
_MAX_BUFFERED = 4 * MAX_TRANSFER


class Kind(IntEnum):
    HELLO = 0
    CONNECT = 1
    DISCONNECT = 2
    RESET = 3
    INTERFACE_INFO = 4
    ENDPOINT_INFO = 5
    SET_CONFIGURATION = 6
    GET_CONFIGURATION = 7
    CONFIGURATION_STATUS = 8
    SET_ALT_SETTING = 9
    GET_ALT_SETTING = 10
    ALT_SETTING_STATUS = 11
    START_INTERRUPTS = 15
    STOP_INTERRUPTS = 16
    INTERRUPTS_STATUS = 17
    CANCEL = 21
    CONTROL = 100
    BULK = 101
    INTERRUPT = 103


class Message(NamedTuple):
    kind: int
    id: int
    body: bytes


class Channel:
    """Serves one peer at a time. A peer that breaks the protocol is dropped."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._listener = _listen(path)
        self._peer: socket.socket | None = None
        self._received, self._unsent = bytearray(), bytearray()
        self.ready = False  # a peer is connected, and both sides have said hello

    def receive(self) -> list[Message]:
        if self._peer is None:
            self._accept()
            return []
        try:
            data = self._peer.recv(MAX_TRANSFER)
        except BlockingIOError:
            return []
        except OSError:
            data = b""
        if not data:
            self.drop_peer()
        self._received += data
        return list(iter(self._next_message, None))

    def send(self, kind: Kind, message_id: int = 0, body: bytes = b"") -> None:
        if self.ready:
            self._unsent += _HEADER.pack(kind, len(body), message_id) + body

    def flush(self) -> None:
        if self._peer and self._unsent:
            with suppress(OSError):  # `receive` notices a peer that has gone
                del self._unsent[: self._peer.send(self._unsent)]
            if len(self._unsent) > _MAX_BUFFERED:
                self.drop_peer()

    def drop_peer(self) -> None:
        if self._peer:
            self._peer.close()
        self._peer, self.ready = None, False
        self._received.clear()
        self._unsent.clear()

    def close(self) -> None:
        self.drop_peer()
        self._listener.close()
        self._path.unlink(missing_ok=True)

    def _accept(self) -> None:
        with suppress(OSError):
            self._peer, _ = self._listener.accept()
            self._peer.setblocking(False)
            self._unsent += _HELLO_HEADER.pack(Kind.HELLO, _HELLO.size, 0)
            self._unsent += _HELLO.pack(b"lafortuna", _CAPABILITIES)

    def _next_message(self) -> Message | None:
        header = _HEADER if self.ready else _HELLO_HEADER
        if len(self._received) < header.size:
            return None
        kind, length, message_id = header.unpack_from(self._received)
        if length > _MAX_BUFFERED or (kind == Kind.HELLO) == self.ready:
            self.drop_peer()
            return None
        if len(self._received) < header.size + length:
            return None
        body = bytes(self._received[header.size : header.size + length])
        del self._received[: header.size + length]
        if self.ready:
            return Message(kind, message_id, body)
        if length >= _HELLO.size and not _CAPABILITIES & ~_HELLO.unpack_from(body)[1]:
            self.ready = True
        else:
            self.drop_peer()
        return self._next_message()


def _listen(path: Path) -> socket.socket:
    if not hasattr(socket, "AF_UNIX"):
        raise DeviceError("--usb-redir needs Unix sockets, which this system lacks")
    listener = socket.socket(socket.AF_UNIX)
    try:
        if path.is_socket() and _is_abandoned(path):
            path.unlink()
        listener.bind(str(path))
        listener.listen(1)
    except OSError as error:
        listener.close()
        cause = "something else has that name" if path.name and _exists(path) else error
        raise DeviceError(f"cannot listen on {path}: {cause}") from error
    listener.setblocking(False)
    return listener


def _exists(path: Path) -> bool:
    with suppress(OSError):
        return path.exists()
    return False


def _is_abandoned(path: Path) -> bool:
    """A simulator that was killed leaves its socket behind, with nobody listening."""
    with socket.socket(socket.AF_UNIX) as probe:
        probe.setblocking(False)
        return probe.connect_ex(str(path)) == errno.ECONNREFUSED
