"""One session with the shim: everything sent arrives once and in order, and so do its events."""

import struct
import time
from collections import deque

from lafortuna.device.interface import EEPROM_SIZE, DeviceError

from .line import PATIENCE_SECONDS, Line
from .packets import EEPROM_CHUNK, PADDING, Kind, RawEvent, Status, pack, read_status

_WIDEST_WINDOW = 64  # packets on their way; well under 256, so that numbers are never ambiguous
_POLL_EVERY = 16
_RETRY_SECONDS = 0.03
_HEARTBEAT_SECONDS = 0.1


class Link:
    """Does nothing between calls of `pump`, which raises LinkLost once the session is over."""

    def __init__(self, line: Line, earlier: "Link | None" = None) -> None:
        self.line = line
        self._boot: int = line.hello()
        self._queue: deque[bytes] = deque()  # from the oldest packet not known to be taken
        self._taken = self._sent = 0  # counts of packets
        self._window = _WIDEST_WINDOW
        self._token = 0
        self._polls: dict[int, int] = {}  # by token, how many packets had been sent
        self._polled = 0.0
        self._heard = time.monotonic()
        self._write_end: int | None = None  # the count that includes the WRITE under way
        self._chunks: dict[int, bytes] = {}
        self._events: list[RawEvent] = []
        resumed = earlier is not None and earlier._boot == self._boot
        self._next_event: int = earlier._next_event if earlier and resumed else 0
        # Events that an earlier program left behind are not meant for this one.
        self._stale = not resumed and self._boot != line.session

    def send(self, kind: Kind, payload: bytes) -> int:
        """Queue a packet. It has been carried out once `taken` reaches the result."""
        self._queue.append(pack(kind, payload, self._taken + len(self._queue)))
        return self._taken + len(self._queue)

    @property
    def taken(self) -> int:
        return self._taken

    @property
    def writing(self) -> bool:
        return self._write_end is not None

    def write_eeprom(self, address: int, data: bytes) -> None:
        self._write_end = self.send(Kind.WRITE, self.line.key + struct.pack("<H", address) + data)

    def read_eeprom(self) -> bytes:
        self._chunks.clear()
        addresses, again = range(0, EEPROM_SIZE, EEPROM_CHUNK), 0.0
        asked: list[int] = []
        progress = time.monotonic()
        while missing := [address for address in addresses if address not in self._chunks]:
            now = time.monotonic()
            if asked and asked[0] in self._chunks:
                progress = again = now
            if now - progress > 5 * PATIENCE_SECONDS:
                raise self.line.lost()
            if now >= again:
                # One at a time: the shim drops an answer rather than wait for room to send it.
                asked, again = missing[:1], now + _RETRY_SECONDS
                self.line.write(pack(Kind.READ, struct.pack("<HB", asked[0], EEPROM_CHUNK)))
            self.pump()
        return b"".join(self._chunks[address] for address in addresses)

    def take_events(self) -> list[RawEvent]:
        events, self._events = self._events, []
        return events

    def pump(self) -> None:
        self._transmit()
        for kind, payload, _ in self.line.read():
            if kind == Kind.STATUS and (status := read_status(payload)):
                self._hear(status)
            elif kind == Kind.DATA and len(payload) == 2 + EEPROM_CHUNK:
                self._chunks[int.from_bytes(payload[:2], "little")] = payload[2:]
        if time.monotonic() - self._heard > PATIENCE_SECONDS:
            raise self.line.lost()

    def _transmit(self) -> None:
        out = b""
        end = self._taken + min(self._window, len(self._queue))
        while self._sent < end:
            out += self._queue[self._sent - self._taken]
            self._sent += 1
            if self._sent % _POLL_EVERY == 0 or self._sent == end:
                out += self._poll(padded=self._window < _WIDEST_WINDOW)
        waiting = bool(self._polls)
        if time.monotonic() - self._polled >= (_RETRY_SECONDS if waiting else _HEARTBEAT_SECONDS):
            out += self._poll(padded=waiting)
        if out:
            self.line.write(out)

    def _poll(self, *, padded: bool) -> bytes:
        self._token = self._token % 255 + 1  # never 0, which the shim holds before the first poll
        self._polls[self._token] = self._sent
        self._polled = time.monotonic()
        return PADDING * padded + pack(Kind.POLL, bytes([self._next_event, self._token]))

    def _hear(self, status: Status) -> None:
        if status.session != self.line.session:
            raise self.line.lost()
        if status.write_failed:
            raise DeviceError("a byte of the board's EEPROM read back wrong: it may be worn out")
        self._heard = time.monotonic()
        self._acknowledge(status)
        if self._write_end is not None and self._taken >= self._write_end and not status.writing:
            self._write_end = None
        self._collect(status)

    def _acknowledge(self, status: Status) -> None:
        fresh = (status.next_packet - self._taken) % 256
        if fresh <= len(self._queue):
            for _ in range(fresh):
                self._queue.popleft()
            self._taken += fresh
            self._sent = max(self._sent, self._taken)
            self._window = min(_WIDEST_WINDOW, self._window + fresh)
        if status.token not in self._polls:
            return
        if self._polls[status.token] > self._taken:
            # Sent before that poll, yet not taken: go back, and risk less until the line is better.
            self._sent, self._window = self._taken, max(3, self._window // 2)
            self._polls.clear()
        while status.token in self._polls:
            del self._polls[next(iter(self._polls))]

    def _collect(self, status: Status) -> None:
        if self._stale:
            self._next_event = (status.first_event + len(status.events)) % 256
            self._stale = bool(status.events)
            return
        fresh = status.events[(self._next_event - status.first_event) % 256 :]
        if fresh:
            self._events += fresh
            self._next_event = (self._next_event + len(fresh)) % 256
            self._polled = 0.0  # acknowledge at once, to make room for more
