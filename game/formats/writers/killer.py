"""The forms in which other programs keep Killers."""

import json
import re
import string
from collections.abc import Iterable

from lafortuna.game.sudoku.cages import UNSTATED, Cage
from lafortuna.game.sudoku.grid import CELLS, COLUMNS, ROWS, cell_name
from lafortuna.game.sudoku.puzzle import Puzzle, cage_name

from .item import Item, UnfitError, title_line

_SIDES = {(0, -1): "<", (0, 1): ">", (-1, 0): "^", (1, 0): "v"}
_CORNERS = {(-1, -1): "`", (-1, 1): "'", (1, -1): ",", (1, 1): "."}
_SHORT_SUMS = string.digits + string.ascii_uppercase + "abcdefghij"
_SOLO_RUNS = "_" + string.ascii_lowercase
_SOLO_EDGES = [(unit[i], unit[i + 1]) for unit in ROWS + COLUMNS for i in range(8)]
_MOST_OPEN_EDGES = 24  # past this, Solo's versions disagree on what the letters mean


def solo(item: Item) -> str:
    puzzle = item.puzzle
    if not puzzle.killer:
        return f"{title_line(item)}3x3:{_run_lengths(puzzle.givens)}\n"
    _need_sums(puzzle)
    if loose := [cell for cell in CELLS if cell not in puzzle.cage_of]:
        raise UnfitError(f"a cell outside every cage ({cell_name(loose[0])})")
    sums = [0] * 81
    for cage in puzzle.cages:
        if len(cage.cells) == 1:  # Solo would reject the ID
            raise UnfitError(f"a cage of one cell ({cage_name(cage)})")
        _pointers(cage, _SIDES)  # walls can only enclose cells that join
        sums[cage.cells[0]] = cage.total
    parts = _run_lengths(puzzle.givens), _walls(puzzle), _run_lengths(sums)
    return f"{title_line(item)}3x3k:{','.join(parts)}\n"


def sumocue(item: Item) -> str:
    _need_cages_alone(item.puzzle)
    _need_sums(item.puzzle)
    numbers = [0] * 81
    for label, cage in enumerate(item.puzzle.cages):
        for cell in cage.cells:
            numbers[cell] = cage.total * 256 + label
    return f"{title_line(item)}3x3::k:{':'.join(map(str, numbers))}:\n"


def short(item: Item) -> str:
    _need_cages_alone(item.puzzle)
    marks = dict.fromkeys(CELLS, _SHORT_SUMS[UNSTATED])
    for cage in item.puzzle.cages:
        marks |= _pointers(cage, _SIDES | _CORNERS) | {cage.cells[0]: _SHORT_SUMS[cage.total]}
    text = "".join(marks.values())
    if not set(text) & set("<>^v"):
        raise UnfitError("cages with no two cells side by side: it would read as a classic puzzle")
    return f"{title_line(item)}{text}\n"


def fpuzzles(item: Item) -> str:
    givens = item.puzzle.givens
    record: dict[str, object] = {"size": 9}
    if item.title:
        record["title"] = item.title
    record["grid"] = [
        [{"value": givens[cell], "given": True} if givens[cell] else {} for cell in row]
        for row in ROWS
    ]
    if item.puzzle.killer:
        record["killercage"] = [
            {"cells": [cell_name(cell).upper() for cell in cage.cells]}
            | ({} if cage.total == UNSTATED else {"value": str(cage.total)})
            for cage in item.puzzle.cages
        ]
    return json.dumps(record, separators=(",", ":")) + "\n"


def _need_cages_alone(puzzle: Puzzle) -> None:
    if any(puzzle.givens):
        raise UnfitError("givens")
    if not puzzle.killer:
        raise UnfitError("a puzzle without cages")


def _need_sums(puzzle: Puzzle) -> None:
    for cage in puzzle.cages:
        if cage.total == UNSTATED:
            raise UnfitError(f"a cage without a sum ({cage_name(cage)})")


def _pointers(cage: Cage, steps: dict[tuple[int, int], str]) -> dict[int, str]:
    """For each cell but the first, a step towards the first. Earlier steps are preferred."""
    pointers = {cage.cells[0]: ""}
    while len(pointers) < len(cage.cells):
        joins = (
            (cell, mark)
            for (down, right), mark in steps.items()
            for cell in cage.cells
            if cell not in pointers
            and 0 <= cell % 9 + right < 9
            and cell + 9 * down + right in pointers
        )
        if not (join := next(joins, None)):
            raise UnfitError(f"a scattered cage ({cage_name(cage)})")
        pointers[join[0]] = join[1]
    return pointers


def _walls(puzzle: Puzzle) -> str:
    cage_of = puzzle.cage_of
    walk = "".join(" " if cage_of[one] is cage_of[other] else "|" for one, other in _SOLO_EDGES)
    runs = [len(run) for run in walk.split("|")]
    if max(runs) > _MOST_OPEN_EDGES:
        raise UnfitError("cages that fill three rows or columns running")
    return "".join(_SOLO_RUNS[run] for run in runs)


def _run_lengths(numbers: Iterable[int]) -> str:
    text = "".join(f"{number}_" if number else "." for number in numbers)
    text = re.sub(r"_(?![0-9])", "", text)
    return re.sub(r"\.{1,26}", lambda run: _SOLO_RUNS[len(run[0])], text)
