"""The pages of Help that explain a hint's names and marks, drawn as a hint draws them."""

from collections.abc import Callable
from functools import partial

from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.graphics.colours import blend
from lafortuna.game.ui.graphics.themes import Theme
from lafortuna.game.ui.widgets.proof.arrows import Curve, draw_arrow
from lafortuna.game.ui.widgets.proof.marks import Role, draw_mark, draw_ring

_PITCH = 13  # of the cells in the small grid
_ROW, _COLUMN = 4, 3
_NAMES = (
    f"r{_ROW}c{_COLUMN} is the cell in row {_ROW} and column {_COLUMN}.",
    "The large digits number the boxes.",
    "A cell sees those in its row, column, box and cage.",
    "A candidate is a digit that a cell could still be.",
)


def draw_names(canvas: Canvas, theme: Theme, sheet: Box) -> None:
    side = 9 * _PITCH + 20
    picture, words = sheet.split_top(side) if canvas.portrait else sheet.split_left(side)
    grid = picture.split_left(12)[1].split_top(10)[1].centred(side - 20, side - 20)
    cells, cell = grid.tiles(9, 9), 9 * (_ROW - 1) + _COLUMN - 1
    for index, box in enumerate(cells):
        if index // 9 == cell // 9 or index % 9 == cell % 9:
            canvas.fill(box, blend(theme.paper, theme.cursor, 1 if index == cell else 0.2))
        canvas.outline(Box(box.x, box.y, _PITCH + 1, _PITCH + 1), theme.line)
    for number, box in enumerate(grid.tiles(3, 3), 1):
        canvas.outline(Box(box.x, box.y, box.width + 1, box.height + 1), theme.frame)
        canvas.digit(number, box, 18, theme.entry, bold=True)
        x, y = cells[10 * (number - 1)].middle
        for place, named in (
            (Box(grid.x - 8, y - 3, 5, 7), number == _ROW),
            (Box(x - 2, grid.y - 9, 5, 7), number == _COLUMN),
        ):
            canvas.fill(place.inset(-1), theme.cursor if named else theme.paper)
            canvas.small_digit(number, place, theme.paper if named else theme.muted)
    for text, box in zip(_NAMES, words.inset(3, 4).tiles(1, len(_NAMES)), strict=True):
        canvas.paragraph(text, box, 17, theme.text, "left")


def draw_marks(canvas: Canvas, theme: Theme, sheet: Box) -> None:
    def mark(role: Role, box: Box) -> None:
        draw_mark(canvas, theme, box.centred(5, 7), 5, role)

    def supposed(box: Box) -> None:
        mark(Role.TRUE, box)
        draw_ring(canvas, theme, box.centred(5, 7))

    def link(box: Box, *, dashed: bool) -> None:
        y = box.middle[1] + 2
        curve = Curve((box.x - 4, y), (box.right + 4, y), dashed, bold=True)
        draw_arrow(canvas, curve, theme.cursor, theme.paper)

    def sight(box: Box) -> None:
        y = box.middle[1]
        canvas.line((box.x + 2, y), (box.right - 2, y), theme.clash, dotted=True)

    def named_set(box: Box) -> None:
        canvas.outline(box.centred(28, 15), theme.entry, 2)
        canvas.fill(tag := box.centred(9, 9), theme.entry)
        canvas.text("A", tag, 14, theme.paper)

    def subject(box: Box) -> None:
        canvas.fill(box.centred(15, 15), blend(theme.paper, theme.cursor, 0.25))

    rows: list[tuple[Callable[[Box], None], str]] = [
        (subject, "What this sentence is about"),
        (partial(mark, Role.PATTERN), "Part of the pattern"),
        (partial(mark, Role.CONTRAST), "A fin, extra or second colour"),
        (partial(mark, Role.TRUE), "True"),
        (partial(mark, Role.FALSE), "False"),
        (supposed, "Only supposed, to see what follows"),
        (partial(link, dashed=False), "If this is false, that is true"),
        (partial(link, dashed=True), "If this is true, that is false"),
        (sight, "A chain's end rules that one out"),
        (named_set, "A set of cells, with its name"),
    ]
    for (draw, meaning), line in zip(rows, sheet.tiles(1, len(rows)), strict=True):
        picture, words = line.split_left(36)
        draw(picture.inset(2, 0))
        canvas.text(meaning, words.inset(2, 0), 16, theme.text, "left")
