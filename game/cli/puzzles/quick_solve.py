"""A short cut for scripts that call `lafortuna solve` once for each puzzle.

Importing click takes far longer than solving. So a few plain lines that each have one solution are
answered here. Anything else, a fault above all, is left untouched for the full command.
"""

import os
import stat
import sys

_LARGEST_FILE = 2048  # bytes; more puzzles than this are worth sharing among threads


def quick_solve(arguments: list[str]) -> bool:
    """Whether the arguments were such a case, and the solutions have been printed."""
    if len(arguments) != 2 or arguments[0] != "solve":
        return False
    from lafortuna import native
    from lafortuna.native.internal import scan_lines

    try:
        text = _text_of(arguments[1]).rstrip(b"\r\n") + b"\n"
    except (OSError, ValueError):
        return False
    puzzles, used = scan_lines(text)
    if used < len(text):
        return False
    try:
        verdicts, solutions = native.solve_batch(puzzles, len(puzzles) // 81, stride=81)
    except ValueError:  # LAFORTUNA_SIMD is wrong
        return False
    if set(verdicts) != {native.Verdict.UNIQUE}:
        return False
    while solutions:  # under PYTHONUNBUFFERED, a write may take only a part
        del solutions[: sys.stdout.buffer.write(solutions)]
    sys.stdout.flush()
    return True


def _text_of(source: str) -> bytes:
    """Nothing if it is long, or if the full command could not read it again."""
    if source.startswith("-"):
        return _finished_input() if source == "-" else b""
    try:
        status = os.stat(source)  # noqa: PTH116 (pathlib is slow to import)
    except FileNotFoundError:
        return source.encode()
    if not stat.S_ISREG(status.st_mode) or status.st_size > _LARGEST_FILE:
        return b""
    with open(source, "rb") as file:  # noqa: PTH123
        return file.read()


def _finished_input() -> bytes:
    """Standard input, if all of it has arrived. A copy is left in its place."""
    if sys.platform != "linux":
        return b""
    import fcntl
    import select
    import termios

    source, poll = sys.stdin.fileno(), select.poll()
    poll.register(source, 0)  # only a pipe's closing is reported
    if not (stat.S_ISREG(os.fstat(source).st_mode) or poll.poll(0)):
        return b""
    size = int.from_bytes(fcntl.ioctl(source, termios.FIONREAD, bytes(4)), sys.byteorder)
    if not 0 < size <= _LARGEST_FILE:
        return b""
    reading, writing = os.pipe()
    os.write(writing, text := os.read(source, size))
    os.dup2(reading, source)
    os.close(reading)
    os.close(writing)
    return text
