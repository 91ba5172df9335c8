"""Putting firmware on the board through its factory bootloader, with dfu-programmer."""

import re
import shutil
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from lafortuna.device.interface import DeviceError

from .line import Line
from .packets import Kind
from .ports import AUTO, find_ports

_PROGRAM = "dfu-programmer"
_ABSENT = "no device present"
_BY_HAND = (
    "set the board's power switch to USB and press its reset button; waiting for the bootloader"
)


def flash_board(firmware: Path, port: str, timeout: float, report: Callable[[str], None]) -> None:
    """The bootloader erases the program and keeps the EEPROM."""
    if not shutil.which(_PROGRAM):
        raise DeviceError(
            f"{_PROGRAM} is missing: install the apt or Homebrew package of that name"
        )
    version = re.search(r"(\d+)\.(\d+)", _run("--version").stdout)
    old = version is not None and (int(version[1]), int(version[2])) < (0, 7)
    erase, launch = (
        (["erase"], ["start"]) if old else (["erase", "--force"], ["launch", "--no-reset"])
    )

    # Erasing is the first thing a bootloader allows, so it also serves to look for one.
    erased = _order(*erase)
    if _ABSENT in erased.stdout:
        report(_summon_bootloader(port))
        deadline = time.monotonic() + timeout
        while _ABSENT in (erased := _order(*erase)).stdout:
            if time.monotonic() > deadline:
                raise DeviceError(
                    "no bootloader appeared: check the cable, and that you may use USB device "
                    "03eb:2ffb (install device/shim/70-lafortuna.rules; on Windows, WinUSB)"
                )
            time.sleep(0.2)
    _require(erased, "erase the board")
    _require(_order("flash", str(firmware.absolute())), f"write {firmware}")
    # The bootloader may leave before it answers, which dfu-programmer can take for a failure.
    started = _order(*launch).returncode == 0
    report(
        f"flashed {firmware}" + ("" if started else "; if it does not start, switch it off and on")
    )


def _summon_bootloader(port: str) -> str:
    if port == AUTO and not find_ports():
        return _BY_HAND
    try:
        with Line(port) as line:
            line.hello(any_version=True)
            line.farewell(Kind.BOOTLOADER)
    except DeviceError as error:
        return f"{str(error).partition(': ')[0]}, so {_BY_HAND}"
    return "asked the shim to start the bootloader"


def _order(*arguments: str) -> subprocess.CompletedProcess[str]:
    return _run("at90usb1286", *arguments)


def _run(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [_PROGRAM, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )


def _require(result: subprocess.CompletedProcess[str], action: str) -> None:
    if result.returncode:
        said = " ".join(result.stdout.split())[-200:]
        raise DeviceError(f"{_PROGRAM} could not {action}; reset it and try again ({said})")
