"""Plugging the simulated board into QEMU, through its usb-redir device."""

from .driver import UsbRedirect

__all__ = ["UsbRedirect"]
