"""A list of things to choose or adjust. Every menu and dialog is one."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from lafortuna.game.ui.gestures import Arrow, Gesture, Select, Turn, Typed
from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas, Handler
from lafortuna.game.ui.screen import Screen, Stage

from .parts import draw_key

ROW_HEIGHT = 26
_ARROW_WIDTH = 13
_TEXT = 19


class Item(NamedTuple):
    label: str
    select: Handler | None = None  # Without this, centre adjusts the item by a step.
    value: str = ""
    adjust: Callable[[int], object] | None = None
    hold: Handler | None = None
    help: str = ""


class Menu(Screen):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.index = 0
        self._first = 0

    @abstractmethod
    def items(self) -> list[Item]: ...

    @property
    def takes_centre(self) -> bool:
        return True

    def back(self) -> None:
        self.stage.pop()

    def handle(self, gesture: Gesture) -> None:
        items = self.items()
        adjust = items[self.index].adjust
        match gesture:
            case Arrow(0, down):
                self._move(down)
            case Arrow(steps, 0) | Turn(steps) if adjust:
                adjust(steps)
            # Where the wheel also adjusts, letting it move would change values on the way past.
            case Turn(steps) if not any(item.adjust for item in items):
                self._move(steps)
            case Select(True) if hold := items[self.index].hold:
                hold()
            case Select(True) | Typed("escape" | "backspace"):
                self.back()
            case Select():
                self.select(self.index)

    def _move(self, rows: int) -> None:
        self.index = (self.index + rows) % len(self.items())

    def closing(self, item: Item) -> Item:
        """The item, made to close this menu before it acts. It need have no action."""

        def close(action: Handler | None) -> None:
            self.stage.pop()
            if action:
                action()

        hold = partial(close, item.hold) if item.hold else None
        return item._replace(select=partial(close, item.select), hold=hold)

    def select(self, index: int) -> None:
        self.index = index
        item = self.items()[index]
        if item.select:
            item.select()
        elif item.adjust:
            item.adjust(1)

    def _adjust(self, index: int, steps: int) -> None:
        self.index = index
        self.handle(Turn(steps))

    def draw_items(self, canvas: Canvas, box: Box, pitch: int = ROW_HEIGHT) -> None:
        items, room = self.items(), box.height // pitch
        if len(items) > room:
            box, bar = box.split_left(-10)
            self._first = min(max(self._first, self.index - room + 1), self.index)
            self._draw_scroll_bar(canvas, bar._replace(height=room * pitch - 3), room, len(items))
        else:
            self._first = 0
        for row, index in enumerate(range(self._first, min(self._first + room, len(items)))):
            place = Box(box.x, box.y + row * pitch, box.width, pitch - 3)
            self._draw_item(canvas, place, items[index], index)

    def draw_help(self, canvas: Canvas, box: Box) -> None:
        words = self.items()[self.index].help
        canvas.paragraph(words, box.inset(4, 1), 16, self.session.theme.muted)

    def _draw_scroll_bar(self, canvas: Canvas, bar: Box, room: int, count: int) -> None:
        theme, track = self.session.theme, bar.inset(3, 0)._replace(x=bar.x + 5)
        canvas.fill(track, theme.line, 2)
        top, height = track.height * self._first // count, -(-track.height * room // count)
        canvas.fill(track._replace(y=track.y + top, height=height), theme.muted, 2)
        ends = max(0, self._first - room + 1), min(count - 1, self._first + 2 * room - 2)
        for half, index in zip(bar.tiles(1, 2), ends, strict=True):
            canvas.hotspot(half, partial(setattr, self, "index", index))

    def _draw_item(self, canvas: Canvas, box: Box, item: Item, index: int) -> None:
        theme, chosen = self.session.theme, index == self.index
        draw_key(canvas, theme, box, chosen=chosen)
        canvas.hotspot(box, partial(self.select, index), item.hold)
        label = box.inset(8, 0)
        if item.value:
            label, value = label._replace(width=box.width - 12).split_left(-min(96, box.width // 2))
        # The label comes first, since a script reads the words in the order of drawing.
        canvas.text(item.label, label, _TEXT, theme.text, "left")
        if item.value:
            if item.adjust:
                less, value = value.split_left(_ARROW_WIDTH)
                value, more = value.split_left(-_ARROW_WIDTH)
                for arrow, steps in ((less, -1), (more, 1)):
                    canvas.arrow(arrow, (steps, 0), theme.entry if chosen else theme.line)
                    canvas.hotspot(arrow.inset(-4, 0), partial(self._adjust, index, steps))
                canvas.text(item.value, value, _TEXT - 2, theme.entry)
            else:
                canvas.text(
                    item.value, value.inset(4, 0), _TEXT - 3, theme.muted, "right", light=True
                )
