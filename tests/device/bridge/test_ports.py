import errno
from types import SimpleNamespace

import pytest
import serial

from lafortuna.device import DeviceError, open_board
from lafortuna.device.bridge.packets import FROM_BOARD, Kind, pack
from tests.device.bridge.cables import answering


@pytest.fixture
def attach(monkeypatch):
    """Stand in for the system's list of ports."""
    ports = []
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: ports)
    return lambda path, vid, pid: ports.append(
        SimpleNamespace(device=path, vid=vid, pid=pid, product="x")
    )


def test_auto_opens_only_the_port_with_our_id(attach, board, monkeypatch):
    opened, real = [], serial.Serial
    monkeypatch.setattr(
        serial, "Serial", lambda path, *a, **k: opened.append(path) or real(path, *a, **k)
    )
    attach("a-printer", 0x2341, 0x0043)
    with pytest.raises(DeviceError, match="no board found"):
        open_board()
    attach(board.port, 0x16C0, 0x27DD)
    open_board().close()
    attach("another-board", 0x16C0, 0x27DD)
    with pytest.raises(DeviceError, match="several boards"):
        open_board()
    assert opened == [board.port]


def test_no_board(tmp_path):
    with pytest.raises(DeviceError, match="no board at"):
        open_board(str(tmp_path / "missing"))


def test_a_file_is_no_port(tmp_path):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(DeviceError, match="not a serial port"):
        open_board(str(tmp_path / "file"))
    assert (tmp_path / "file").read_text() == "mine"


def test_no_permission(monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr("serial.serialposix.os.open", refuse)  # root is never refused for real
    with pytest.raises(DeviceError, match=r"no permission.*dialout"):
        open_board("port")


def test_a_busy_port(board):
    with open_board(board.port), pytest.raises(DeviceError, match="busy"):
        open_board(board.port)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (b"OK\r\n", "not answer as our shim"),
        (pack(Kind.WELCOME, b"LFSH\2", 0, FROM_BOARD), "version 2, not 1"),
    ],
    ids=["stranger", "version"],
)
def test_the_wrong_thing_answers(reply, cause):
    with answering(reply) as port, pytest.raises(DeviceError, match=f"{cause}.*make flash"):
        open_board(port)
