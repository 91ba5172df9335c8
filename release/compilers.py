"""The cross compiler for each platform that gets a wheel."""

import sys
from typing import NamedTuple

from .tools import OLDEST_PYTHON, conda_python, require

WINDOWS = "win_amd64"
LINUX = "manylinux_2_17_x86_64"

# The tags promise glibc 2.17 and macOS 11, and zig builds for exactly those.
_ZIG_TARGETS = {
    LINUX: "x86_64-linux-gnu.2.17",
    "manylinux_2_17_aarch64": "aarch64-linux-gnu.2.17",
    "macosx_11_0_arm64": "aarch64-macos.11.0",
    "macosx_11_0_x86_64": "x86_64-macos.11.0",
}
PLATFORMS = (WINDOWS, *_ZIG_TARGETS)

_MINGW = "x86_64-w64-mingw32-gcc"


class Compiler(NamedTuple):
    command: list[str]
    libraries: list[str]  # these go after the sources
    suffix: str


def compiler_for(platform: str) -> Compiler:
    major, minor = map(int, OLDEST_PYTHON.split("."))
    common = ["-shared", "-s", "-DNDEBUG", f"-DPy_LIMITED_API=0x{major:02X}{minor:02X}0000"]
    if platform == WINDOWS:
        require(_MINGW, "gcc-mingw-w64-x86-64-win32")
        python = conda_python("win-64")
        # On Windows, GCC cannot align the stack for AVX (its bug 54412), yet assumes that it has.
        unaligned = "-Wa,-muse-unaligned-vector-move"
        return Compiler(
            [_MINGW, *common, unaligned, "-static-libgcc", f"-I{python / 'include'}"],
            [f"-L{python / 'libs'}", "-lpython3"],
            ".pyd",
        )
    # The stable ABI has the same types on all of these, so one set of headers serves them.
    headers = conda_python("linux-64") / "include" / f"python{OLDEST_PYTHON}"
    zig = [sys.executable, "-m", "ziglang", "cc", "-target", _ZIG_TARGETS[platform]]
    # evex512 turns no instruction on. It lets the functions that ask for AVX-512 have 512 bits.
    cpu = "baseline+evex512" if platform.endswith("x86_64") else "baseline"
    return Compiler(
        [*zig, *common, f"-mcpu={cpu}", "-fPIC", f"-I{headers}"],
        ["-undefined", "dynamic_lookup"] if platform.startswith("macosx") else [],
        ".abi3.so",
    )
