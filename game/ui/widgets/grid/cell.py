"""The sprites from which the grid's cells are put together."""

from functools import cache, cached_property, lru_cache, partial

from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas, Sprite, cell_ground, new_sprite
from lafortuna.game.ui.graphics.colours import Colour
from lafortuna.game.ui.graphics.themes import Theme

from .cages import CageCell, draw_dashes, draw_sum
from .colouring import draw_cell_colour
from .notes import NoteColours, Notes, draw_notes, highlight_note

_MOST_SPRITES = 1000  # This many take about 2.5 MB at density 1.


def digit_place(cell: Box, killer: bool) -> Box:
    """A Killer's digit keeps clear of the sum in the corner, and of the cage's outline."""
    return Box(cell.x + 5, cell.y + 4, cell.width - 5, cell.height - 5) if killer else cell


def draw_digit(canvas: Canvas, box: Box, digit: int, colour: Colour, given: bool) -> None:
    # Its height has the same parity as the box's, so that it stands exactly in the middle.
    canvas.digit(digit, box, box.height - 2 * round(box.height * 0.2), colour, bold=given)


class CellSprites:
    """The same arguments give the same sprite, so an unchanged cell is quickly recognised."""

    def __init__(self, theme: Theme, size: int, killer: bool, density: int) -> None:
        self.theme, self._size, self._killer = theme, size, killer
        self._new = partial(new_sprite, size, size, density)
        self.ground = cache(partial(cell_ground, side=size, density=density))
        self.backdrop = lru_cache(_MOST_SPRITES // density)(self._backdrop)
        self.content = lru_cache(_MOST_SPRITES // density)(self._content)
        self.highlighted_note = cache(self._highlighted_note)

    @cached_property
    def behind_digit(self) -> Sprite:
        """This highlights less than the whole cell, which is quicker to send to a real board."""
        canvas, box = self._new()
        margin = box.width // 8
        canvas.fill(box.inset(margin + (margin > 1), margin), self.theme.match_fill, margin + 1)
        return canvas.finished()

    @cached_property
    def around_digit(self) -> Sprite:
        """This highlights a digit in a cage, whose tint a fill would hide."""
        canvas, box = self._new()
        canvas.outline(digit_place(box, killer=True).inset(2, 1), self.theme.entry, 1, 2)
        return canvas.finished()

    def _highlighted_note(self, digit: int, impossible: bool) -> Sprite:
        canvas, box = self._new()
        highlight_note(canvas, self.theme, box, digit, self._killer, impossible)
        return canvas.finished()

    @property
    def notes_touch_dashes(self) -> bool:
        return 21 <= self._size < 24

    def _backdrop(
        self, cage: CageCell | None, impossible_sum: bool, colour: int, notes: int
    ) -> Sprite | None:
        """The cell's colour and its part of a cage, whose dashes keep clear of these notes."""
        if not (cage or colour):
            return None
        theme, (canvas, box) = self.theme, self._new()
        if colour:
            draw_cell_colour(canvas, theme, box, colour)
        if cage:
            draw_dashes(canvas, box, cage, theme.muted, notes)
        if cage and cage.total:
            inks = (theme.paper, theme.clash) if impossible_sum else (theme.cage_sum, None)
            draw_sum(canvas, box, cage, *inks)
        return canvas.finished()

    def _content(
        self,
        notes: int,
        impossible_notes: int,
        note_colours: NoteColours,
        digit: int,
        given: bool,
        clash: bool,
        wrong: bool,
    ) -> Sprite:
        """The digit or the notes. They are apart from the backdrop so that cells can share them."""
        theme, (canvas, box) = self.theme, self._new()
        if notes:
            shown = Notes(notes, impossible_notes, note_colours)
            draw_notes(canvas, theme, box, shown, self._killer)
        if digit:
            ink = theme.given if given else theme.clash if clash or wrong else theme.entry
            draw_digit(canvas, digit_place(box, self._killer), digit, ink, given)
        if digit and wrong:
            place = digit_place(box, self._killer)
            stroke = place.inset(place.width // 5)
            canvas.line((stroke.x, stroke.bottom - 1), (stroke.right - 1, stroke.y), theme.clash)
        if clash:
            side, right = max(2, box.width // 3), box.right - 1
            canvas.polygon([(right - side, 0), (right, 0), (right, side)], theme.clash)
        return canvas.finished()


cell_sprites = lru_cache(maxsize=4)(CellSprites)
