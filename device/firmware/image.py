"""What a firmware file holds, whichever format it came in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from lafortuna.device.interface import EEPROM_SIZE

FLASH_SIZE = 128 * 1024
BOOTLOADER_START = 0x1E000

# The AVR tools give all of the chip's memories one range of addresses, with flash at 0.
DATA_SPACE = 0x800000
EEPROM_SPACE = 0x810000
_FUSE_SPACE = range(0x820000, 0x860000)  # fuses, lock bits and signatures


class Symbol(NamedTuple):
    name: str
    address: int  # in bytes; that of a variable in RAM includes DATA_SPACE
    size: int
    is_function: bool


@dataclass(frozen=True)
class Firmware:
    path: Path
    flash: bytes = field(repr=False)  # from address 0 to the last byte used, with 0xFF in gaps
    start: int = 0  # the lowest address used
    eeprom: tuple[tuple[int, bytes], ...] = ()  # initial values: each an address and its bytes
    symbols: tuple[Symbol, ...] = field(default=(), repr=False)
    elf: bytes | None = field(default=None, repr=False)  # the whole file, for its line numbers

    def address_of(self, name: str) -> int | None:
        return next((symbol.address for symbol in self.symbols if symbol.name == name), None)


class FirmwareBuilder:
    """Collects the pieces of a file, and raises ValueError for one that the chip cannot hold."""

    def __init__(self) -> None:
        self._flash = _Memory(FLASH_SIZE, "flash")
        self._eeprom = _Memory(EEPROM_SIZE, "EEPROM")

    def place(self, address: int, data: bytes) -> None:
        if address in _FUSE_SPACE:
            return  # The bootloader cannot change these, so a board keeps its own.
        if EEPROM_SPACE <= address < _FUSE_SPACE.start:
            self._eeprom.place(address - EEPROM_SPACE, data)
        else:
            self._flash.place(address, data)

    def build(
        self, path: Path, symbols: tuple[Symbol, ...] = (), elf: bytes | None = None
    ) -> Firmware:
        start, end = max(self._flash.used.find(1), 0), self._flash.used.rfind(1) + 1
        flash = bytes(self._flash.data[:end])
        return Firmware(path, flash, start, tuple(self._eeprom.runs()), symbols, elf)


class _Memory:
    def __init__(self, size: int, name: str) -> None:
        self.data = bytearray(b"\xff" * size)
        self.used = bytearray(size)  # 1 for each byte that the file has given
        self._name = name

    def place(self, start: int, data: bytes) -> None:
        end, size = start + len(data), len(self.data)
        if data and end > size:
            limit = f"{size // 1024} KiB of {self._name}"
            raise ValueError(f"address 0x{max(start, size):X} is beyond the chip's {limit}")
        if 1 in self.used[start:end]:
            for address, byte in enumerate(data, start):
                if self.used[address] and self.data[address] != byte:
                    raise ValueError(f"{self._name} address 0x{address:X} is given two values")
        self.data[start:end] = data
        self.used[start:end] = b"\1" * len(data)

    def runs(self) -> Iterator[tuple[int, bytes]]:
        for run in re.finditer(b"\1+", self.used):
            yield run.start(), bytes(self.data[run.start() : run.end()])
