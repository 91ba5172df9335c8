"""Tells cffi how to build the simulator. setup.py runs this from the project's root."""

import os
from pathlib import Path

from cffi import FFI

SOURCE = Path("emulator/avr/src")

header = (SOURCE / "simulator.h").read_text(encoding="utf-8")

ffi = FFI()
ffi.cdef("\n".join(line for line in header.splitlines() if not line.startswith("#")))
ffi.set_source(
    "lafortuna.emulator.avr._simulator",
    '#include "simulator.h"',
    sources=sorted(file.as_posix() for file in SOURCE.rglob("*.c")),
    depends=sorted(file.as_posix() for file in SOURCE.rglob("*.h")),
    include_dirs=[SOURCE.as_posix()],
    # Hidden symbols are called directly, and cannot clash with those of another library.
    extra_compile_args=(
        ["/std:c11"] if os.name == "nt" else ["-std=c11", "-O2", "-fvisibility=hidden"]
    ),
)
