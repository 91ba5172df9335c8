"""Drawing the grid."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.cages import Cage
from lafortuna.game.sudoku.grid import mask_of
from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.graphics.colours import Colour, blend
from lafortuna.game.ui.graphics.themes import Theme

from .cages import CageCell, cage_cells, cage_tints, draw_dashes, draw_sum, shaded
from .colouring import draw_cell_colour
from .notes import Notes, draw_notes, highlight_note
from .outlines import edges, neighbours


@dataclass(frozen=True)
class GridLayout:
    """Cells are a pixel apart, and boxes two, so 25-pixel cells make a grid of 239."""

    area: Box
    cell_size: int

    @cached_property
    def box(self) -> Box:
        side = 9 * self.cell_size + 14
        return self.area.centred(side, side)

    @property
    def cells(self) -> list[Box]:
        return _cells(self.box, self.cell_size)

    @property
    def targets(self) -> list[Box]:
        """The cells, widened over the lines between them, for the pointer."""
        return _cells(self.box, self.cell_size, 1)

    def cells_along(self, start: tuple[int, int], end: tuple[int, int]) -> list[int]:
        """The cells that a stroke crosses. One that only clips a corner is left out."""
        across, down = end[0] - start[0], end[1] - start[1]
        length, corner = max(abs(across), abs(down), 1), 0.7 * self.cell_size
        cells = []
        for step in range(length + 1):
            x, y = start[0] + across * step // length, start[1] + down * step // length
            if (cell := self.cell_at(x, y)) is not None:
                middle = self.cells[cell].middle
                if start == end or abs(x - middle[0]) + abs(y - middle[1]) <= corner:
                    cells.append(cell)
        return cells

    def cell_at(self, x: int, y: int) -> int | None:
        """The cell under a pixel. A grid line counts as part of the cell after it."""
        if not self.box.holds(x, y):
            return None
        cells = self.cells
        column = sum(box.right <= x for box in cells[:8])
        return 9 * sum(box.bottom <= y for box in cells[:72:9]) + column


@lru_cache(maxsize=8)
def _cells(grid: Box, size: int, margin: int = 0) -> list[Box]:
    offsets = [2 + index * (size + 1) + index // 3 for index in range(9)]
    return [
        Box(grid.x + x, grid.y + y, size, size).inset(-margin) for y in offsets for x in offsets
    ]


@dataclass(frozen=True)
class Marks:
    """What is shown on a board besides its digits."""

    cursor: int | None = None
    clashes: frozenset[int] = frozenset()
    peers: frozenset[int] = frozenset()
    digit: int = 0  # This digit stands out wherever it is.
    cells: frozenset[int] = frozenset()  # These cells stand out as well.
    impossible: frozenset[Cage] = frozenset()
    selection: frozenset[int] = frozenset()
    wrong: frozenset[int] = frozenset()  # These cells differ from the solution.
    candidates: tuple[int, ...] | None = None  # A note that is not among them is struck out.
    fills: tuple[Colour, ...] = ()  # If given, these replace all the other tints, a cell each.


class _Content(NamedTuple):
    """What is drawn on a cell's background. The cursor does not change it, so it is cached."""

    killer: bool
    cage: CageCell | None
    impossible: bool
    colour: int
    digit: int
    given: bool
    clash: bool
    wrong: bool
    notes: Notes | None


# All that decides a cell's pixels: its background, its highlighted digit or note, and its content.
_Look = tuple[Colour, int, _Content]


def draw_grid(canvas: Canvas, theme: Theme, layout: GridLayout, board: Board, marks: Marks) -> None:
    boxes = layout.cells
    # The largest grid is a pixel short of the screen, and a stray line would show.
    area = layout.area if layout.box.width == layout.area.width - 1 else layout.box
    canvas.cells(
        (_theme_key(theme), layout.cell_size),
        area,
        partial(_draw_lines, canvas, theme, layout, area),
        dict(zip(boxes, _looks(theme, board, marks), strict=True)),
        partial(_draw_cell, canvas, theme, _theme_key(theme)),
    )
    for cell in marks.selection:
        for edge in edges(boxes[cell], neighbours(cell, marks.selection), -1, reach=2):
            canvas.fill(edge, theme.cursor)
    if marks.cursor is not None:
        canvas.focus = boxes[marks.cursor].inset(-2)
        # In a large cell it covers no more than the first pixel, which notes leave free.
        width = 2 if layout.cell_size < 20 or board.puzzle.killer else 3
        reach = 2 if layout.cell_size < 12 or layout.cell_size >= 20 or board.puzzle.killer else 1
        canvas.outline(boxes[marks.cursor].inset(-reach), theme.cursor, width)


def _draw_lines(canvas: Canvas, theme: Theme, layout: GridLayout, area: Box) -> None:
    canvas.fill(area, theme.frame)
    span = 3 * layout.cell_size + 2
    for corner in (0, 3, 6, 27, 30, 33, 54, 57, 60):
        canvas.fill(layout.cells[corner]._replace(width=span, height=span), theme.line)


def digit_place(cell: Box, killer: bool) -> Box:
    """A Killer's digit keeps clear of the sum in the corner, and of the cage's outline."""
    return Box(cell.x + 5, cell.y + 4, cell.width - 5, cell.height - 5) if killer else cell


