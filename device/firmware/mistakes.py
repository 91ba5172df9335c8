"""Spotting well-formed files that would leave the board without a working program."""

import re

from .image import BOOTLOADER_START, Firmware

_RAM_END = 0x20FF
_VECTORS = 38
# avr-libc's start-up code clears r1 and SREG, and sets the stack pointer with two `ldi`.
_START_UP = re.compile(
    rb"\x11\x24\x1f\xbe([\xc0-\xcf][\xe0-\xef][\xd0-\xdf][\xe0-\xef])\xde\xbf\xcd\xbf"
)
# A vector is a `jmp`, or an `rjmp` and a `nop`.
_VECTOR_TABLE = re.compile(rb"(?:[\x0c\x0d]\x94..|.[\xc0-\xcf]\0\0)*", re.DOTALL)


def reason_not_to_flash(firmware: Firmware) -> str | None:
    if len(firmware.flash) > BOOTLOADER_START:
        return f"it has data at 0x{BOOTLOADER_START:X} or above, where the bootloader is"
    if firmware.path.suffix.lower() == ".eep":
        return "an .eep file holds EEPROM data, and the program is in the .hex file beside it"
    if _is_for_another_chip(firmware.flash):
        return "it was built for another chip; build it with avr-gcc -mmcu=at90usb1286"
    return None


def _is_for_another_chip(flash: bytes) -> bool:
    """Intel HEX names no chip, but C's start-up code gives it away.

    A program may move its stack or have its own vectors, so both must be wrong.
    """
    start_up, table = _START_UP.search(flash), _VECTOR_TABLE.match(flash)
    if not start_up or not table:
        return False
    stack = sum((byte & 0xF) << 4 * index for index, byte in enumerate(start_up[1]))
    return stack != _RAM_END and table.end() != 4 * _VECTORS
