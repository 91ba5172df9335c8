"""Finds grids in a table of rows, whether it was drawn as text or saved from a spreadsheet."""

import re
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from lafortuna.game.formats.entry import Entry
from lafortuna.game.sudoku.puzzle import Puzzle

from .cells import LOOKALIKES, Found, Role, attempt, digit_of, from_rows, is_sudoku_row
from .lines import Lines

_FRAME = re.compile(r"[|+:'!#\"`\u2500-\u257f]|\\n")
_RULE = re.compile(r"[-=~_|+:*.'#\s\u2013\u2014\u2500-\u257f]+")
_CELLS = re.compile(r"[0-9._xX*?-]+")
_CANDIDATES = re.compile(r"[-(\[*]?(u?)([1-9]{1,9}|[0.])[-)\]@%^&$~?*a-zA-Z]{0,2}")
_BRACKETED = re.compile(r"[{\[(][1-9]{1,9}[}\])]|[1-9]")
_DATE = re.compile(r"(19|20)\d\d([-.])\d\d?\2\d\d?\b|\d\d?([-.])\d\d?\3(19|20)\d\d\b")
# What may stand around a row: a label, the start of a string in source code, or a comment.
_MARGIN = re.compile(
    r"^\s*(?:[A-J](?=\s*\||\s+[\d.]\s)|(?i:r(?:ow)? ?\d\b)|\d\)|[A-Za-z][\w .\[\]]*[=(]\s*[\"'`]+)"
    r"|\s(?:#\s*[A-Za-z]|//).*|\)?[\"'`]+[\s,;+)]*$|\\$"
)
_NUMBERINGS = (list("123456789"), list("012345678"))
_LONGEST_TABLE = 900  # rows that are kept before looking for grids in them


class Row(NamedTuple):
    cells: list[str]
    candidates: bool = False
    number: int = 0
    title: str = ""


def is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line))


def parse_row(line: str) -> Row | None:
    """The cells of a line that looks like a row, even one of the wrong length."""
    if len(line) > 600:
        return None
    return next(filter(None, (parse(line) for parse in _ROW_FORMS)), None)


def _fields(line: str) -> Row | None:
    """A row of a spreadsheet or a Markdown table."""
    for separator in ",;\t|":
        if 5 <= line.count(separator) < 60 and (separator != "|" or line.count("|") >= 8):
            fields = (line.strip()[1:-1] if re.match(r" *\|.*\| *$", line) else line).split(
                separator
            )
            cells = [field.strip(" \"'").replace("**", "") for field in fields]
            odd = [cell for cell in cells if digit_of(cell) is None]
            filled = sum(map(bool, cells)) - len(odd)
            if len(cells) > 9 and len(odd) < min(3, filled + 1) and all(map(_is_words, odd)):
                return Row(["" if cell in odd else cell for cell in cells])  # notes in the margin
            if not odd or (len(cells) == 9 and len(odd) == 1 and filled and len(odd[0]) < 17):
                return Row(cells)
    return None


def _is_words(text: str) -> bool:
    return text[0].isalpha() and sum(map(str.isalpha, text)) > 1 and len(text) < 40


def _boxes(line: str) -> Row | None:
    """A framed row that shows its empty cells as blanks, so that only position tells."""
    boxes = re.fullmatch(r" *[|│║┃]([1-9 ]+)[|│║┃]([1-9 ]+)[|│║┃]([1-9 ]+)[|│║┃] *", line)
    if not boxes or len({len(box) for box in boxes.groups()}) > 1:
        return None
    places = {3: slice(3), 5: slice(0, 5, 2), 7: slice(1, 7, 2), 9: slice(1, 9, 3)}
    cells = [cell.strip() for box in boxes.groups() for cell in box[places.get(len(box), slice(0))]]
    return Row(cells) if cells and "".join(cells) == re.sub(r"\D", "", line) else None


