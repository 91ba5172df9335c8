"""The extension that cffi builds from src/encoder.h."""

from typing import type_check_only

from cffi import FFI

@type_check_only
class _Library:
    def encode_changes(
        self, before: FFI.CData, after: FFI.CData, width: int, height: int, result: FFI.CData, /
    ) -> None: ...

ffi: FFI
lib: _Library
