"""Tables with a header. Each row becomes an object, which the walker reads like any other."""

import csv
import re
import unicodedata
from collections import Counter
from contextlib import suppress
from itertools import chain, islice, repeat
from typing import NamedTuple

from lafortuna.game.formats.errors import SourceError

from .lines import Lines
from .tree import Node, meanings

# The headers of the big public data sets, whose rows may be plain lines, and the puzzle's column.
_PLAIN_COLUMNS = {
    "quizzes,solutions": 0,
    "puzzle,solution": 0,
    "id,puzzle,solution,clues,difficulty": 1,
}
_NO_RECORD = re.compile(r"^\s*[#<]|[\[{(]\s*(?:[\[{\"']|\d,)")
_PUZZLE = re.compile(r"[0-9.]{40}")
_FORMULA = re.compile(r"'['\s]*[-=+@]")


class Header(NamedTuple):
    separator: str
    names: tuple[str, ...]
    plain_column: int | None = None
    grids: frozenset[str] = frozenset()  # the stems of names that come 81 times, as in c0 to c80


def read_header(line: str) -> Header | None:
    for separator in ",;\t|" if len(line) < 4000 and not _PUZZLE.search(line) else "":
        names = tuple(name.strip().lower() for name in _split(line, separator))
        if len(names) > 80 and len(set(names)) == len(names):
            stems = Counter(map(_stem, filter(None, names)))
            if grids := frozenset(stem for stem, count in stems.items() if count == 81):
                return Header(separator, names, None, grids)
        words = [name for name in names if name.count(" ") < 2 and not re.search(r"[=(\[]", name)]
        known = {meaning for word in words for meaning in meanings(word)}
        other = len(words) == len(names) and known & {"cages", "solution", "kind"}
        if sum(map(bool, names)) > 1 and ("puzzle" in known or other):
            return Header(separator, names, _PLAIN_COLUMNS.get(line))
    return None


def read_record(header: Header, number: int, line: str, lines: Lines) -> Node | None:
    if header.separator not in line or _NO_RECORD.search(re.sub(r'"[^"]*"', '"', line)):
        return None
    fields = _split(_whole_row(line, lines, header.separator), header.separator)
    items, grids = [], {stem: list[Node]() for stem in header.grids}
    for name, text in zip(chain(header.names, repeat("")), map(str.strip, fields), strict=False):
        if grids and name and _stem(name) in grids:
            grids[_stem(name)].append(Node(text))
            continue
        if text[:1] == "'" and _FORMULA.match(unicodedata.normalize("NFKC", text)):
            text = text[1:]  # it was put there to keep a spreadsheet from running the text
        items.append(Node(text, None, name or "?"))
    if len(grids) > 1 and {cell.text for cell in chain(*grids.values())} == {"0", "1"}:
        raise SourceError(f"{lines.where(number)}: this is a table of 0 and 1, not of puzzles")
    items += [Node("", cells, stem or "?") for stem, cells in sorted(grids.items())]
    return Node(children=items, line=number)


def _stem(name: str) -> str:
    return re.sub(r"\d", "", name)


def _whole_row(line: str, lines: Lines, separator: str) -> str:
    """The line, with the following ones if a quoted field runs over them."""
    if line.count('"') % 2 == 0 or not (line[0] == '"' or f'{separator}"' in line):
        return line
    taken = []
    for following in islice(lines, 50):
        taken.append(following)
        if _PUZZLE.search(line) and _PUZZLE.search(following[1]):
            break  # this is the next row, so the quote was never closed
        if following[1].count('"') % 2:
            return "\n".join([line, *(text for _, text in taken)])
    lines.put_back(*taken)
    return line


def _split(line: str, separator: str) -> list[str]:
    if '"' in line:
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return line.split(separator)
