"""`run --usb-redir`, with a stand-in for QEMU. tests/usb/ runs the real one."""

import socket
import struct
import tempfile
from pathlib import Path

import pytest

from lafortuna.device.bridge import SHIPPED_SHIM

pytestmark = pytest.mark.skipif(not hasattr(socket, "AF_UNIX"), reason="needs Unix sockets")

HELLO, CONNECT, RESET, CONTROL = 0, 1, 3, 100


def receive(stream, wanted):
    while True:
        kind, length, _ = struct.unpack("<IIQ", stream.read(16))
        body = stream.read(length)
        if kind == wanted:
            return body


def test_the_peer_reads_the_shims_descriptor(start):
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as qemu:
        path = str(Path(folder) / "usb")  # a socket's path must be short
        board = start("run", SHIPPED_SHIM, "--headless", "--usb-redir", path)
        assert path in board.stderr.readline()
        qemu.settimeout(30)
        qemu.connect(path)
        qemu.sendall(struct.pack("<III64sI", HELLO, 68, 0, b"a test", 0x72))
        with qemu.makefile("rb") as stream:
            assert struct.unpack("<III68x", stream.read(80))[:2] == (HELLO, 68)
            receive(stream, CONNECT)
            qemu.sendall(struct.pack("<IIQ", RESET, 0, 0))
            get_descriptor = struct.pack("<BBBBHHH", 0x80, 6, 0x80, 0, 0x0100, 0, 18)
            qemu.sendall(struct.pack("<IIQ", CONTROL, 10, 1) + get_descriptor)
            descriptor = receive(stream, CONTROL)[10:]
        assert struct.unpack("<8xHH6x", descriptor) == (0x16C0, 0x27DD)


def test_a_file_of_that_name_is_left_alone(lafortuna, tmp_path):
    (tmp_path / "mine").write_text("mine")
    result = lafortuna("run", SHIPPED_SHIM, "--headless", "--usb-redir", "mine")
    assert (result.returncode, "something else has that name" in result.stderr) == (1, True)
    assert (tmp_path / "mine").read_text() == "mine"
