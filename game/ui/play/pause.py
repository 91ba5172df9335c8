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
from lafortuna.game.ui.widgets.pages import draw_heading, draw_stepper
from lafortuna.game.ui.widgets.parts import draw_key

_TEXT, _KEY_TEXT = 18, 14
_COLUMNS_IN_SIGHT = 2


class Row(NamedTuple):
    label: str
    select: Handler
    hold: Handler | None
    help: str
    keys: tuple[str, ...]
    key_name: str
    on: bool


class PauseScreen(Menu):
    """Rows in named columns, of which two are in sight."""

    def __init__(self, stage: Stage, title: str, columns: dict[str, list[Row]]) -> None:
        super().__init__(stage)
        self._title, self._columns = title, list(columns.items())
        self._rows = [row for rows in columns.values() for row in rows]
        self._places = [(c, r) for c, rows in enumerate(columns.values()) for r in range(len(rows))]

    def items(self) -> list[Item]:
        return [self.closing(Item(r.label, r.select, hold=r.hold, help=r.help)) for r in self._rows]

    def handle(self, gesture: Gesture) -> None:
        by_key = {Typed(key): index for index, row in enumerate(self._rows) for key in row.keys}
        if isinstance(gesture, Arrow) and gesture.across:
            self._step_across(gesture.across)
        elif isinstance(gesture, Typed) and gesture in by_key:
            self.select(by_key[gesture])
        else:
            super().handle(gesture)

    def _step_across(self, steps: int) -> None:
        column, row = self._places[self.index]
        column = (column + steps) % len(self._columns)
        self.index = self._places.index((column, min(row, len(self._columns[column][1]) - 1)))

    def draw(self, canvas: Canvas) -> None:
        theme, page = self.session.theme, self._places[self.index][0] // _COLUMNS_IN_SIGHT
        canvas.fill(canvas.box, theme.panel)
        first = page * _COLUMNS_IN_SIGHT
        columns = self._columns[first : first + _COLUMNS_IN_SIGHT]
        whole = canvas.box.centred(
            min(canvas.box.width - 8, 90 + 105 * len(columns)), canvas.box.height
        )
        heading, rest = whole.split_top(44 if canvas.portrait else 32)
        area, footer = rest.split_top(-31)
        title, beside = heading.split_left(92)
        draw_heading(canvas, theme, title, self._title, self.back)
        if (pages := -(-len(self._columns) // _COLUMNS_IN_SIGHT)) > 1:
            less, more = (partial(self._step_across, n * _COLUMNS_IN_SIGHT) for n in (-1, 1))
            stepper = beside.split_left(-90)[1].centred(90, 20)
            draw_stepper(canvas, theme, stepper, f"{page + 1} of {pages}", less, more)
        else:
            self._draw_name(canvas, beside)
        for number, box in enumerate(area.tiles(len(columns), 1, 5), first):
            self._draw_column(canvas, box, number)
        self.draw_help(canvas, footer._replace(x=0, width=canvas.box.width))

    def _draw_name(self, canvas: Canvas, box: Box) -> None:
        game = self.session.game
        rating = "" if game.details.rating is None else f"Rating {rating_text(game.details.rating)}"
        lines = [line for line in (game.details.title or game.category.name, rating) if line]
        for line, place in zip(lines, box.centred(box.width, 26).tiles(1, len(lines)), strict=True):
            canvas.text(line, place, 15, self.session.theme.muted, "right", clip=True)

    def _draw_column(self, canvas: Canvas, box: Box, number: int) -> None:
        theme, (name, rows) = self.session.theme, self._columns[number]
        if name:
            heading, box = box.split_top(15)
            canvas.text(name, heading.inset(7, 0), 15, theme.entry, "left")
        longest = max(len(rows) for _, rows in self._columns)
        card = box._replace(height=len(rows) * min(box.height // longest, 28))
        draw_key(canvas, theme, card)
        first = self._places.index((number, 0))
        for index, place in enumerate(card.tiles(1, len(rows)), first):
            self._draw_row(canvas, place, self._rows[index], chosen=index == self.index)
            canvas.hotspot(place, partial(self.select, index), self.items()[index].hold)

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
