"""Small AVR programs, written inside the tests that run them."""

import functools
import os
import struct
import subprocess
from pathlib import Path

import pytest

from lafortuna.device.firmware import DATA_SPACE, read_firmware
from lafortuna.emulator.avr import STEPPED, Memory, MemoryPort, Simulator

SOURCES = Path(__file__).parents[3] / "emulator" / "avr" / "src"
SCALE = int(os.environ.get("LAFORTUNA_TEST_SCALE", "1"))  # multiplies the number of random cases
PRELUDE = """
#define F_CPU 8000000
#include <avr/boot.h>
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/pgmspace.h>
#include <avr/power.h>
#include <avr/sleep.h>
#include <avr/wdt.h>
#include <stdlib.h>
#include <util/delay.h>
volatile uint16_t noted[64];
volatile uint8_t noted_count;
static inline void note(uint16_t value) { noted[noted_count++] = value; }
"""


class Program(Simulator):
    """A stepped board, whose program can hand numbers to the test with `note`."""

    def __init__(self, firmware, **options):
        self.firmware = firmware
        super().__init__(firmware, **{"speed": STEPPED, "serial": MemoryPort(), **options})

    def variable(self, name, size):
        with self.hold() as machine:
            return machine.read(Memory.DATA, self.firmware.address_of(name) - DATA_SPACE, size)

    def set_variable(self, name, data):
        with self.hold() as machine:
            machine.write(Memory.DATA, self.firmware.address_of(name) - DATA_SPACE, data)

    def notes(self, after_ms=0):
        self.wait(after_ms)
        count = self.variable("noted_count", 1)[0]
        return list(struct.unpack(f"<{count}H", self.variable("noted", 2 * count)))


@pytest.fixture(scope="session")
def compile_c(need, tmp_path_factory):
    need("avr-gcc")

    @functools.cache
    def build(source, *flags, read=read_firmware):
        elf = tmp_path_factory.mktemp("avr") / "program.elf"
        command = [
            "avr-gcc",
            "-mmcu=at90usb1286",
            "-std=gnu11",
            "-Os",
            *flags,
            "-xc",
            "-",
            "-o",
            elf,
        ]
        subprocess.run(command, input=source, text=True, check=True)
        return read(elf)

    return build


@pytest.fixture
def start(compile_c):
    """Start a program at 8 MHz, given the body of its main() and whatever goes before that."""
    boards = []

    def run(body, before="", **options):
        main = f"int main(void) {{ clock_prescale_set(clock_div_1);\n{body}\nfor (;;); }}"
        boards.append(Program(compile_c(f"{PRELUDE}{before}\n{main}"), **options))
        return boards[-1]

    yield run
    for board in boards:
        board.close()
