"""One printed grid. Lengths are in cells, rightwards and downwards from its top left corner."""

from collections.abc import Iterator

from reportlab.pdfgen.canvas import Canvas

from lafortuna.game.sudoku.cages import UNSTATED, Cage
from lafortuna.game.sudoku.grid import CELLS

from .item import Item

Point = tuple[float, float]

_CELL = 30  # drawn at this size in points, then scaled
_INSET = 0.1  # of a cage's outline from the cell's edge
_SUM_SIZE = 0.3
_FIGURE_HEIGHT = 0.71  # of Helvetica's digits, as a share of the font's size
_HEADINGS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def draw_diagram(canvas: Canvas, item: Item, left: float, foot: float, side: float) -> None:
    canvas.saveState()
    canvas.translate(left, foot + side)
    canvas.scale(side / 9 / _CELL, side / 9 / _CELL)
    _draw_lines(canvas)
    _draw_cages(canvas, item.puzzle.cages)
    _draw_digits(canvas, item)
    canvas.restoreState()


def _at(x: float, y: float) -> Point:
    return x * _CELL, -y * _CELL


def _draw_lines(canvas: Canvas) -> None:
    canvas.setLineCap(2)  # square, to close the corners
    for step, width, grey in ((1, 0.4, 0.45), (3, 1.5, 0)):
        canvas.setLineWidth(width)
        canvas.setStrokeGray(grey)
        places = range(0, 10, step)
        canvas.grid([x * _CELL for x in places], [-y * _CELL for y in places])


def _draw_cages(canvas: Canvas, cages: tuple[Cage, ...]) -> None:
    canvas.setLineCap(0)
    canvas.setLineWidth(0.55)
    canvas.setDash([2, 1.5])
    scattered = 0
    for cage in cages:
        pieces = _pieces(cage)
        for piece in pieces:
            canvas.lines([(*_at(*start), *_at(*end)) for start, end in _outline(piece)])
        total = "" if cage.total == UNSTATED else str(cage.total)
        # A letter ties together the pieces of a scattered cage. There are 40 such cages at most.
        letter = "abcdefghjkmnpqrstuvwxyzABCDEFGHJKLMNPQRST"[scattered] * (len(pieces) > 1)
        scattered += bool(letter)
        for piece in pieces:
            if label := total + letter:
                _draw_sum(canvas, min(piece), label)


def _pieces(cage: Cage) -> list[set[int]]:
    """The cage's cells, in groups that join side to side."""
    pieces: list[set[int]] = []
    for cell in cage.cells:
        earlier = {cell - 9, cell - 1} if cell % 9 else {cell - 9}
        joined = {cell}.union(*(piece for piece in pieces if piece & earlier))
        pieces = [piece for piece in pieces if not piece & earlier] + [joined]
    return pieces


def _outline(piece: set[int]) -> Iterator[tuple[Point, Point]]:
    """Each straight stretch whole, so that its dashes are even."""
    inside = {(cell % 9, cell // 9) for cell in piece}
    reach = 0.5 - _INSET
    for dx, dy in _HEADINGS:
        ox, oy = dy, -dx  # outwards, when going clockwise
        walled = {(x, y) for x, y in inside if (x + ox, y + oy) not in inside}
        for x, y in sorted(walled):
            if (x - dx, y - dy) in walled:
                continue
            run = 0
            while (x + (run + 1) * dx, y + (run + 1) * dy) in walled:
                run += 1
            # The line runs on into the next cell at an inner corner, and stops short otherwise.
            before = 1 - reach if (x - dx, y - dy) in inside else reach
            beyond = (x + (run + 1) * dx, y + (run + 1) * dy)
            after = run + (1 - reach if beyond in inside else reach)
            mx, my = x + 0.5 + ox * reach, y + 0.5 + oy * reach
            yield (mx - before * dx, my - before * dy), (mx + after * dx, my + after * dy)


def _draw_sum(canvas: Canvas, cell: int, label: str) -> None:
    size = _SUM_SIZE * _CELL
    x, y = _at(cell % 9 + 0.07, cell // 9 + 0.07 + _SUM_SIZE * _FIGURE_HEIGHT)
    width = canvas.stringWidth(label, "Helvetica", size)
    canvas.setFillGray(1)
    canvas.rect(x, y - 1.2, width + 0.8, size * _FIGURE_HEIGHT + 1.2, stroke=0, fill=1)
    canvas.setFillGray(0)
    canvas.setFont("Helvetica", size)
    canvas.drawString(x, y, label)


def _draw_digits(canvas: Canvas, item: Item) -> None:
    givens = item.puzzle.givens
    digits = item.solution or givens
    size, middle = (0.52, 0.55) if item.puzzle.killer else (0.62, 0.5)
    for cell in CELLS:
        if digits[cell]:
            font = "Helvetica-Bold" if item.solution and givens[cell] else "Helvetica"
            canvas.setFont(font, size * _CELL)
            canvas.setFillGray(0 if givens[cell] else 0.3)
            x, y = _at(cell % 9 + 0.5, cell // 9 + middle + size * _FIGURE_HEIGHT / 2)
            canvas.drawCentredString(x, y, str(digits[cell]))
