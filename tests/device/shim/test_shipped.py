"""The built shim that the package carries."""

import hashlib
from pathlib import Path

from lafortuna.device.bridge import SHIPPED_SHIM, is_shim, ports
from lafortuna.device.firmware import read_firmware

ROOT = Path(__file__).parents[3]
SHIM = ROOT / "device" / "shim"


def checksum(path):
    """Git may have checked the file out with Windows line ends."""
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def test_it_was_built_from_todays_sources():
    lines = (SHIM / "shim.sha256").read_text().splitlines()
    recorded = {name: digest for digest, name in map(str.split, lines)}
    files = [*SHIM.glob("*/*.[chS]"), SHIM / "shim.mk", SHIM / "shim.hex"]
    actual = {path.relative_to(ROOT).as_posix(): checksum(path) for path in files}
    assert recorded == actual, "the shim's sources have changed: run `make ship-shim`"


def test_the_firmware_the_bridge_and_the_udev_rule_agree_on_its_name():
    firmware = read_firmware(SHIPPED_SHIM)
    assert is_shim(firmware)
    assert ports.SERIAL_NUMBER.encode("utf-16-le") in firmware.flash
    rules = [line for line in (SHIM / "70-lafortuna.rules").open() if '"27dd"' in line]
    assert f'ATTRS{{serial}}=="{ports.SERIAL_NUMBER}"' in rules[0]
    assert f'ATTRS{{product}}=="{ports.PRODUCT}"' in rules[1]
    assert len(rules) == 2
