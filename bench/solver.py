"""Batch solving: microseconds a puzzle, on one thread, with uniqueness proved.

A peer is a shell-style command. It gets a file of puzzles, 81 characters a line, in place of `{}`
or else as its last argument, and the first word it prints is its microseconds a puzzle.
"""

import shlex
import subprocess
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from bench.report import Figure
from lafortuna import native

GENERATED = 2000  # puzzles in each set made here
SECONDS = 0.5  # spent on each set
PEER_RATIO_TARGET = 1.2

_TO_TEXT = bytes.maketrans(bytes(range(10)), b".123456789")


def measure(puzzles: Path | None, peers: list[str]) -> Iterator[Figure]:
    """Times each *.txt in the folder `puzzles`, or else sets made here, beside each peer."""
    for name, lines in _read_sets(puzzles) if puzzles else _generate_sets():
        text = b"".join(line + b"\n" for line in lines)
        ours = _time_batch(name, text, len(lines))
        yield Figure(f"Batch solving, {name}, a puzzle ({native.active_path()})", ours, "µs")
        for peer in peers:
            ratio = ours / _time_peer(peer, text)
            label = Path(shlex.split(peer)[0]).name
            yield Figure(f"Batch solving, {name}, against {label}", ratio, "x", PEER_RATIO_TARGET)


def _generate_sets() -> Iterator[tuple[str, list[bytes]]]:
    def as_text(grids: Iterable[bytes]) -> list[bytes]:
        return [grid.translate(_TO_TEXT) for grid in grids]

    yield "45 empty cells", as_text(native.generate(seed, 45) for seed in range(GENERATED))
    yield "minimal", as_text(native.generate_minimal(seed) for seed in range(GENERATED))


def _read_sets(folder: Path) -> Iterator[tuple[str, list[bytes]]]:
    """A puzzle is the first 81 characters of a line; a rating or a name may follow it."""
    files = sorted(folder.glob("*.txt"))
    if not files:
        raise SystemExit(f"{folder} has no *.txt files")
    for file in files:
        lines = [line[:81] for line in file.read_bytes().splitlines() if line[:1] not in b"#"]
        if not lines or any(len(line) < 81 for line in lines):
            raise SystemExit(f"{file} must have a puzzle of 81 characters on each line")
        yield file.stem, lines


def _time_batch(name: str, text: bytes, count: int) -> float:
    """The best of several runs, in this thread's CPU time, so other load matters little."""
    if native.Verdict.INVALID in native.solve_batch(text, count).verdicts:
        raise SystemExit(f"{name} has a character that is neither a digit nor a dot")
    times: list[float] = []
    while sum(times) < SECONDS:
        start = time.thread_time()
        native.solve_batch(text, count)
        times.append(time.thread_time() - start)
    return min(times) / count * 1e6


def _time_peer(command: str, text: bytes) -> float:
    words = shlex.split(command)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "puzzles.txt")
        file.write_bytes(text)
        template = words if "{}" in words else [*words, "{}"]
        arguments = [str(file) if word == "{}" else word for word in template]
        try:
            output = subprocess.run(arguments, stdout=subprocess.PIPE, text=True, check=True).stdout
        except (OSError, subprocess.CalledProcessError) as error:
            raise SystemExit(f"The peer {command!r} failed: {error}") from None
    try:
        microseconds = float(output.split()[0])
    except (IndexError, ValueError):
        microseconds = 0
    if not microseconds > 0:
        raise SystemExit(f"The peer {command!r} must print its microseconds a puzzle first")
    return microseconds
