"""Tells cffi how to build the scaler. setup.py runs this from the project's root."""

import os
from pathlib import Path

from cffi import FFI

HEADER = Path("emulator/scaler/src/scaler.h")

lines = HEADER.read_text(encoding="utf-8").splitlines()

ffi = FFI()
ffi.cdef("\n".join(line for line in lines if not line.startswith("#")))
ffi.set_source(
    "lafortuna.emulator.scaler._scaler",
    '#include "scaler.h"',
    sources=[HEADER.with_suffix(".c").as_posix()],
    depends=[HEADER.as_posix()],
    include_dirs=[HEADER.parent.as_posix()],
    extra_compile_args=["/std:c11"] if os.name == "nt" else ["-std=c11", "-O2"],
)
