"""The menu inside a game. It hides the board, since it also stops the clock."""

from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.screen import Stage

from .menu import Item, Menu


class PauseScreen(Menu):
    columns = 2

    def __init__(self, stage: Stage, title: str, actions: list[Item]) -> None:
        super().__init__(stage)
        self._title, self._actions = title, actions

    def items(self) -> list[Item]:
        return [self.closing(item) for item in self._actions]

    def draw(self, canvas: Canvas) -> None:
        theme = self.session.theme
        canvas.fill(canvas.box, theme.panel)
        heading, rest = canvas.box.split_top(44 if canvas.portrait else 32)
        rows, footer = rest.split_top(-31)
        canvas.text(self._title, heading, 28, theme.text)
        self.draw_items(
            canvas, rows.centred(min(canvas.box.width - 8, 280), rows.height), rows.height // 8
        )
        self.draw_help(canvas, footer)
