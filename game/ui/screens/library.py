"""The list of collections."""

from functools import partial

from lafortuna.game.formats.collections import Collection
from lafortuna.game.formats.entry import Entry
from lafortuna.game.sudoku.generate.samples import SAMPLES
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.screen import Stage

from .browse import browse
from .menu import Item, Menu

_SAMPLES = Collection("Killer samples", lambda _: (Entry("sample", puzzle) for puzzle in SAMPLES))
_HOW_TO_ADD = "Add files to the collections folder, drop one on the window, or paste a puzzle."


class LibraryScreen(Menu):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._collections = [*self.session.collections(), _SAMPLES]

    def items(self) -> list[Item]:
        shelves = [
            Item(c.name, partial(browse, self.stage, c), help=_HOW_TO_ADD)
            for c in self._collections
        ]
        return [*shelves, Item("Back", self.back)]

    def draw(self, canvas: Canvas) -> None:
        theme = self.session.theme
        canvas.fill(canvas.box, theme.panel)
        heading, rest = canvas.box.split_top(40)
        rows, footer = rest.split_top(-40)
        canvas.text("Library", heading, 30, theme.text)
        self.draw_items(canvas, rows.centred(224, rows.height))
        self.draw_help(canvas, footer)
