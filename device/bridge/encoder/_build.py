"""Tells cffi how to build the encoder's extension. setup.py runs this from the project's root."""

import os
from pathlib import Path

from cffi import FFI

SOURCE = Path("device/bridge/encoder/src")
SHIM = Path("device/shim/core")  # for instructions.h

header = (SOURCE / "encoder.h").read_text(encoding="utf-8")

ffi = FFI()
ffi.cdef("\n".join(line for line in header.splitlines() if not line.startswith("#")))
ffi.set_source(
    "lafortuna.device.bridge.encoder._encoder",
    '#include "encoder.h"',
    sources=sorted(file.as_posix() for file in SOURCE.glob("*.c")),
    depends=[file.as_posix() for file in (*sorted(SOURCE.glob("*.h")), SHIM / "instructions.h")],
    include_dirs=[SOURCE.as_posix(), SHIM.as_posix()],
    extra_compile_args=["/std:c11"] if os.name == "nt" else ["-std=c11", "-O3"],
)
