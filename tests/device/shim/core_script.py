"""Scripts for driver.c, and what comes of them."""

import struct

from lafortuna.device.bridge.packets import Kind, Unpacker, pack, read_status

SESSION = b"\x11\x22\x33\x44"


def _record(action, data):
    return bytes([action, len(data)]) + bytes(data)


def line(data):
    return b"".join(_record(0, data[at : at + 255]) for at in range(0, len(data), 255))


def send(kind, payload=b"", number=0):
    return line(pack(kind, payload, number))


def framed(body):
    """The driver frames a kind, a number and a payload, even one that is too long."""
    return _record(1, body)


def wait(milliseconds, switches=0):
    parts = (min(255, milliseconds - at) for at in range(0, milliseconds, 255))
    return b"".join(_record(2, [part, switches]) for part in parts)


def wheel(*levels):
    """Each has encoder A in bit 0, and B in bit 1."""
    return _record(3, levels)


def wear_out(address):
    return _record(4, struct.pack("<H", address))


def restart(switches=0, levels=3):
    return _record(5, [switches, levels])


def hello(session=SESSION):
    return send(Kind.HELLO, session)


def poll(next_event=0, token=0):
    return send(Kind.POLL, bytes([next_event % 256, token]))


def write(address, data, number=0, session=SESSION):
    return send(Kind.WRITE, session + struct.pack("<H", address) + data, number)


def draws(payloads, first=0):
    return b"".join(send(Kind.DRAW, payload, n) for n, payload in enumerate(payloads, first))


class Outcome:
    def __init__(self, output):
        facts = struct.Struct("<153600s4096sHBB?")
        self.pixels, self.eeprom, self.writes, self.madctl, self.backlight, self.in_bootloader = (
            facts.unpack_from(output)
        )
        self.packets = Unpacker().feed(output[facts.size :])

    def payloads(self, kind):
        return [packet.payload for packet in self.packets if packet.kind == kind]

    @property
    def statuses(self):
        return [read_status(payload) for payload in self.payloads(Kind.STATUS)]

    @property
    def events(self):
        """Each once, as (code, value)."""
        events = []
        for status in self.statuses:
            known = (len(events) - status.first_event) % 256
            events += [(event.code, event.value) for event in status.events[known:]]
        return events
