"""The serial port that the simulated board's USB device appears as, on this PC."""

import itertools
import os
import socket
import sys
import tempfile
from collections import deque
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Protocol

import platformdirs
from filelock import FileLock, Timeout

from lafortuna.device import DeviceError

_STEADY_TCP_PORTS = range(41286, 41296)


class SerialPort(Protocol):
    """Its name is fixed, but it exists only between `connect` and `disconnect`. Nothing blocks."""

    name: str

    def connect(self) -> None: ...
    def disconnect(self) -> None: ...
    def read(self, limit: int) -> bytes: ...
    def write(self, data: bytes) -> int: ...
    def release(self) -> None:
        """Disconnect, and give up the name."""


def make_port(*, steady: bool) -> SerialPort:
    """A steady port takes the first free name of a fixed series, so a restart finds it again."""
    try:
        return SocketPort(steady=steady) if sys.platform == "win32" else PtyPort(steady=steady)
    except OSError as error:
        place = f" in {error.filename}" if error.filename else ""
        raise DeviceError(f"cannot make the serial port{place}: {error.strerror}") from error


class PtyPort:
    """A pseudo-terminal. Its own name differs each time, so the port's name is a link to it."""

    def __init__(self, *, steady: bool) -> None:
        self._held = ExitStack()
        self._ends: tuple[int, ...] = ()
        if steady:
            self._link = self._claim_name(platformdirs.user_cache_path("lafortuna"))
        else:
            folder = self._held.enter_context(tempfile.TemporaryDirectory(prefix="lafortuna-"))
            self._link = Path(folder) / "tty"
        self.name = str(self._link)

    def _claim_name(self, folder: Path) -> Path:
        folder.mkdir(parents=True, exist_ok=True)
        for number in itertools.count():
            link = folder / f"tty{number}"
            with suppress(Timeout):
                self._held.enter_context(FileLock(f"{link}.lock", timeout=0, thread_local=False))
                break
        link.unlink(missing_ok=True)  # A simulator that was killed leaves its link behind.
        return link

    def connect(self) -> None:
        assert sys.platform != "win32"
        import tty  # Windows has no such module.

        try:
            # Holding the program's end too keeps the pty alive between the programs that open it.
            self._ends = ours, theirs = os.openpty()
            os.set_blocking(ours, False)
            tty.setraw(theirs)
            self._link.symlink_to(os.ttyname(theirs))
        except OSError as error:
            raise DeviceError(f"cannot make the port {self.name}: {error.strerror}") from error

    def disconnect(self) -> None:
        self._link.unlink(missing_ok=True)
        for end in self._ends:
            os.close(end)
        self._ends = ()

    def read(self, limit: int) -> bytes:
        try:
            return os.read(self._ends[0], limit)
        except BlockingIOError:
            return b""

    def write(self, data: bytes) -> int:
        try:
            return os.write(self._ends[0], data)
        except BlockingIOError:
            return 0

    def release(self) -> None:
        with self._held:
            self.disconnect()


class SocketPort:
    """A TCP port on loopback for one program at a time, named by a URL that pyserial opens."""

    def __init__(self, *, steady: bool) -> None:
        for number in _STEADY_TCP_PORTS if steady else ():
            with suppress(OSError):
                self._listener = socket.create_server(("127.0.0.1", number))
                break
        else:
            self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.setblocking(False)
        self._peer: socket.socket | None = None
        self.name = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"

    def connect(self) -> None:
        """A program that called while the device was away has nothing to say to it now."""
        while caller := self._accept():
            caller.close()

    def disconnect(self) -> None:
        if self._peer:
            self._peer.close()
        self._peer = None

    def _accept(self) -> socket.socket | None:
        try:
            peer, _ = self._listener.accept()
            peer.setblocking(False)
            peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        except OSError:
            return None
        return peer

    def read(self, limit: int) -> bytes:
        self._peer = self._peer or self._accept()
        try:
            if self._peer and (data := self._peer.recv(limit)):
                return data
        except BlockingIOError:
            return b""
        except OSError:
            pass
        self.disconnect()
        return b""

    def write(self, data: bytes) -> int:
        try:
            return self._peer.send(data) if self._peer else 0
        except BlockingIOError:
            return 0
        except OSError:
            self.disconnect()
            return 0

    def release(self) -> None:
        self.disconnect()
        self._listener.close()


class MemoryPort:
    """A port inside this process, which makes a stepped board's serial traffic repeatable."""

    name = "memory"

    def __init__(self) -> None:
        self._to_board = bytearray()
        self._from_board: deque[bytes] = deque()

    def send(self, data: bytes) -> None:
        self._to_board += data

    def receive(self) -> bytes:
        """All that the board has sent since the last call."""
        return b"".join(self._from_board.popleft() for _ in range(len(self._from_board)))

    def connect(self) -> None:
        self._from_board.clear()

    def disconnect(self) -> None:
        self._to_board.clear()

    def read(self, limit: int) -> bytes:
        data = bytes(self._to_board[:limit])
        del self._to_board[: len(data)]
        return data

    def write(self, data: bytes) -> int:
        self._from_board.append(data)
        return len(data)

    def release(self) -> None:
        self.disconnect()
