"""The framing of gdb's remote protocol, in which a packet is $text#checksum."""

import re
import select
import socket

PACKET_SIZE = 4096
_INTERRUPT = b"\x03"
_PACKET = re.compile(rb"\$([^$#]*)#([0-9a-fA-F]{2})")


class Connection:
    """Every method raises ConnectionError once gdb has gone."""

    def __init__(self, client: socket.socket) -> None:
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._client = client
        self._received = b""

    def receive(self, timeout: float) -> str | None:
        """The next packet, or None if no whole one has come yet."""
        if not _PACKET.search(self._received):
            self._read(timeout)
        if not (packet := _PACKET.search(self._received)):
            return None
        self._received = self._received[packet.end() :]
        intact = sum(packet[1]) % 256 == int(packet[2], 16)
        self._client.sendall(b"+" if intact else b"-")
        return packet[1].decode("latin-1") if intact else None

    def send(self, text: str) -> None:
        data = text.encode("ascii")
        self._client.sendall(b"$%s#%02x" % (data, sum(data) % 256))

    def print(self, line: str) -> None:
        """Show a line in gdb's console. gdb accepts one only while it waits for a reply."""
        self.send("O" + f"{line[:1000]}\n".encode("ascii", "backslashreplace").hex())

    def interrupted(self) -> bool:
        """Whether the user has pressed Ctrl-C in gdb."""
        self._read(0)
        _, found, rest = self._received.partition(_INTERRUPT)
        if found:
            self._received = rest
        return bool(found)

    def _read(self, timeout: float) -> None:
        if select.select([self._client], [], [], timeout)[0]:
            if not (data := self._client.recv(PACKET_SIZE)):
                raise ConnectionResetError
            # The protocol never looks back further than one packet.
            self._received = self._received[-2 * PACKET_SIZE :] + data
