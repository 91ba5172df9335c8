"""The `socket://` port of a simulated board, as quick as a real serial port."""

import socket

from serial.urlhandler import protocol_socket

_MOST_BYTES = 65536


class SocketSerial(protocol_socket.Serial):
    _socket: socket.socket

    def open(self) -> None:
        super().open()
        # Otherwise a short packet waits until the one before it has been acknowledged.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)

    @property
    def in_waiting(self) -> int:
        """pyserial's own answer is never more than 1, so each byte would take a read."""
        return len(self._socket.recv(_MOST_BYTES, socket.MSG_PEEK)) if super().in_waiting else 0
