"""Drawing the grid."""

from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

from lafortuna.game.sudoku.board import NO_NOTES, Board
from lafortuna.game.sudoku.cages import Cage
from lafortuna.game.sudoku.grid import CELLS, mask_of
from lafortuna.game.sudoku.puzzle import Puzzle
from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas, Layers, Sprite
from lafortuna.game.ui.graphics.colours import Colour, blend
from lafortuna.game.ui.graphics.themes import Theme

from .cages import cage_cells, cage_tints, shaded
from .cell import CellSprites, cell_sprites
from .notes import NoteColours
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
    def fills_area(self) -> bool:
        """The largest grid is a pixel short of its area, which would show as a stray line."""
        return self.box.width == self.area.width - 1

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


def draw_grid(canvas: Canvas, theme: Theme, layout: GridLayout, board: Board, marks: Marks) -> None:
    boxes = layout.cells
    area = layout.area if layout.fills_area else layout.box
    sprites = cell_sprites(theme, layout.cell_size, board.puzzle.killer, canvas.density)
    canvas.cells(
        (theme, layout.cell_size),
        area,
        partial(_draw_lines, canvas, theme, layout, area),
        boxes,
        _layers(sprites, board, marks),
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
        canvas.fill_ground(layout.cells[corner]._replace(width=span, height=span), theme.line)


def _layers(sprites: CellSprites, board: Board, marks: Marks) -> list[Layers]:
    backdrops, contents = _contents(
        sprites, board, marks.clashes, marks.wrong, marks.impossible, marks.candidates
    )
    below, above = _highlights(sprites, board, marks)
    grounds = _grounds(sprites, board.puzzle, marks)
    return list(zip(grounds, below, backdrops, contents, above, strict=True))


def _grounds(sprites: CellSprites, puzzle: Puzzle, marks: Marks) -> list[Sprite]:
    if marks.fills:
        return list(map(sprites.ground, marks.fills))
    theme, (plain, crossed) = sprites.theme, _plain_and_crossed(sprites, puzzle)
    grounds = list(plain)
    for cell in marks.peers:
        grounds[cell] = crossed[cell]
    # Each of these covers those before it.
    for cells, colour in (
        (marks.cells, theme.match_fill),
        (marks.clashes | marks.wrong | _cells_of(marks.impossible), theme.clash_fill),
        (marks.selection, _selection_fill(theme)),
    ):
        for cell in cells:
            grounds[cell] = sprites.ground(colour)
    return grounds


@lru_cache(maxsize=4)
def _plain_and_crossed(sprites: CellSprites, puzzle: Puzzle) -> tuple[list[Sprite], list[Sprite]]:
    """Each cell's ground, without the cursor's cross-hair and under it."""
    theme = sprites.theme
    tints = list(map(cage_tints(theme, puzzle).get, CELLS))
    return (
        [sprites.ground(tint or theme.paper) for tint in tints],
        [sprites.ground(shaded(theme, tint) if tint else theme.peer_fill) for tint in tints],
    )


@lru_cache(maxsize=16)
def _selection_fill(theme: Theme) -> Colour:
    return blend(theme.paper, theme.cursor, 0.3)


def _cells_of(cages: frozenset[Cage]) -> set[int]:
    return {cell for cage in cages for cell in cage.cells}


def _highlights(
    sprites: CellSprites, board: Board, marks: Marks
) -> tuple[list[Sprite | None], list[Sprite | None]]:
    """What makes the marked digit stand out, below each cell's content and above it."""
    below: list[Sprite | None] = [None] * len(CELLS)
    above, digit, mask = list(below), marks.digit, mask_of(marks.digit)
    for cell in CELLS if digit else ():
        if board.cells[cell] == digit:
            if cell in board.puzzle.cage_of:
                above[cell] = sprites.around_digit
            elif cell not in marks.clashes and cell not in marks.wrong:
                below[cell] = sprites.behind_digit
        elif board.notes[cell] & mask and not (
            board.cells[cell] or (cell, digit) in board.colour_of
        ):
            impossible = marks.candidates is not None and not marks.candidates[cell] & mask
            above[cell] = sprites.highlighted_note(digit, impossible)
    return below, above


@lru_cache(maxsize=4)
def _contents(
    sprites: CellSprites,
    board: Board,
    clashes: frozenset[int],
    wrong: frozenset[int],
    impossible_sums: frozenset[Cage],
    candidates: tuple[int, ...] | None,
) -> tuple[list[Sprite | None], list[Sprite]]:
    """All that the cursor does not change: each cell's backdrop, and its digit or notes."""
    notes = [0 if digit else mask for digit, mask in zip(board.cells, board.notes, strict=True)]
    colours = [0] * len(CELLS)
    note_colours: list[NoteColours] = [()] * len(CELLS)
    for cell, digit, colour in sorted(board.colourings):
        if not digit:
            colours[cell] = colour
        elif notes[cell] & mask_of(digit):
            note_colours[cell] += ((digit, colour),)
    allowed, givens = candidates or notes, board.puzzle.givens
    in_the_way = tuple(notes) if sprites.notes_touch_dashes else NO_NOTES
    backdrops = _backdrops(sprites, board.puzzle, impossible_sums, tuple(colours), in_the_way)
    return backdrops, [
        sprites.content(
            notes[cell],
            notes[cell] & ~allowed[cell],
            note_colours[cell],
            digit,
            givens[cell] != 0,
            cell in clashes,
            cell in wrong,
        )
        for cell, digit in enumerate(board.cells)
    ]


@lru_cache(maxsize=4)
def _backdrops(
    sprites: CellSprites,
    puzzle: Puzzle,
    impossible_sums: frozenset[Cage],
    colours: tuple[int, ...],
    notes: tuple[int, ...],
) -> list[Sprite | None]:
    """Most moves leave these as they are."""
    cages, impossible = cage_cells(puzzle), _cells_of(impossible_sums)
    return [
        sprites.backdrop(cages.get(cell), cell in impossible, colours[cell], notes[cell])
        for cell in CELLS
    ]
