"""A puzzle as nine lines: .sdk, .ss, .sdx, forum and pencil-mark grids, spreadsheets."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lafortuna.game.formats.source import Lines
from lafortuna.game.sudoku.puzzle import Puzzle

from .cells import DIGIT, Found, attempt, from_rows

_FRAME = re.compile(r"[|+:*'!#\u2500-\u257f]")
_RULE = re.compile(r"[-=~_|+:*.'#\s\u2013\u2014\u2500-\u257f]*")
_SHEET_CELL = re.compile(rf"[._xX-]?|NaN|nan|{DIGIT.pattern}")
_CANDIDATES = re.compile(r"[-(\[]?(u?)([0-9.]{1,9})[-)\]@%^&$~?a-zA-Z]{0,2}")
_BRACKETED = re.compile(r"\s*[\[{](\s*\d(?:\s*,\s*\d){6,10})[\s,]*[\]}],?\s*")
_DATE = re.compile(r"(19|20)\d\d([-.])\d\d?\2\d\d?\b|\d\d?([-.])\d\d?\3(19|20)\d\d\b")
_LONGEST_RUN = 900  # rows kept while waiting to see whether they make whole grids
_LEAST_ROWS = 4  # fewer are stray numbers


class Row(NamedTuple):
    cells: list[str]
    candidates: bool = False
    number: int = 0
    title: str = ""


def is_rule(line: str) -> bool:
    if not _RULE.fullmatch(line) or not line.strip():
        return False
    cells = _FRAME.sub("", line)
    marks = "".join(cells.split())
    spaced_or_plain = marks in ("." * 9, "_" * 9) or cells.split() == ["-"] * 9
    return not spaced_or_plain and not (set(marks) == {"."} and 6 < len(marks) < 11)


def parse_row(line: str) -> Row | None:
    """The cells of a line that looks like a row, even one of the wrong length."""
    if len(line) > 400:
        return None
    if bracketed := _BRACKETED.fullmatch(line):
        line = bracketed[1]
    for separator in ",;\t":
        if line.count(separator) >= 5:
            cells = [cell.strip(' "') for cell in line.split(separator)]
            if sum(not _SHEET_CELL.fullmatch(cell) for cell in cells) <= _slips(cells):
                return Row(cells[:9] if not any(cells[9:]) else cells)
    line = re.sub(r"\s(#\s+[A-Za-z]|#[A-Za-z]|//).*", "", line)
    line = re.sub(r"^\s*(?:[A-J]|[rR][1-9])\s*(?=\|)", "", line)  # a row's label
    words = _FRAME.sub(" ", line.replace("\xb7", ".").replace("\u2026", "...")).split()
    cells = list("".join(words).strip('",;'))
    plain = bool(re.fullmatch(r"[0-9._xX-]+", "".join(cells)))
    if len(words) >= 7 and len(cells) > len(words):
        marks = [_CANDIDATES.fullmatch(word) for word in words]
        if all(marks) and not (plain and len(cells) == 9):
            return Row([m[2] if m and not m[1] and len(m[2]) == 1 else "" for m in marks], True)
    if len(cells) != 9 and _DATE.match(line.strip()):
        return None
    if plain and 4 <= len(cells) <= 16:
        return Row(cells)
    if len(cells) == 9 and sum(cell not in "0123456789." for cell in cells) == 1:
        return Row(cells)  # a slip of the finger, which is named later
    return None


def _slips(cells: list[str]) -> int:
    """How many odd fields a row may have. A title with separators after it is no row."""
    return int(len(cells) == 9 and sum(map(bool, cells)) > 1 and max(map(len, cells)) < 17)


class Grids:
    """Gathers rows into grids. A blank line may part two grids, or the bands of one."""

    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._run: list[Row] = []  # since the last blank line
        self._held: list[Row] = []  # the start of a grid, from before it

    @property
    def waiting(self) -> bool:
        return bool(self._run or self._held)

    def add(self, row: Row) -> Iterator[Found]:
        self._run.append(row)
        if len(self._run) == _LONGEST_RUN:
            yield from self.end()

    def pause(self) -> Iterator[Found]:
        run, self._run = self._run, []
        if len(self._held) + len(run) > 9:
            yield from self._release()
        self._held += run
        if len(self._held) >= 9 or not any(len(row.cells) == 9 for row in self._held):
            yield from self._release()

    def end(self) -> Iterator[Found]:
        yield from self.pause()
        yield from self._release()

    def _release(self) -> Iterator[Found]:
        rows, self._held = self._held, []
        if all(map(_is_blank, rows)) or (len(rows) < _LEAST_ROWS and not any(map(_is_sure, rows))):
            return
        rows = _trimmed(rows)
        size = len(rows) if len(rows) % 9 else 9
        for start in range(0, len(rows), size):
            yield self._grid(rows[start : start + size])

    def _grid(self, rows: list[Row]) -> Found:
        odd = next((row for row in rows if len(row.cells) != 9), rows[0])
        entry = attempt(
            self._lines.where(odd.number),
            lambda: Puzzle(from_rows([row.cells for row in rows])),
            rows[0].title,
        )
        return Found(entry, drawn=True, candidates=any(row.candidates for row in rows))


def _is_blank(row: Row) -> bool:
    return not row.candidates and not any(row.cells)


def _is_sure(row: Row) -> bool:
    """Whether it can only be a piece of a puzzle."""
    return len(row.cells) >= 9 and row.cells.count(".") > 1 and set(row.cells) != {"."}


def _trimmed(rows: list[Row]) -> list[Row]:
    """Without a heading or spare rows, where there is only one way to take them off."""
    if len(rows) % 9 == 0 and not all(map(_is_blank, rows[9::10] or rows)):
        return rows
    if len(rows) % 10 in (9, 0) and len(rows) > 10 and all(map(_is_blank, rows[9::10])):
        return [row for index, row in enumerate(rows) if index % 10 != 9]
    if len(rows) % 9 == 1 and len(rows) > 1:
        heading = "".join(rows[0].cells)
        worded = max(map(len, rows[0].cells)) > 1 and re.search(r"[A-Za-z]{2}", heading)
        if heading in ("123456789", "012345678") or worded or (heading and len(rows[0].cells) < 8):
            return [rows[1]._replace(title=rows[0].title), *rows[2:]]
        if len(rows[-1].cells) < 8:
            return rows[:-1]  # a rating or a time
    filled = [index for index, row in enumerate(rows) if not _is_blank(row)]
    starts = range(max(0, filled[-1] - 8), min(filled[0], len(rows) - 9) + 1)
    return rows[starts[0] : starts[0] + 9] if len(starts) == 1 else rows
