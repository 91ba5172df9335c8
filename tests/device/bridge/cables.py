"""Ptys with something other than a sound cable and our shim at the far end."""

import os
import random
import select
import threading
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import pytest

from lafortuna.device.bridge.packets import FROM_BOARD, FROM_PC, Kind, Unpacker, pack
from lafortuna.device.bridge.ports import PRODUCT, SERIAL_NUMBER
from tests.support.systems import WINDOWS

if not WINDOWS:
    import tty


def listed(path, vid=0x16C0, pid=0x27DD, product=PRODUCT, serial_number=SERIAL_NUMBER):
    """A port as pyserial lists it; by default, the shim's."""
    details = {"vid": vid, "pid": pid, "product": product, "serial_number": serial_number}
    return SimpleNamespace(device=path, description="USB Serial Device", **details)


@contextmanager
def _pty(serve):
    if WINDOWS:
        pytest.skip("needs a pty, which only POSIX has")
    master, slave = os.openpty()
    tty.setraw(slave)
    stop = threading.Event()
    thread = threading.Thread(target=serve, args=(master, stop))
    thread.start()
    try:
        yield os.ttyname(slave)
    finally:
        stop.set()
        thread.join()
        os.close(master)
        os.close(slave)


def answering(reply):
    """A port that sends the same reply to everything."""

    def serve(master, stop):
        while not stop.is_set():
            if select.select([master], [], [], 0.02)[0] and os.read(master, 4096):
                os.write(master, reply)

    return _pty(serve)


def shim_of_version(version, heard):
    """A port that greets the PC as such a shim does. `heard` gets the kind of each packet."""

    def serve(master, stop):
        unpacker = Unpacker(FROM_PC)
        while (ready := select.select([master], [], [], 0.02)[0]) or not stop.is_set():
            for kind, session, _ in unpacker.feed(os.read(master, 4096)) if ready else []:
                heard.append(kind)
                if kind == Kind.HELLO:
                    welcome = b"LFSH" + bytes([version]) + session + session
                    os.write(master, pack(Kind.WELCOME, welcome, 0, FROM_BOARD))

    return _pty(serve)


def lossy(board, faults):
    """The board's port, with 1% of bytes dropped, changed or doubled each way."""
    chance = random.Random(1)

    def spoil(data):
        out = bytearray()
        for byte in data:
            if chance.random() < 0.01:
                faults.append(chance.choice([[], [byte ^ chance.randint(1, 255)], [byte, byte]]))
                out.extend(faults[-1])
            else:
                out.append(byte)
        return out

    def serve(master, stop):
        while not stop.wait(0.01):
            with suppress(OSError, tty.error), open(board.port, "r+b", 0, opener=_open_tty) as port:
                tty.setraw(port)
                while not stop.is_set():
                    for ready in select.select([master, port.fileno()], [], [], 0.02)[0]:
                        if not (data := os.read(ready, 4096)):
                            raise OSError("the board has left")
                        os.write(port.fileno() if ready == master else master, spoil(data))

    return _pty(serve)


def _open_tty(path, flags):
    return os.open(path, flags | os.O_NOCTTY)
