"""Killer cages that are written as text: a cage a line, or a map of labels with their sums."""

import re
from collections import Counter
from itertools import chain, islice, pairwise, product

from lafortuna.game.sudoku.cages import GRID_TOTAL

from .cages import cage_node, cages_from_map
from .grids import is_rule
from .lines import Line, Lines
from .tree import Node

_NAMED_CELLS = re.compile(r"(?i)(?:cage\b[^:]{0,9}: *)?(\d\d?|\?)\W{1,4}((?:r\dc\d\W{0,3})+)")
_NUMBERS = re.compile(r"[\s(]*(?:\d\d?\b(?:\.(?=\d)|[\s,;:=+()]*+)){2,20}")
_MAP_ROW = re.compile(r"(?:([0-9.]{9}) )?((?:[^\W_] ?){9}|(?:[^\W_]{1,2}(?: |$)){9})", re.ASCII)
_SUM = re.compile(r"\b([A-Za-z0-9]{1,2})\s*[=:, \t]\s*(\d\d?)\b")


def cage_on_line(number: int, line: str) -> Node | None:
    """A cage whose cells are named, such as "10: r1c1 r1c2". A sum of "?" is not stated."""
    if not (match := _NAMED_CELLS.fullmatch(line)):
        return None
    return Node(children=[Node(match[1].replace("?", "0")), Node(match[2])], line=number)


def take_number_lines(first: Line, lines: Lines) -> tuple[Node | None, int]:
    """Lines of bare numbers as a list of cages, if they are one, and the last line looked at.

    Only the whole list tells what its numbers mean. The sums total 405, and there are 81 cells,
    each either a number or a row and a column.
    """
    if not _NUMBERS.fullmatch(first[1]):
        return None, 0
    taken = [first, *lines.take_while(_NUMBERS.fullmatch, 8)]
    # Nine rows of nine are a grid, which a pipe's reader should not have to wait for.
    if any(len(re.findall(r"\d+", text)) != 9 for _, text in taken):
        taken += lines.take_while(_NUMBERS.fullmatch, 2 * 81)
    rows = [re.findall(r"\d+", text) for _, text in taken]
    if cages := _counted(list(chain(*rows))) or _one_a_line(rows):
        return cages._replace(line=first[0]), 0
    lines.put_back(*taken[1:])
    return None, taken[-1][0]


def _counted(numbers: list[str]) -> Node | None:
    """Each cage starts with its size and its sum, in either order. A heading may come first."""
    for start, size_at, width in product((0, 2), (0, 1), (2, 1)) if len(numbers) > 81 else ():
        at, cages, count = start, [], 0
        while at + 2 < len(numbers):
            size, total = int(numbers[at + size_at]), numbers[at + 1 - size_at]
            cages.append(_cage(total, numbers[at + 2 : at + 2 + size * width], width))
            at, count = at + 2 + size * width, count + size
        if at == len(numbers) and count == 81 and _total(cages) == GRID_TOTAL:
            return Node("", cages, "cages")
    return None


def _one_a_line(rows: list[list[str]]) -> Node | None:
    """The sums come first or last. A list that nearly fits is returned too, to be reported."""
    count = sum(len(row) - 1 for row in rows)
    width = 1 if count < 120 else 2
    if abs(count / width - 81) >= 20:
        return None
    first = [_cage(row[0], row[1:], width) for row in rows]
    last = [_cage(row[-1], row[:-1], width) for row in rows]
    cages = min(first, last, key=lambda cages: abs(_total(cages) - GRID_TOTAL))
    fault = f"the cages hold {count / width:g} cells, 81 needed" if count != 81 * width else ""
    return Node("", cages, "cages", fault=fault) if abs(_total(cages) - GRID_TOTAL) < 100 else None


def _cage(total: str, numbers: list[str], width: int) -> Node:
    starts = range(0, len(numbers), width)
    return cage_node(total, (",".join(numbers[at : at + width]) for at in starts))


def _total(cages: list[Node]) -> int:
    return sum(int(cage.items[0].text) for cage in cages)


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
