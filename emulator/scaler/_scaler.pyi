"""The extension that cffi builds from src/scaler.h."""

from typing import type_check_only

from cffi import FFI

@type_check_only
class _Area:
    x: int
    y: int
    width: int
    height: int

@type_check_only
class _Library:
    COLOURS: int
    def draw_changes(
        self, before: bytes | FFI.CData, after: bytes, width: int, height: int, target: FFI.CData, /
    ) -> _Area: ...

ffi: FFI
lib: _Library
