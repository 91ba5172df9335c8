"""Compiling the board on first use. It links to libsimavr, which is GPL, so no wheel holds it."""

import hashlib
import os
import platform
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import platformdirs

from lafortuna.device import DeviceError

SOURCES = Path(__file__).with_name("src")
_INSTALL = "(Debian, Ubuntu: apt install gcc libsimavr-dev libelf-dev)"
_PROBE = "#include <sim_avr.h>\n#include <sim_core.h>\nint main(void) { return avr_init(0); }\n"


def board_program() -> Path:
    if sys.platform != "linux":
        raise DeviceError("the simulated board runs only on Linux")
    cache = os.environ.get("LAFORTUNA_CACHE") or platformdirs.user_cache_path("lafortuna")
    digest = hashlib.sha256(platform.machine().encode())
    for source in [Path(__file__), *sorted(SOURCES.rglob("*.[ch]"))]:
        digest.update(source.read_bytes())
    program = Path(cache).absolute() / f"board-{digest.hexdigest()[:16]}"
    try:
        if not program.exists():
            program.parent.mkdir(parents=True, exist_ok=True)
            # It appears whole or not at all, so two processes may both build it.
            with tempfile.TemporaryDirectory(dir=program.parent) as folder:
                _build(Path(folder)).replace(program)
    except OSError as error:
        raise DeviceError(
            f"cannot build the simulated board in {cache}: {error.strerror}; "
            "set LAFORTUNA_CACHE to another folder"
        ) from error
    return program


def library_flags() -> list[str]:
    """How to find libsimavr. Its headers count as the system's, so their warnings are not ours."""
    flags = ["-I/usr/include/simavr", "-I/usr/local/include/simavr", "-lsimavr"]
    if shutil.which("pkg-config"):
        found = _run("pkg-config", "--cflags", "--libs", "simavr")
        if found.returncode == 0:
            flags = shlex.split(found.stdout)
    return [f"-isystem{flag[2:]}" if flag.startswith("-I") else flag for flag in flags]


def _build(folder: Path) -> Path:
    compiler = shlex.split(os.environ.get("CC", "")) or ["cc"]
    if not shutil.which(compiler[0]):
        raise DeviceError(f"the simulated board needs a C compiler, {compiler[0]} {_INSTALL}")
    program, probe = folder / "board", folder / "probe.c"
    # -rdynamic lets the board replace functions inside the shared library.
    command: list[str | Path] = [
        *compiler,
        "-std=gnu11",
        "-D_GNU_SOURCE",
        "-O2",
        "-rdynamic",
        "-o",
        program,
    ]
    flags = library_flags()
    built = _run(*command, *sorted(SOURCES.rglob("*.c")), *flags)
    if built.returncode == 0:
        return program
    probe.write_text(_PROBE)
    if _run(*command, probe, *flags).returncode:
        raise DeviceError(f"the simulated board needs libsimavr and its headers {_INSTALL}")
    lines = built.stderr.splitlines() or ["the compiler failed"]
    cause = next((line for line in lines if "error" in line), lines[-1])
    raise DeviceError(f"cannot compile the simulated board: {cause}")


def _run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
