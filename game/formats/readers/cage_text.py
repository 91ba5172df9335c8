"""Killer cages that are written as text: a cage a line, or a map of labels with their sums."""

import re
from collections import Counter
from itertools import chain, islice, pairwise

from lafortuna.game.sudoku.cages import GRID_TOTAL

from .cages import cage_node, cages_from_map
from .grids import is_rule
from .lines import Line, Lines
from .tree import Node

_NAMED_CELLS = re.compile(r"(?i)(?:cage\b[^:]{0,9}: *)?(\d\d?|\?)\W{1,4}((?:r\dc\d\W{0,3})+)")
_NUMBERS = re.compile(r"[\s(]*(?:\d\d?\b[\s,;:=+()]*+){2,19}")
_MAP_ROW = re.compile(r"(?:([0-9.]{9}) )?((?:[^\W_] ?){9}|(?:[^\W_]{1,2}(?: |$)){9})", re.ASCII)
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
    if not _NUMBERS.fullmatch(first[1]):
        return None, 0
    taken = [first, *lines.take_while(_NUMBERS.fullmatch, 8)]
    # Nine rows of nine are a grid, which a pipe's reader should not have to wait for.
    if any(len(re.findall(r"\d+", text)) != 9 for _, text in taken):
        taken += lines.take_while(_NUMBERS.fullmatch, 81)
    rows = [re.findall(r"\d+", text) for _, text in taken]
    count = sum(len(row) - 1 for row in rows)
    width = 1 if count < 120 else 2
    errors = {end: abs(sum(int(row[end]) for row in rows) - GRID_TOTAL) for end in (0, -1)}
    end = min(errors, key=errors.__getitem__)
    if abs(count / width - 81) >= 20 or errors[end] >= 100:
        lines.put_back(*taken[1:])
        return None, taken[-1][0]
    cages = []
    for row in rows:
        total = row.pop(end)
        cells = [",".join(row[at : at + width]) for at in range(0, len(row), width)]
        cages.append(cage_node(total, cells))
    fault = f"the cages hold {count / width:g} cells, 81 needed" if count != 81 * width else ""
    return Node("", cages, "cages", first[0], fault=fault), 0


def take_map(first: Line, lines: Lines) -> Node | None:
    """Nine rows that give each cell its cage's label, and the sums that follow them.

    Each row may start with that row's givens.
    """
    taken, rows = [], []
    for line in chain([first], islice(lines, 20)):
        taken.append(line)
        if row := _MAP_ROW.fullmatch(" ".join(re.findall(r"[^\s,;|\"']+", line[1]))):
            rows.append(row)
        if len(rows) == 9 or not (row or (rows and is_rule(line[1]))):
            break
    alike = (row for row in rows if row[2].count(" ") == rows[0][2].count(" "))  # unlike a title
    labels = [label for row in alike for label in _labels(row[2])]
    if not _is_map(labels):
        lines.put_back(*taken[1:])
        return None
    sums: dict[str, str] = {}
    while not sums.keys() >= set(labels) and (more := lines.take_while(_is_sums, 1)):
        sums.update(_SUM.findall(more[0][1]))
    cages = cages_from_map(labels, sums)._replace(line=first[0])
    givens = "".join(row[1] or "" for row in rows)
    return Node(children=[Node(givens, key="givens"), cages], line=first[0]) if givens else cages


def _is_map(labels: list[str]) -> bool:
    """Cages are many and small, and their cells tend to stand side by side."""
    sizes, pairs = Counter(labels).values(), sum(a == b for a, b in pairwise(labels))
    return len(labels) == 81 and len(sizes) >= 12 and max(sizes) <= 18 and pairs >= 9


def _labels(row: str) -> list[str]:
    return row.split() if row.count(" ") == 8 else list(row.replace(" ", ""))


def _is_sums(line: str) -> bool:
    return is_rule(line) or _SUM.sub("", line).strip(" ,;\t:").lower() in (
        "",
        "sums",
        "cages",
        "totals",
    )
