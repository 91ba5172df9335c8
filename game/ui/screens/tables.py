"""Pages of rows to read: the help and the statistics."""

from functools import partial
from typing import NamedTuple

from lafortuna.game.sudoku.levels import LEVELS, Category, level_name
from lafortuna.game.ui.gestures import Arrow, Gesture, Select, Turn, Typed
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.screen import Screen, Stage
from lafortuna.game.ui.views.widgets import RADIUS, clock_text, draw_button

from .play_actions import ACTIONS


class Page(NamedTuple):
    title: str
    rows: list[tuple[str, ...]]


_KEYS: list[tuple[str, ...]] = [(a.key_name, a.label) for a in ACTIONS if a.keys]
_HELP = [
    Page(
        "Buttons and wheel",
        [
            ("Goal", "1 to 9 once each in"),
            ("", "row, column and box"),
            ("In a Killer's cage", "Its sum, no repeats"),
            ("Arrows", "Move"),
            ("Wheel", "Change the digit"),
            ("Centre", "Save and check"),
            ("Hold centre", "Hints, notes, undo"),
            ("In notes mode", "Wheel picks a digit,"),
            ("", "centre toggles it"),
            ("Hold on Undo", "Undo all; Redo too"),
            ("Hold in a menu", "Go back"),
        ],
    ),
    Page(
        "Keyboard",
        [
            ("1 to 9, Delete", "Write, erase"),
            ("Shift and 1 to 9", "Toggle a note"),
            ("Ctrl+V", "Paste a puzzle"),
            *_KEYS[:5],
        ],
    ),
    Page("More keys", _KEYS[5:]),
    Page(
        "Mouse",
        [
            ("Click a cell", "Move there"),
            ("Scroll", "Change the digit"),
            ("Click a digit", "Write or erase it"),
            ("Click the clock", "Pause and menu"),
            ("Right or long click", ""),
            ("   on a digit", "Toggle its note"),
            ("   on Notes", "Fill all candidates"),
            ("   on Undo, Redo", "Undo all, redo all"),
        ],
    ),
]


def show_help(stage: Stage) -> None:
    if not isinstance(stage.top, _HelpScreen):
        stage.push(_HelpScreen(stage, _HELP))


def show_statistics(stage: Stage) -> None:
    statistics = stage.session.store.save.statistics

    def row(level: int | None, killer: bool) -> tuple[str, ...]:
        if tally := statistics.get(Category(level, killer)):
            times = clock_text(tally.best), clock_text(tally.average)
            return level_name(level), str(tally.won), *times
        return level_name(level), "0", "-", "-"

    pages = [
        Page(
            title,
            [("", "Won", "Best", "Average"), *(row(level, killer) for level in (*LEVELS, None))],
        )
        for title, killer in (("Statistics", False), ("Killer statistics", True))
    ]
    stage.push(_TableScreen(stage, pages))


class _TableScreen(Screen):
    def __init__(self, stage: Stage, pages: list[Page]) -> None:
        super().__init__(stage)
        self._pages, self._index = pages, 0

    def handle(self, gesture: Gesture) -> None:
        match gesture:
            case Turn(steps):
                self._turn(steps)
            case Arrow(across, down):
                self._turn(across + down)
            case Select() | Typed("escape" | "backspace"):
                self.stage.pop()

    def _turn(self, steps: int) -> None:
        self._index = (self._index + steps) % len(self._pages)

    def draw(self, canvas: Canvas) -> None:
        theme, page = self.session.theme, self._pages[self._index]
        canvas.fill(canvas.box, theme.panel)
        heading, rest = canvas.box.inset(4, 0).split_top(28)
        sheet, footer = rest.split_top(-27)
        canvas.text(page.title, heading, 26, theme.text)
        canvas.fill(sheet, theme.paper, RADIUS)
        for row, line in zip(page.rows, sheet.inset(5, 1).tiles(1, len(page.rows)), strict=True):
            for column, (text, box) in enumerate(zip(row, line.tiles(len(row), 1), strict=True)):
                canvas.text(text, box, 17, theme.text if column else theme.entry, "left")
        back, more = footer.inset(0, 3).tiles(2, 1, 4)
        draw_button(canvas, theme, back, "Centre: back", self.stage.pop)
        label = f"Wheel: page {self._index + 1}/{len(self._pages)}"
        draw_button(canvas, theme, more, label, partial(self._turn, 1))


class _HelpScreen(_TableScreen):
    pass