def _bracketed(line: str) -> Row | None:
    """A row with the candidates of each open cell in brackets, such as 68{34}{349}15{27}{27}9."""
    cells = _BRACKETED.findall(line)
    if len(cells) != 9 or max(map(len, cells)) == 1 or _BRACKETED.sub("", line).strip(' |",+'):
        return None
    return Row([cell if len(cell) == 1 else "" for cell in cells], True)


def _marks(line: str) -> Row | None:
    """A row with a mark for every cell, or with each cell's candidates."""
    if re.search(r"\d[eE]\+", line):
        return None if None in map(digit_of, line.split()) else Row(line.split())
    bare = _FRAME.sub(" ", _MARGIN.sub("", line).translate(LOOKALIKES))
    words = bare.strip(",; ").split()
    starless = " ".join(words).replace("*", " ").split()
    if len(words) != 9 and 9 in (len(starless), len("".join(starless))):
        words = starless  # here the stars are a frame, and not empty cells
    cells = list("".join(words))
    marks = bool(_CELLS.fullmatch("".join(cells)))
    if is_rule(line):
        dotted = set(cells) == {"."} and 6 < len(cells) < 11
        empty = len(cells) == 9 and len(set(cells)) == 1 and (cells[0] != "-" or len(words) == 9)
        return Row(cells) if marks and (dotted or empty) else None
    if len(cells) > len(words) >= 7 and not (marks and len(cells) == 9):
        if len(words) >= 9 and all(digit_of(word) is not None for word in words):
            return Row(words)
        if len(words) in (12, 16, 25) and all(len(word) < 3 for word in words) and marks:
            return Row(words)
        if all(found := [_CANDIDATES.fullmatch(word) for word in words]):
            return Row([m[2] if m and not m[1] and len(m[2]) == 1 else "" for m in found], True)
    if len(cells) != 9 and _DATE.match(line.strip()):
        return None
    if marks and (4 <= len(cells) <= 16 or (len(words) > 1 and len(cells) in (18, 27, 36))):
        return Row(cells)
    if len(cells) == 9 and sum(cell not in "0123456789." for cell in cells) == 1:
        return Row(cells)  # a typing mistake, which is named later
    return None


_ROW_FORMS = (_fields, _boxes, _bracketed, _marks)


class Table:
    """Gathers consecutive rows. A blank line may part two grids, or the bands of one."""

    def __init__(self, lines: Lines, give: Callable[[Found], None]) -> None:
        self._lines, self._give = lines, give
        self._new: list[Row] = []  # since the last blank line
        self._held: list[Row] = []  # the start of a grid, from before that line

    def __bool__(self) -> bool:
        return bool(self._new or self._held)

    def add(self, row: Row) -> None:
        next_heading = len(self._new) == 10 and _has_heading(self._new) and _has_heading([row])
        if next_heading or len(self._new) == _LONGEST_TABLE:
            self.end()
        self._new.append(row)

    def blank_line(self) -> None:
        new, self._new = self._new, []
        if len(self._held) + len(new) > 9 + _has_heading(self._held):
            self._release()
        self._held += new
        if len(self._held) >= 9 or all(len(row.cells) < 9 for row in self._held):
            self._release()

    def end(self) -> None:
        if self:
            self.blank_line()
            self._release()

    def _release(self) -> None:
        rows, self._held = self._held, []
        if not any(map(_is_filled, rows)) and not (len(rows) == 9 and all(rows[0].cells)):
            return
        if len(rows) < 4 and not _are_surely_rows(rows):
            return
        title, rows = rows[0].title, _without_margins(rows)
        tops = _starts([_is_filled(row) for row in rows])
        for band in [rows[top : top + 9] for top in tops] or [rows]:
            self._read_band(band, title or band[0].title)
            title = ""

    def _read_band(self, rows: list[Row], title: str) -> None:
        table = [row.cells for row in rows]
        if sum(len(cells) == 9 for cells in table) > len(table) / 2:
            table = [cells if any(cells[9:]) else cells[:9] for cells in table]
        odd = next((r for r, cells in zip(rows, table, strict=True) if len(cells) != 9), rows[0])
        where = self._lines.where(odd.number)
        role = Role.CANDIDATES if any(row.candidates for row in rows) else Role.DRAWN
        if not (grids := _side_by_side(table)):
            cause = "ambiguous: the grid could start in several columns"
            self._give(Found(Entry(where, None, cause)))
        for grid in grids:
            self._give(Found(attempt(where, lambda: Puzzle(from_rows(grid)), title), role))  # noqa: B023


