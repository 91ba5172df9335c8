"""`lafortuna solve`."""

import os
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack

import click

from lafortuna import native
from lafortuna.native import Verdict

from ..formats.entry import Entry
from ..formats.reader import read_entries
from ..formats.source import SourceError
from ..sudoku.grid import grid_text
from ..sudoku.puzzle import NO_SOLUTION, SEVERAL_SOLUTIONS
from .messages import complain

_BATCH = 2048
_UNREADABLE = "?" * 81


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option("--threads", type=click.IntRange(1, 256), metavar="N", help="[default: all cores]")
@click.option("--any", "accept_any", is_flag=True, help="Where there are several, print one.")
def solve(sources: tuple[str, ...], threads: int | None, accept_any: bool) -> int:
    """Print each puzzle's solution, or invalid, none or multiple.

    A SOURCE is a file with a puzzle a line, - for standard input, or the puzzle itself.
    """
    failed = False
    for source in sources:
        try:
            for entries, batch in _solved(_batches(source), threads or os.cpu_count() or 1):
                failed |= _report(entries, batch, accept_any)
        except SourceError as error:
            complain(str(error))
            failed = True
    return int(failed)


def _batches(source: str) -> Iterator[list[Entry]]:
    batch: list[Entry] = []
    try:
        for entry in read_entries(source):
            batch.append(entry)
            if len(batch) == _BATCH or (entry.puzzle and entry.puzzle.killer):
                yield batch
                batch = []
    except SourceError:
        yield batch  # what came before the fault still gets its answers
        raise
    yield batch


def _solved(
    batches: Iterable[list[Entry]], threads: int
) -> Iterator[tuple[list[Entry], native.Batch]]:
    waiting: deque[Future[tuple[list[Entry], native.Batch]]] = deque()
    fault = None
    stopping = threading.Event()
    with ThreadPoolExecutor(threads) as pool, ExitStack() as leaving:
        leaving.callback(stopping.set)  # or Ctrl-C would wait for a hard Killer
        try:
            for entries in batches:
                waiting.append(pool.submit(_solve, entries, stopping))
                if len(waiting) > threads:
                    yield waiting.popleft().result()
        except SourceError as error:
            fault = error
        yield from (future.result() for future in waiting)
    if fault:
        raise fault


def _solve(entries: list[Entry], stopping: threading.Event) -> tuple[list[Entry], native.Batch]:
    text = "".join(
        grid_text(e.puzzle.givens) if e.puzzle else _UNREADABLE for e in entries
    ).encode()
    batch = native.solve_batch(text, len(entries), stride=81)
    if not entries or not (killer := entries[-1].puzzle) or not killer.killer or killer.flaw():
        return entries, batch

    def tick() -> None:
        if stopping.is_set():
            raise CancelledError

    verdict, solution = killer.solve(tick)
    batch.solutions[-82:-1] = grid_text(solution or killer.givens).encode()
    return entries, batch._replace(verdicts=batch.verdicts[:-1] + bytes([verdict]))


def _report(entries: list[Entry], batch: native.Batch, accept_any: bool) -> bool:
    """Print the results, and return whether any puzzle was bad."""
    failed = False
    solutions = bytes(batch.solutions).decode("ascii", "replace")
    for index, (entry, verdict) in enumerate(zip(entries, batch.verdicts, strict=True)):
        if verdict == Verdict.UNIQUE or (verdict == Verdict.MULTIPLE and accept_any):
            sys.stdout.write(solutions[82 * index : 82 * index + 82])
            continue
        if verdict == Verdict.MULTIPLE:
            word, cause = "multiple", SEVERAL_SOLUTIONS
        elif cause := entry.puzzle.flaw() or "" if entry.puzzle else entry.problem:
            word = "invalid"
        else:
            word, cause = "none", NO_SOLUTION
        print(word)
        complain(f"{entry.where}: {cause}")
        failed = True
    return failed
