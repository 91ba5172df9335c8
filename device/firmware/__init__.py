"""Reading firmware files, for the flasher and the simulated board. Internal API."""

from .hexfile import format_hex
from .image import BOOTLOADER_START, DATA_SPACE, EEPROM_SPACE, FLASH_SIZE, Firmware, Symbol
from .mistakes import reason_not_to_flash
from .reader import read_bootloader, read_firmware

__all__ = [
    "BOOTLOADER_START",
    "DATA_SPACE",
    "EEPROM_SPACE",
    "FLASH_SIZE",
    "Firmware",
    "Symbol",
    "format_hex",
    "read_bootloader",
    "read_firmware",
    "reason_not_to_flash",
]