def _side_by_side(table: list[list[str]]) -> Sequence[Sequence[Sequence[str]]]:
    """The grids in nine rows, without row numbers and margins. Empty if their place is unclear."""
    width = max(map(len, table))
    if len(table) != 9 or width <= 9 or ("" not in table[0] and min(map(len, table)) < width):
        return [table]
    columns = list(map(list, zip_longest(*table, fillvalue="")))
    if columns[0] in _NUMBERINGS and width % 9:
        del columns[0]
    if len(columns) == 10 and columns[-1] in _NUMBERINGS:
        del columns[-1]
    filled = [any(column) for column in columns]
    if len(filled) == 11 and not (filled[3] or filled[7]) and filled[0] and filled[10]:
        del columns[7], columns[3], filled[9:]  # the gaps between boxes
    lefts = [0] if filled[0] and not any(filled[9:]) else _starts(filled)
    if not lefts:
        return [] if 0 < sum(filled) < 9 else [table]
    return [list(zip(*columns[left : left + 9], strict=True)) for left in lefts]


def _starts(filled: Sequence[bool]) -> list[int]:
    """Where each grid starts along one side of a table, if they can be placed in only one way."""
    used = {index for index, is_filled in enumerate(filled) if is_filled}
    first, last = min(used, default=0), max(used, default=0)
    ways = set()
    for step in (10, 9, 11, 12):
        for start in range(max(0, first - 8), first + 1):
            starts = tuple(range(start, last + 1, step))
            if starts[-1] + 9 <= len(filled) and all((i - start) % step < 9 for i in used):
                if start == 0 and len(filled) - starts[-1] in (9, step if len(starts) > 1 else 9):
                    return list(starts)  # the grids fill the table exactly
                ways.add(starts)
    return list(ways.pop()) if len(ways) == 1 else []


def _without_margins(rows: list[Row]) -> list[Row]:
    """Without a heading, a closing number, or rows that only decorate or space out the grid."""
    if len(rows) % 9:
        empties = {cell for row in filter(_is_filled, rows) for cell in row.cells}
        rows = [row for row in rows if _is_filled(row) or row.cells[0] in empties]
    if len(rows) == 11 and [i for i, row in enumerate(rows) if not _is_filled(row)] == [3, 7]:
        return list(filter(_is_filled, rows))
    if len(rows) % 9 == 1 and len(rows) > 1:
        if _has_heading(rows) or len(rows[0].cells) < 8 or any(map(_is_word, rows[0].cells)):
            return rows[1:]
        if len(rows[-1].cells) < 8:
            return rows[:-1]  # a rating or a time
    return rows


def _is_word(cell: str) -> bool:
    return len(cell) > 1 and digit_of(cell) is None and _is_words(cell)


def _has_heading(rows: list[Row]) -> bool:
    return bool(rows) and [cell for cell in rows[0].cells if cell] in _NUMBERINGS


def _is_filled(row: Row) -> bool:
    return row.candidates or any(digit_of(cell) != 0 for cell in row.cells)


def _are_surely_rows(rows: list[Row]) -> bool:
    """One row with zeros may be any number, but not one with dots, nor several together."""
    filled = [row.cells for row in rows if len(row.cells) >= 9 and _is_filled(row)]
    return any(cells.count(".") > 1 for cells in filled) or sum(map(is_sudoku_row, filled)) > 1
