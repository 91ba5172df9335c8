"""The PC's driver for a HID keyboard. It turns the keys into text, and types nothing anywhere."""

import string
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from .enumeration import INTERRUPT, Endpoint, Interface, Request, Waiting, ask
from .host import IN, Transfer, TransferStatus, UsbHost

_HID, _HID_DESCRIPTOR, _REPORT_DESCRIPTOR = 3, 0x21, 0x22
_SET_IDLE, _GET_DESCRIPTOR = 0x0A, 6
_KEYBOARD_PAGE = 7

# The items of a report descriptor, without their size bits.
_USAGE_PAGE, _LOGICAL_MINIMUM = 0x04, 0x14
_REPORT_SIZE, _REPORT_ID, _REPORT_COUNT = 0x74, 0x84, 0x94
_USAGE, _USAGE_MINIMUM, _INPUT = 0x08, 0x18, 0x80
_CONSTANT, _VARIABLE = 1, 2
_MAX_REPORT_BITS = 64 * 8

# The keys of a US keyboard, in the order of their usage numbers.
_FIRST_KEY, _FIRST_NAMED_KEY, _FIRST_MODIFIER = 0x04, 0x39, 0xE0
_PLAIN = string.ascii_lowercase + "1234567890\n\x1b\b\t -=[]\\#;'`,./"
_SHIFTED = string.ascii_uppercase + '!@#$%^&*()\n\x1b\b\t _+{}|~:"~<>?'
_NAMED = (
    *("capslock", *(f"f{number}" for number in range(1, 13)), "printscreen", "scrolllock"),
    *("pause", "insert", "home", "pageup", "delete", "end", "pagedown"),
    *("right", "left", "down", "up", "numlock", *"/*-+\n1234567890.\\", "menu"),
)
_NAMES = {"\n": "enter", "\x1b": "escape", "\b": "backspace", "\t": "tab", " ": "space"}
_MODIFIERS = ("ctrl", "shift", "alt", "gui")


class _Field(NamedTuple):
    """Part of a report: either a list of the keys that are down, or one bit for each key."""

    report_id: int
    offset: int  # in bits
    size: int
    items: int
    first_usage: int
    is_list: bool

    def keys_down(self, report: int) -> Iterator[int]:
        for item in range(self.items):
            if value := report >> self.offset + item * self.size & (1 << self.size) - 1:
                yield self.first_usage + (value if self.is_list else item)


class KeyboardDriver:
    def __init__(
        self, endpoint: Endpoint, fields: list[_Field], on_keys: Callable[[str], None] | None
    ) -> None:
        self._endpoint, self._fields, self._on_keys = endpoint, fields, on_keys
        self._reading: Transfer | None = None
        self._down: list[int] = []

    def poll(self, host: UsbHost) -> None:
        if self._reading and self._reading.status is TransferStatus.PENDING:
            return
        if self._reading and self._reading.data:
            self._take_report(self._reading.data)
        address, _, size, interval = self._endpoint
        self._reading = host.interrupt(address, size, size, max(interval, 1))

    def _take_report(self, report: bytes) -> None:
        fields = [field for field in self._fields if field.report_id in (0, report[0])]
        if not fields:
            return
        bits = int.from_bytes(report[bool(fields[0].report_id) :], "little")
        down = [key for field in fields for key in field.keys_down(bits) if key >= _FIRST_KEY]
        held = {_MODIFIERS[key % 4] for key in down if key >= _FIRST_MODIFIER}
        pressed = [key for key in down if key < _FIRST_MODIFIER and key not in self._down]
        self._down = down
        if pressed and self._on_keys:
            self._on_keys("".join(_key_text(key, held) for key in pressed))


def start_keyboard(
    host: UsbHost, interface: Interface, on_keys: Callable[[str], None] | None
) -> Waiting[KeyboardDriver | None]:
    """Returns None if the interface has no keys."""
    endpoint = interface.endpoint(INTERRUPT, IN)
    hid = next((extra for extra in interface.extras if extra[1] == _HID_DESCRIPTOR), None)
    if interface.device_class != _HID or not hid or not endpoint or not endpoint.packet_size:
        return None
    yield from ask(host, "SET_IDLE", Request(0x21, _SET_IDLE, 0, interface.number), may_stall=True)
    length = int.from_bytes(hid[7:9], "little")
    request = Request(IN | 1, _GET_DESCRIPTOR, _REPORT_DESCRIPTOR << 8, interface.number, length)
    fields = list(_key_fields((yield from ask(host, "the report descriptor", request))))
    return KeyboardDriver(endpoint, fields, on_keys) if fields else None


def _key_fields(descriptor: bytes) -> Iterator[_Field]:
    state: Counter[int] = Counter()
    offsets: Counter[int] = Counter()
    while descriptor:
        item, size = descriptor[0] & 0xFC, (0, 1, 2, 4)[descriptor[0] & 3]
        value = int.from_bytes(descriptor[1 : 1 + size], "little")
        descriptor = descriptor[1 + size :]
        if item == _USAGE:
            state.setdefault(_USAGE_MINIMUM, value)
        elif item & 0x0C:
            state[item] = value
        else:  # A main item ends the usages that came before it.
            first = state.pop(_USAGE_MINIMUM, 0)
            if item != _INPUT:
                continue
            report, bits, count = state[_REPORT_ID], state[_REPORT_SIZE], state[_REPORT_COUNT]
            offset, is_list = offsets[report], not value & _VARIABLE
            offsets[report] += bits * count
            fits = bits and count and offsets[report] <= _MAX_REPORT_BITS
            if state[_USAGE_PAGE] == _KEYBOARD_PAGE and not value & _CONSTANT and fits:
                first -= state[_LOGICAL_MINIMUM] if is_list else 0
                yield _Field(report, offset, bits, count, first, is_list)


def _key_text(key: int, held: set[str]) -> str:
    """A character for a key that types one, and otherwise a name such as <ctrl+alt+t>."""
    index = key - _FIRST_KEY
    if index < len(_PLAIN):
        name = _PLAIN[index]
        if held <= {"shift"} and name not in "\x1b\b":
            return _SHIFTED[index] if held else name
    elif key - _FIRST_NAMED_KEY < len(_NAMED):
        name = _NAMED[key - _FIRST_NAMED_KEY]
        if len(name) == 1 and not held:
            return name
    else:
        name = f"0x{key:02X}"
    modifiers = [modifier for modifier in _MODIFIERS if modifier in held]
    return f"<{'+'.join([*modifiers, _NAMES.get(name, name)])}>"
