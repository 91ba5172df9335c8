"""Whole EEPROM files, for the commands that copy them. Internal API: it may change."""

from .eeprom_file import read_image, write_image

__all__ = ["read_image", "write_image"]