def draw_digit(canvas: Canvas, box: Box, digit: int, colour: Colour, given: bool) -> None:
    # Its height has the same parity as the box's, so that it stands exactly in the middle.
    canvas.digit(digit, box, box.height - 2 * round(box.height * 0.2), colour, bold=given)


@lru_cache(maxsize=16)
def _theme_key(theme: Theme) -> str:
    """A string keeps its hash, which a theme would work out again for every cell."""
    return repr(theme)


@lru_cache(maxsize=16)
def _selection_fill(theme: Theme) -> Colour:
    return blend(theme.paper, theme.cursor, 0.3)


def _looks(theme: Theme, board: Board, marks: Marks) -> Iterator[_Look]:
    tints = cage_tints(theme, board.puzzle)
    shades = {tint: shaded(theme, tint) for tint in set(tints.values())}
    contents = _contents(board, marks.clashes, marks.wrong, marks.impossible, marks.candidates)
    picked, picked_mask = marks.digit, mask_of(marks.digit)
    for cell, content in enumerate(contents):
        tint, notes = tints.get(cell), content.notes
        if marks.fills:
            fill = marks.fills[cell]
        elif cell in marks.selection:
            fill = _selection_fill(theme)
        elif content.clash or content.wrong or content.impossible:
            fill = theme.clash_fill
        elif cell in marks.cells:
            fill = theme.match_fill
        elif cell in marks.peers:
            fill = shades[tint] if tint else theme.peer_fill
        else:
            fill = tint or theme.paper
        has_picked = notes.digits & picked_mask if notes else content.digit == picked
        yield fill, picked if has_picked else 0, content


@lru_cache(maxsize=4)
def _contents(
    board: Board,
    clashes: frozenset[int],
    wrong: frozenset[int],
    impossible_sums: frozenset[Cage],
    candidates: tuple[int, ...] | None,
) -> list[_Content]:
    puzzle, killer = board.puzzle, board.puzzle.killer
    cages, contents = cage_cells(puzzle), []
    impossible = {cell for cage in impossible_sums for cell in cage.cells}
    note_colours: dict[int, tuple[tuple[int, int], ...]] = {}
    for cell, digit, colour in sorted(board.colourings):
        if board.notes[cell] & mask_of(digit):
            note_colours[cell] = (*note_colours.get(cell, ()), (digit, colour))
    colour_of, givens = board.colour_of, puzzle.givens
    for cell, (digit, mask) in enumerate(zip(board.cells, board.notes, strict=True)):
        notes = None
        if mask and not digit:
            struck = mask & ~candidates[cell] if candidates else 0
            notes = Notes(mask, struck, note_colours.get(cell, ()))
        colour, given = colour_of.get((cell, 0), 0), givens[cell] != 0
        cage, faults = (cages.get(cell), cell in impossible), (cell in clashes, cell in wrong)
        contents.append(_Content(killer, *cage, colour, digit, given, *faults, notes))
    return contents


def _draw_cell(canvas: Canvas, theme: Theme, theme_key: str, box: Box, look: _Look) -> None:
    fill, highlighted, content = look
    canvas.fill(box, fill)
    if highlighted and not (content.notes or content.cage or content.clash or content.wrong):
        # Less than the whole cell changes colour, which is quicker to send to a real board.
        margin = box.width // 8
        canvas.fill(box.inset(margin + (margin > 1), margin), theme.match_fill, margin + 1)
    canvas.sprite((theme_key, content), box, partial(_draw_content, canvas, theme, box, content))
    if not highlighted:
        return
    if notes := content.notes:
        if highlighted not in dict(notes.colours):
            style = content.killer, notes.impossible & mask_of(highlighted) != 0
            draw = partial(highlight_note, canvas, theme, box, highlighted, *style)
            canvas.sprite((theme_key, highlighted, style), box, draw)
    elif content.cage:  # A fill would hide the cage's tint.
        canvas.outline(digit_place(box, killer=True).inset(2, 1), theme.entry, 1, 2)


def _draw_content(canvas: Canvas, theme: Theme, box: Box, content: _Content) -> None:
    if content.colour:
        draw_cell_colour(canvas, theme, box, content.colour)
    if content.cage:
        crowding = content.notes.digits if content.notes and 21 <= box.width < 24 else 0
        draw_dashes(canvas, box, content.cage, theme.muted, crowding)
        if content.cage.total:
            inks = (theme.paper, theme.clash) if content.impossible else (theme.cage_sum, None)
            draw_sum(canvas, box, content.cage, *inks)
    if content.notes:
        draw_notes(canvas, theme, box, content.notes, content.killer)
    if content.digit:
        faulty = content.clash or content.wrong
        ink = theme.given if content.given else theme.clash if faulty else theme.entry
        place = digit_place(box, content.killer)
        draw_digit(canvas, place, content.digit, ink, content.given)
        if content.wrong:
            stroke = place.inset(place.width // 5)
            canvas.line((stroke.x, stroke.bottom - 1), (stroke.right - 1, stroke.y), theme.clash)
    if content.clash:
        side, right = max(2, box.width // 3), box.right - 1
        canvas.polygon([(right - side, box.y), (right, box.y), (right, box.y + side)], theme.clash)
