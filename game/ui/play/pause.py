"""The menus inside a game. They hide the board, since they also stop the clock."""

from functools import partial
from typing import NamedTuple

from lafortuna.game.sudoku.ratings import rating_text
from lafortuna.game.ui.gestures import Arrow, Gesture, Typed
from lafortuna.game.ui.graphics import fonts
from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas, Handler
from lafortuna.game.ui.screen import Stage
from lafortuna.game.ui.widgets.menu import Item, Menu
from lafortuna.game.ui.widgets.parts import draw_button, draw_key

_ROWS_IN_SIGHT = 8
_TEXT, _KEY_TEXT = 18, 14


class Row(NamedTuple):
    label: str
    select: Handler
    hold: Handler | None
    help: str
    keys: tuple[str, ...]
    key_name: str
    on: bool


class PauseScreen(Menu):
    """Groups of rows in two columns. An `extra` row comes last, and stands in the heading."""

    def __init__(
        self, stage: Stage, title: str, groups: list[list[Row]], extra: Row | None = None
    ) -> None:
        super().__init__(stage)
        self._title, self._groups, self._extra = title, groups, extra
        self._rows = [row for group in groups for row in group]
        self._choices = [*self._rows, extra] if extra else self._rows
        self._per_column = -(-len(self._rows) // 2)

    def items(self) -> list[Item]:
        items = (Item(r.label, r.select, hold=r.hold, help=r.help) for r in self._choices)
        return [self.closing(item) for item in items]

    def handle(self, gesture: Gesture) -> None:
        by_key = {Typed(key): index for index, row in enumerate(self._choices) for key in row.keys}
        if isinstance(gesture, Arrow) and gesture.across:
            beside = (self.index + self._per_column) % (2 * self._per_column)
            self.index = min(beside, len(self._rows) - 1)
        elif isinstance(gesture, Typed) and gesture in by_key:
            self.select(by_key[gesture])
        else:
            super().handle(gesture)

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.box, self.session.theme.panel)
        heading, rest = canvas.box.split_top(44 if canvas.portrait else 32)
        area, footer = rest.split_top(-31)
        area = area.centred(min(canvas.box.width - 8, 280), area.height)
        self._draw_heading(canvas, heading.centred(area.width, heading.height))
        pitch = area.height // _ROWS_IN_SIGHT + (_ROWS_IN_SIGHT - self._per_column) * 3
        places = [
            Box(column.x, area.y + row * pitch, column.width, pitch - 3)
            for column in area.tiles(2, 1, 4)
            for row in range(self._per_column)
        ]
        first, items = 0, self.items()
        for group in self._groups:
            self._draw_group(canvas, first, places[first : first + len(group)], items)
            first += len(group)
        self.draw_help(canvas, footer)

    def _draw_heading(self, canvas: Canvas, box: Box) -> None:
        theme, details = self.session.theme, self.session.game.details
        title, rest = box.inset(4, 0).split_left(80)
        canvas.text(self._title, title, 28, theme.text, "left")
        if self._extra:
            rest, button = rest._replace(width=rest.width + 4).split_left(-64)
            index, label = len(self._rows), self._extra.label
            choose = partial(self.select, index)
            draw_button(
                canvas, theme, button.centred(64, 20), label, choose, chosen=self.index == index
            )
            rest = rest._replace(width=rest.width - 6)
        rating = "" if details.rating is None else f"Rating {rating_text(details.rating)}"
        lines = [
            line for line in (details.title or self.session.game.category.name, rating) if line
        ]
        for line, place in zip(
            lines, rest.centred(rest.width, 26).tiles(1, len(lines)), strict=True
        ):
            canvas.text(line, place, 15, theme.muted, "right", clip=True)

    def _draw_group(self, canvas: Canvas, first: int, places: list[Box], items: list[Item]) -> None:
        """The rows are drawn closer than the places that take clicks, which parts the groups."""
        top = places[0]
        card = top._replace(height=places[-1].bottom - top.y).inset(0, 1 + (top.height > 22))
        draw_key(canvas, self.session.theme, card)
        for index, box in enumerate(card.tiles(1, len(places)), first):
            self._draw_row(canvas, box, self._rows[index], chosen=index == self.index)
            canvas.hotspot(places[index - first], partial(self.select, index), items[index].hold)

    def _draw_row(self, canvas: Canvas, box: Box, row: Row, *, chosen: bool) -> None:
        theme = self.session.theme
        if chosen:
            draw_key(canvas, theme, box, chosen=True)
        inner, side = box.inset(7, 0), "on" if row.on else row.key_name
        # A long name of a key is left out where it would crowd the label. Help has them all.
        width = fonts.text_width(side, _KEY_TEXT)
        if side and fonts.text_width(row.label, _TEXT) + width + 3 <= inner.width:
            inner, key = inner.split_left(-width - 1)
            canvas.text(side, key, _KEY_TEXT, theme.entry if row.on else theme.muted, "right")
        canvas.text(row.label, inner, _TEXT, theme.text, "left")
