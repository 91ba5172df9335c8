"""Cells in braces or brackets: a C initialiser, or JSON arrays. Any number of boards stream."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lafortuna.game.formats.entry import Entry
from lafortuna.game.formats.source import Lines
from lafortuna.game.sudoku.puzzle import Puzzle

from .cells import LEAST_CELLS, attempt, from_line, from_rows, from_values

_TOKEN = re.compile(r"""//.*|/\*.*?(?:\*/|$)|^\s*\#.*|"[^"]*"?|'[^']?'|[\[\]{}]|[^\s,;/"\[\]{}]+""")
_LONGEST_REST = 2000  # of a line, to be looked at again: more would take quadratic time


@dataclass
class _Group:
    number: int
    title: str
    values: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)


def read_arrays(lines: Lines, title: str) -> Iterator[Entry]:
    """From the opening bracket on the next line to the one that closes it."""
    groups: list[_Group] = []
    size = 0  # of what has been kept since the last puzzle
    for number, match in _tokens(lines):
        token = match[0]
        if token.startswith(("//", "/*")):
            title = token[2:].removesuffix("*/") if token[1] == "*" else token[2:]
            if groups and groups[-1].number == number and not groups[-1].rows:
                groups[-1].title, title = title, ""
        elif token in ("[", "{"):
            groups.append(_Group(number, title))
            title = ""
            lines.check(number, depth=len(groups))
        elif not groups:
            return
        elif token in ("]", "}"):
            group = groups.pop()
            if entry := _entry(group, lines):
                size, title = 0, ""
                yield entry
            elif groups and group.values:
                groups[-1].rows.append(group.values)
            if not groups:
                if len(match.string) - match.end() < _LONGEST_REST:
                    lines.put_back((number, match.string[match.end() :].lstrip(" ,;)")))
                return
        elif token[0] == '"' and len(token) > LEAST_CELLS:
            size = 0
            yield _string(lines.where(number), token.strip('"'), title)
            title = ""
        else:
            groups[-1].values.append(token.strip("\"'"))
        size += len(token) + 7  # keeping a token costs far more than its text
        lines.check(number, size=size)
    if groups:
        yield Entry(lines.where(groups[-1].number), None, "a bracket opened here is never closed")


def _tokens(lines: Lines) -> Iterator[tuple[int, re.Match[str]]]:
    in_comment = False
    for number, line in lines:
        if in_comment:
            if "*/" not in line:
                continue
            line, in_comment = line.partition("*/")[2], False
        for match in _TOKEN.finditer(line):
            token = match[0]
            in_comment = token.startswith("/*") and not token[2:].endswith("*/")
            if not token.lstrip().startswith("#"):
                yield number, match


def _string(where: str, text: str, title: str) -> Entry:
    return attempt(where, lambda: Puzzle(from_line(text)), title)


def _entry(group: _Group, lines: Lines) -> Entry | None:
    """Nothing for a row, or for a small array that is no puzzle."""
    where, values = lines.where(group.number), group.values
    rows = group.rows or [list(value) for value in values if re.fullmatch(r"[0-9.]{8,10}", value)]
    if sum(map(len, rows)) >= LEAST_CELLS or len(rows) == 9 or (group.rows and _square(rows)):
        return attempt(where, lambda: Puzzle(from_rows(rows)), group.title)
    if len(values) >= LEAST_CELLS:
        return attempt(where, lambda: Puzzle(from_values(values)), group.title)
    return None


def _square(rows: list[list[str]]) -> bool:
    return len(rows) in (4, 6) and all(len(row) == len(rows) for row in rows)
