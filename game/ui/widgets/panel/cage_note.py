"""The part of the panel that tells of the cursor's cage, or of the selection's sum."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.cages import Cage
from lafortuna.game.sudoku.grid import digits_in
from lafortuna.game.sudoku.sums import sums_of
from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.graphics.themes import Theme
from lafortuna.game.ui.widgets.pages import counted


class Combination(NamedTuple):
    mask: int  # This has all of its digits.
    text: str  # This has only those that are still to be placed.
    crossed: bool


class CageNote(NamedTuple):
    heading: str
    combinations: tuple[Combination, ...] = ()
    detail: str = ""
    fault: bool = False
    chosen: int | None = None  # This is an index into the combinations.
    on_click: Callable[[int], object] | None = None  # It is given a combination's mask.


def listed_combinations(board: Board, cage: Cage | None) -> list[int]:
    unfinished = cage and cage.total and not all(board.cells[cell] for cell in cage.cells)
    return board.open_combinations(cage) if cage and unfinished else []


def cage_note(board: Board, cell: int, *, faults: bool) -> CageNote:
    cage = board.puzzle.cage_of.get(cell)
    if cage is None:
        return CageNote("No cage")
    digits = [board.cells[each] for each in cage.cells]
    heading = f"{cage.total} in {len(digits)}" if cage.total else "No sum"
    if faults and (digit := board.repeat_in(cage)):
        return CageNote(heading, detail=f"{digit} repeats in the cage", fault=True)
    if faults and cage in board.impossible_sums:
        return CageNote(heading, detail="Impossible sum", fault=True)
    if any(digits) and not all(digits) and cage.total > sum(digits):
        heading = f"{cage.total - sum(digits)} left in {digits.count(0)}"
    placed = board.placed_in(cage)
    combinations = (
        Combination(mask, _text(mask & ~placed), (cage.cells[0], mask) in board.crossed_out)
        for mask in listed_combinations(board, cage)
    )
    return CageNote(heading, tuple(combinations))


def selection_note(board: Board, cells: frozenset[int]) -> CageNote:
    known, unknown, total, outies = sums_of(board, cells)
    if total is None or not unknown:
        rest = f" + {len(unknown)} unknown" * bool(unknown)
        return CageNote(
            f"{len(cells)} cells", detail=f"Sum {known}{rest}" if known else "Sum unknown"
        )
    parts = [
        (unknown, "innie", total - known),
        *([(outies[0], "outie", outies[1])] if outies else []),
    ]
    lines = (f"{counted(len(part), name)}: {amount}" for part, name, amount in parts if part)
    return CageNote(f"Sum {total}", detail="\n".join(lines))


def draw_cage_note(canvas: Canvas, theme: Theme, note: CageNote, box: Box) -> None:
    canvas.fill(box, theme.clash_fill if note.fault else theme.paper, 3)
    heading, rest = box.split_left(64) if canvas.portrait else box.split_top(14)
    canvas.text(note.heading, heading, 15, theme.text)
    detail = note.detail.replace("\n", ", ") if canvas.portrait else note.detail
    canvas.paragraph(detail, rest, 16, theme.clash if note.fault else theme.entry)
    if not note.combinations:
        return
    count, length = len(note.combinations), len(note.combinations[0].text)
    columns, rows = rest.width // (6 * length + 5), rest.height // 12
    tiny = count > columns * rows
    if tiny:
        columns, rows = rest.width // (4 * length + 4), rest.height // 8
    tiles = rest.tiles(min(columns, count), rows)
    for index, (way, tile) in enumerate(zip(note.combinations, tiles, strict=False)):
        ink = theme.muted if way.crossed else theme.entry
        if index == note.chosen:
            ink = theme.paper
            canvas.fill(tile, theme.muted if way.crossed else theme.entry, 2)
        face = tile.centred((4 if tiny else 6) * length - 1, 5)
        if tiny:
            canvas.tiny_number(int(way.text), face.x, face.y, ink)
        else:
            canvas.text(way.text, tile, 15, ink)
        if way.crossed:
            stroke = ink if index == note.chosen else theme.clash
            canvas.fill(face.centred(face.width + 4, 1), stroke)
        if note.on_click:
            canvas.hotspot(tile, partial(note.on_click, way.mask))


@lru_cache(maxsize=512)
def _text(mask: int) -> str:
    return "".join(map(str, digits_in(mask)))
