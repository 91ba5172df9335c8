"""Reading firmware in Intel HEX."""

import re
from pathlib import Path

from lafortuna.device import DeviceError
from lafortuna.device.host.text import TextFileError, read_text

FLASH_SIZE = 128 * 1024
SIZE_LIMIT = 4 * 1024 * 1024
# No instruction, so that src/chip.c can stop at the very address where a program goes astray.
_UNPROGRAMMED = b"\xff\x00"
# Where avr-gcc puts EEPROM contents, fuses and signatures, which flashing leaves alone.
_NOT_FLASH = range(0x810000, 0x850000)
_DATA, _END, _SEGMENT, _START_SEGMENT, _PAGE, _START = range(6)
_RECORD = re.compile(r":(?:[0-9A-Fa-f]{2}){5,260}")


def read_flash(path: Path) -> bytes:
    """The whole flash, with this file's program in it."""
    try:
        text = read_text(path, SIZE_LIMIT)
    except TextFileError as error:
        hint = "; make one with avr-objcopy -O ihex" if path.suffix.lower() == ".elf" else ""
        raise DeviceError(f"{path}: no Intel HEX file: {error}{hint}") from error
    program = _read_program(text, path)
    if 0 not in program:
        raise DeviceError(f"{path}: there is no program at address 0, where the chip starts")
    flash = bytearray(_UNPROGRAMMED * (FLASH_SIZE // 2))
    for address, byte in program.items():
        flash[address] = byte
    return bytes(flash)


def _read_program(text: str, path: Path) -> dict[int, int]:
    program: dict[int, int] = {}
    base, ended = 0, False
    for number, line in enumerate(text.split("\n"), 1):
        if not (line := line.strip(" \t\x1a")):  # DOS tools end a file with Ctrl-Z
            continue
        try:
            kind, offset, data = _record(line)
            if ended:
                raise ValueError("there is more after the end-of-file record")
            if kind == _DATA and base + offset not in _NOT_FLASH:
                _place(program, base + offset, data)
            elif kind in (_SEGMENT, _PAGE):
                base = int.from_bytes(data) << (4 if kind == _SEGMENT else 16)
            ended = kind == _END
        except ValueError as error:
            raise DeviceError(f"{path}:{number}: {error}") from error
    if not ended:
        raise DeviceError(f"{path}: it is empty or cut short: there is no end-of-file record")
    return program


def _record(line: str) -> tuple[int, int, bytes]:
    if not _RECORD.fullmatch(line):
        raise ValueError("this is no Intel HEX record")
    record = bytes.fromhex(line[1:])
    kind, data = record[3], record[4:-1]
    if len(data) != record[0] or (kind in (_SEGMENT, _PAGE) and len(data) != 2):
        raise ValueError("the record has the wrong length")
    if sum(record) % 256:
        raise ValueError("the record's checksum is wrong")
    if kind > _START:
        raise ValueError(f"unknown record type {kind}")
    return kind, int.from_bytes(record[1:3]), data


def _place(program: dict[int, int], start: int, data: bytes) -> None:
    for address, byte in enumerate(data, start):
        if address >= FLASH_SIZE:
            raise ValueError(f"address 0x{address:X} is beyond the chip's 128 KiB of flash")
        if program.setdefault(address, byte) != byte:
            raise ValueError(f"address 0x{address:X} is given two values")
