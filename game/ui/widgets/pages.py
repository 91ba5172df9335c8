"""Parts that the screens around a game share: headings, previews and marks of progress."""

from datetime import date
from enum import Enum, auto

from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.game import TITLE_BYTES, Details
from lafortuna.game.sudoku.levels import Category
from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas, Handler
from lafortuna.game.ui.graphics.themes import Theme

from .grid.board import GridLayout, Marks, draw_grid
from .parts import TICK, draw_key


class Progress(Enum):
    NEW = auto()
    BEGUN = auto()
    SOLVED = auto()


def game_name(category: Category, details: Details, longest: int = TITLE_BYTES) -> str:
    name = details.title or category.name
    return name if len(name) <= longest else name[: longest - 1].rstrip() + "…"


def day_text(day: date, today: date) -> str:
    if 0 <= (ago := (today - day).days) <= 1:
        return ("Today", "Yesterday")[ago]
    return f"{day.day} {day:%b}" + ("" if day.year == today.year else f" {day.year}")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def help_text(details: Details) -> str:
    if details.hints:
        return counted(details.hints, "hint")
    return "Assisted" if details.assisted else "No help"


def draw_heading(canvas: Canvas, theme: Theme, box: Box, title: str, back: Handler) -> None:
    """A screen's title, which is also its way back for the mouse."""
    arrow, words = box.split_left(16)
    canvas.arrow(arrow, (-1, 0), theme.entry)
    canvas.text(title, words, 28, theme.text, "left", bold=True)
    canvas.hotspot(box, back)


def draw_stepper(
    canvas: Canvas, theme: Theme, box: Box, value: str, less: Handler | None, more: Handler | None
) -> None:
    """A value between two arrows. An arrow without a handler is faint."""
    draw_key(canvas, theme, box)
    canvas.text(value, box.inset(16, 0), 17, theme.text)
    for half, side, handler in zip(box.tiles(2, 1), (-1, 1), (less, more), strict=True):
        arrow = box.split_left(18)[0] if side < 0 else box.split_left(-18)[1]
        canvas.arrow(arrow, (side, 0), theme.entry if handler else theme.line)
        if handler:
            canvas.hotspot(half, handler)


def draw_preview(canvas: Canvas, theme: Theme, area: Box, board: Board) -> None:
    """The board without its notes, as large as fits."""
    layout = GridLayout(area, (min(area.width, area.height) - 14) // 9)
    draw_grid(canvas, theme, layout, Board(board.puzzle, board.cells), Marks())


def draw_progress(canvas: Canvas, theme: Theme, box: Box, progress: Progress) -> None:
    """A tick for a solved puzzle and a dot for a begun one, in the middle of the box."""
    x, y = box.middle
    if progress is Progress.SOLVED:
        canvas.icon(TICK, x - 3, y - 2, theme.entry)
    elif progress is Progress.BEGUN:
        canvas.fill(Box(x - 2, y - 2, 5, 5), theme.cursor, 2)
