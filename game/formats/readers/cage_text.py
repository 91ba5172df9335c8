"""Killer cages that are written as text: a cage a line, or a map of labels with their sums."""

import re
from itertools import chain, islice, pairwise

from lafortuna.game.sudoku.cages import GRID_TOTAL

from .lines import Line, Lines
from .tree import Node

_NAMED_CELLS = re.compile(r"(?i)(?:cage\b[^:]{0,9}: *)?(\d\d?|\?)\W{1,4}((?:r\dc\d\W{0,3})+)")
_NUMBERS = re.compile(r"[\s(]*(?:\d\d?\b[\s,;:=+()]*+){2,19}")
_MAP_ROW = re.compile(r"[A-Za-z0-9]{9}|(?:[A-Za-z0-9]{1,2}(?:[ ,\t]+|$)){9}")
_SUM = re.compile(r"\b([A-Za-z0-9]{1,2})\s*[=:, \t]\s*(\d\d?)\b")


def cage_on_line(number: int, line: str) -> Node | None:
    """A cage whose cells are named, such as "10: r1c1 r1c2". A sum of "?" is not stated."""
    if not (match := _NAMED_CELLS.fullmatch(line)):
        return None
    return Node(children=[Node(match[1].replace("?", "0")), Node(match[2])], line=number)


def take_number_lines(first: Line, lines: Lines) -> tuple[Node | None, int]:
    """Lines of bare numbers as a list of cages, if they are one, and the last line looked at.

    Only the whole list tells what its numbers mean. The sums, first or last in their lines, total
    405. The rest are 81 cells, or twice as many rows and columns. A list that is only close to this
    is returned too, so that its damage is reported.
    """
    taken, rows = [], list[list[str]]()
    for line in chain([first], islice(lines, 90)):
        taken.append(line)
        if not _NUMBERS.fullmatch(line[1]):
            break
        rows.append(re.findall(r"\d+", line[1]))
        if len(rows) == 9 and all(len(row) == 9 for row in rows):
            break  # a grid, which a pipe's reader should not have to wait for
    count = sum(len(row) - 1 for row in rows)
    width = 1 if count < 120 else 2
    errors = {end: abs(sum(int(row[end]) for row in rows) - GRID_TOTAL) for end in (0, -1)}
    end = min(errors, key=errors.__getitem__)
    fits = abs(count / width - 81) < 20 and errors[end] < 100
    lines.put_back(*taken[len(rows) if fits else 1 :])
    if not fits:
        return None, first[0] + len(rows) - 1
    cages = []
    for row in rows:
        total = row.pop(end)
        cells = [Node(",".join(row[at : at + width])) for at in range(0, len(row), width)]
        cages.append(Node(children=[Node(total), Node(children=cells)]))
    fault = f"the cages hold {count / width:g} cells, 81 needed" if count != 81 * width else ""
    return Node("", cages, "cages", first[0], fault=fault), 0


def take_map(first: str, lines: Lines) -> tuple[list[str], dict[str, int]] | None:
    """Nine rows that give each cell its cage's label, and the sums that follow them."""
    labels: list[str] = []
    taken, row = [], first
    while _MAP_ROW.fullmatch(row):
        labels += re.split(r"[ ,\t]+", row)[:9] if len(row) > 9 else row
        if len(labels) == 81 or "0" in labels[4:] or not (line := next(lines, None)):
            break
        taken.append(line)
        row = line[1].strip()
    if len(labels) != 81 or len(set(labels)) < 12 or sum(a == b for a, b in pairwise(labels)) < 9:
        lines.put_back(*taken)
        return None
    sums: dict[str, int] = {}
    for line in lines:
        found = _SUM.findall(line[1])
        if _SUM.sub("", line[1]).strip(" ,;\t:").lower() not in ("", "sums", "cages", "totals"):
            lines.put_back(line)
            break
        sums |= {label: int(total) for label, total in found}
        if sums.keys() >= set(labels):
            break
    return labels, sums
