"""A puzzle as one field of a line: plain lines, puzzle banks and tables with a header."""

import csv
import re
import unicodedata
from typing import NamedTuple

from lafortuna.game.formats.entry import Entry
from lafortuna.game.formats.killer_json import read_cages
from lafortuna.game.formats.source import LINE_LIMIT, Lines
from lafortuna.game.sudoku.grid import EMPTY_GRID
from lafortuna.game.sudoku.puzzle import Puzzle, PuzzleError

from .cells import LEAST_CELLS, attempt, from_line, from_values
from .codes import find_code
from .records import PUZZLE_KEYS, TITLE_KEYS, parse_json

_LONG_WORD = re.compile(r"[^\s,;\"'|#:=<>()\[\]`]{40,}")
_OTHER_EMPTIES = re.compile(r"[1-9]*([-_*xX?])(?:[1-9]|\1)*")
_LEAST_ALONE = 17  # cells with nothing else on their line: more than any row has
_NUMBERS = re.compile(r"[\d\s.,;/|\"]*")


def read_line(where: str, line: str) -> list[Entry]:
    """The puzzles that stand on a line with their cells together, and attempts at them."""
    text, _, comment = line.partition("#")
    words = [word for word in _LONG_WORD.finditer(text) if _meant_as_cells(word[0])]
    if not words:
        return []
    title = comment or title_in(text[words[-1].end() :])
    title = title or title_in(text[: words[0].start()], before=True)
    fields = [word[0] for word in words]
    # Beside a puzzle, a full grid is its solution.
    fields = [field for field in fields if not re.fullmatch(r"[1-9]{70,}", field)] or fields[:1]
    fields = [field for field in fields if len(field) > 70] or fields[:1]
    return [_field(where, field, title) for field in fields]


def title_in(text: str, *, before: bool = False) -> str:
    text = text.strip(" \t,;|:=<>`").removeprefix("//").removeprefix("#").strip()
    if _NUMBERS.fullmatch(text) or (before and re.fullmatch(r"[0-9a-f]{12}", text)):
        return ""  # a rating, a row number or a hash
    return text.strip("\"', \t") if text[0] in "\"'" or text[-1] == '"' else text


def _meant_as_cells(word: str) -> bool:
    cells = len(re.findall(r"[0-9.]", word))
    if _OTHER_EMPTIES.fullmatch(word) and 70 < len(word) < 90 and cells > 8:
        return True
    if not word.strip(".") and len(word) != 81:
        return False  # a dotted rule
    return cells >= LEAST_CELLS and cells > 0.8 * len(word)  # a hash or an address has fewer


def _field(where: str, field: str, title: str) -> Entry:
    if (other := _OTHER_EMPTIES.fullmatch(field)) and field.count(other[1]) > 8:
        field = field.replace(other[1], ".")
    return attempt(where, lambda: Puzzle(from_line(field)), title)


def read_spread(where: str, line: str) -> Entry | None:
    """A line of nothing but cells, set apart singly, by boxes or by rows."""
    text, _, title = line.partition("#")
    if not re.fullmatch(r"[0-9.\s,;|/\"]+", text) or not re.search(r"[1-9]", text):
        return None
    for separator in ",;\t":
        if len(values := text.replace('"', "").split(separator)) == 81:
            return attempt(where, lambda: Puzzle(from_values(values)), title)
    groups = re.findall(r"[0-9.]+", text)
    cells = "".join(groups)
    if len(cells) < (_LEAST_ALONE if len(groups) == 1 else LEAST_CELLS):
        return None
    if not any(all(len(group) == size for group in groups[:-1]) for size in (1, 3, 9, 27)):
        return Entry(where, None, "the cells must stand together, 81 in a row")
    return attempt(where, lambda: Puzzle(from_line(cells)), title)


class Header(NamedTuple):
    separator: str
    names: list[str]


def read_header(line: str) -> Header | None:
    for separator in ",;\t|":
        if separator in line and len(line) < 2000:
            names = [name.strip().lower() for name in _split(line, separator)]
            if sum(map(bool, names)) > 1 and not {*PUZZLE_KEYS, "cages"}.isdisjoint(names):
                return Header(separator, names)
    return None


def read_row(header: Header, number: int, line: str, lines: Lines) -> Entry | None:
    """A table's row, or nothing if the line is something else."""
    if header.separator not in line:
        return None
    fields = _split(_record(line, lines, header.separator), header.separator)
    row = dict(zip(header.names, map(str.strip, fields), strict=False))
    values = [row[key].lstrip("'=").strip('"') for key in PUZZLE_KEYS if key in row]
    cells, cages = max(values, key=len, default=""), row.get("cages", "")
    title = next((row[key] for key in TITLE_KEYS if row.get(key)), "")
    if title[:1] == "'" and re.match(r"['\s]*[-=+@]", unicodedata.normalize("NFKC", title)):
        title = title[1:]  # the guard against formulas
    where = lines.where(number)
    if cages.startswith("["):
        return attempt(where, lambda: _killer(cells, cages), title)
    if code := find_code(cells) if len(cells) != 81 or cells.strip("0123456789.") else None:
        return attempt(where, code[0], title)
    if len(cells) >= LEAST_CELLS or re.fullmatch(r"[0-9.]{6,}|[0-9.,]+[eE]\+?\d+", cells):
        spread = read_spread(where, cells) if " " in cells else None
        return spread._replace(title=title) if spread else _field(where, cells, title)
    if re.fullmatch(r"[1-9]{81}", row.get("solution") or row.get("solutions") or ""):
        return Entry(where, None, "the row has a solution but no puzzle", title)
    return None


def _killer(cells: str, cages: str) -> Puzzle:
    if not cells and cages == "[]":
        raise PuzzleError("the row has neither givens nor cages")
    return Puzzle(from_line(cells) if cells else EMPTY_GRID, read_cages(parse_json(cages)))


def _record(line: str, lines: Lines, separator: str) -> str:
    """The line, and those that a quoted field of it runs over."""
    if line.count('"') % 2 == 0 or not (line[0] == '"' or f'{separator}"' in line):
        return line
    taken = []
    for _, following in zip(range(50), lines, strict=False):
        taken.append(following)
        if _LONG_WORD.search(line) and _LONG_WORD.search(following[1]):
            break  # the next row: the quote was never closed
        if following[1].count('"') % 2:
            return " ".join([line, *(text for _, text in taken)])
    lines.put_back(*taken)
    return line


def _split(line: str, separator: str) -> list[str]:
    if '"' not in line:
        return line.split(separator)
    reader = csv.reader([line[:LINE_LIMIT]], delimiter=separator, skipinitialspace=True)
    return next(reader)
