"""No firmware may crash or hang the PC."""

import random
import subprocess
from pathlib import Path

import pytest

from lafortuna.emulator.avr import Memory
from tests.emulator.avr.programs import SCALE, SOURCES


def test_random_firmware_under_the_sanitizers(need, tmp_path, monkeypatch):
    need("cc")
    compiler = ["cc", "-std=c11", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    empty = [*compiler, "-xc", "-", "-o", tmp_path / "empty"]
    if subprocess.run(empty, input=b"int main(void) { return 0; }").returncode:
        pytest.skip("this compiler has no sanitizers")
    # This build also tries the plain switch that compilers other than GCC and clang get.
    options = ["-O1" if SCALE > 1 else "-O0", "-DPORTABLE_DISPATCH", f"-I{SOURCES}"]
    sources = [Path(__file__).with_name("fuzz.c"), *SOURCES.rglob("*.c")]
    subprocess.run([*compiler, *options, *sources, "-o", tmp_path / "fuzz"], check=True)
    # The simulator has no heap to leak, and the leak checker cannot run in many containers.
    monkeypatch.setenv("ASAN_OPTIONS", "detect_leaks=0")
    done = subprocess.run([tmp_path / "fuzz", "0", str(40 * SCALE)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[done.stderr.rfind("seed") :]
    assert "0" not in done.stdout.split(), "the programs never reach some part of the board"


def test_random_bytes_end_in_a_fault_or_run_on(start):
    board, chance = start("", on_sound=len, on_uart=len), random.Random(1)
    for _ in range(10 * SCALE):
        with board.hold() as machine:
            machine.write(Memory.FLASH, 0, chance.randbytes(0x20000))
        board.power_cut()
        began = board.time_ms
        board.wait(100)
        assert board.time_ms == pytest.approx(began + 100, abs=1)
