"""Files often follow a puzzle with its solution or a player's progress. Those are no puzzles."""

import re
from collections.abc import Iterator

from lafortuna.game.formats.entry import Entry
from lafortuna.game.formats.source import SourceError
from lafortuna.game.sudoku.cages import UNSTATED
from lafortuna.game.sudoku.puzzle import Puzzle

from .cells import Found


def without_sequels(finds: Iterator[Found]) -> Iterator[Entry]:
    last: Entry | None = None
    held: Entry | None = None  # progress if its candidates come next, else a puzzle of its own
    try:
        for found in finds:
            entry = found.entry
            if held and not (found.candidates and _continues(held.puzzle, entry.puzzle)):
                yield held
                last = held
            held = None
            if last and entry.puzzle and not found.stated:
                full = 0 not in entry.puzzle.givens
                if full and not last.puzzle and re.match(r"(?i)solution|answer", entry.title):
                    continue
                if (full or found.drawn) and _continues(last.puzzle, entry.puzzle):
                    held = None if full or found.candidates else entry
                    continue
            yield entry
            last = entry
    except SourceError:
        if held:
            yield held
        raise
    if held:
        yield held


def _continues(puzzle: Puzzle | None, later: Puzzle | None) -> bool:
    if not puzzle or not later or later.cages or 0 not in puzzle.givens:
        return False
    pairs = zip(puzzle.givens, later.givens, strict=True)
    return all(given in (0, digit) for given, digit in pairs) and all(
        total in (UNSTATED, sum(later.givens[cell] for cell in cells))
        for total, cells in puzzle.cages
    )
