"""The tools: rewinding, selecting, colouring and crossing out."""

from functools import partial

from lafortuna.game.sudoku.board import COLOURED_NOTES_LIMIT, COLOURS
from lafortuna.game.sudoku.editing import colouring, crossing_out
from lafortuna.game.sudoku.grid import CELLS, DIGITS, digits_in
from lafortuna.game.ui.gestures import Arrow, Chord, Gesture, Select, Turn, Typed
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.widgets.grid.board import GridLayout
from lafortuna.game.ui.widgets.grid.notes import note_place
from lafortuna.game.ui.widgets.panel.cage_note import listed_combinations
from lafortuna.game.ui.widgets.panel.layout import Palette, Panel

from .editing import Editing, Tool

_DIGIT_KEYS = {str(digit): digit for digit in DIGITS}


def _explained(editing: Editing, panel: Panel, controls: str, wheel: str = "digit") -> Panel:
    guide, close = panel.guide and panel.guide._replace(wheel=wheel), editing.put_tool_away
    controls += "\nHold: done"
    return panel._replace(controls=controls, on_controls=close, offer=None, guide=guide)


class _Rewinding(Tool):
    """The wheel runs through the moves."""

    brief = True

    def handle(self, gesture: Gesture) -> bool:
        if isinstance(gesture, Turn):
            self.editing.seek(gesture.steps)
        elif gesture == Select():
            self.editing.put_tool_away()
        else:
            return False
        return True

    def panel(self, panel: Panel) -> Panel:
        return panel._replace(controls="Wheel: undo\nor redo\nCentre: done", offer=None)


def rewind(editing: Editing, moves: int) -> None:
    editing.seek(moves)
    editing.toggle_tool(_Rewinding)


class Selecting(Tool):
    """Selects cells with the buttons alone."""

    keeps_selection = True

    def handle(self, gesture: Gesture) -> bool:
        editing, selection = self.editing, self.editing.selection
        match gesture:
            case Select(False):
                self.point(editing.cursor)
            case Turn(steps):
                cage = editing.board.puzzle.cage_of.get(editing.cursor)
                cells = set(cage.cells if cage else [editing.cursor])
                editing.select(selection | cells if steps > 0 else selection - cells)
            case _:
                return super().handle(gesture)
        return True

    def point(self, cell: int) -> bool:
        self.editing.move_to(cell, self.editing.selection ^ {cell})
        return True

    def panel(self, panel: Panel) -> Panel:
        wheel = "Wheel: cage\n" * self.editing.board.puzzle.killer
        return _explained(self.editing, panel._replace(title="Select"), f"{wheel}Centre: select")


class Colouring(Tool):
    """Colours cells, or in notes mode the picked note."""

    colour = COLOURS[0]

    def handle(self, gesture: Gesture) -> bool:
        editing = self.editing
        match gesture:
            case Turn(steps) if editing.notes_mode:
                editing.pick(editing.picked + steps)
            case Turn(steps) | Chord(Turn(steps)):
                self.colour = COLOURS[(self.colour - 1 + steps) % len(COLOURS)]
            case Select(False):
                paint(editing, self.colour)
            case Typed(name) if name in _DIGIT_KEYS:
                editing.pick(_DIGIT_KEYS[name])
                paint(editing, self.colour, editing.picked)
            case _:
                return super().handle(gesture)
        return True

    def point(self, cell: int, digit: int | None = None) -> bool:
        editing = self.editing
        editing.move_to(cell, editing.selection if cell in editing.selection else ())
        editing.pick(digit or editing.picked)
        paint(editing, self.colour)
        return True

    def add_hotspots(self, canvas: Canvas, layout: GridLayout) -> None:
        board = self.editing.board
        for cell in CELLS if self.editing.notes_mode else ():
            for digit in () if board.cells[cell] else digits_in(board.notes[cell]):
                place = note_place(layout.cells[cell], digit, board.puzzle.killer)
                canvas.hotspot(place.inset(-1), partial(self.point, cell, digit))

    def panel(self, panel: Panel) -> Panel:
        palette = Palette(self.colour, partial(setattr, self, "colour"))
        wheel = "note" if self.editing.notes_mode else "colour"
        panel = panel._replace(title="Colour", palette=palette)
        return _explained(self.editing, panel, f"Wheel: {wheel}\nCentre: paint", "colour")


def paint(editing: Editing, colour: int, digit: int | None = None) -> None:
    """Colour the selected cells, or in notes mode their picked note."""
    if isinstance(editing.tool, Colouring):
        editing.tool.colour = colour
    digit = digit or (editing.picked if editing.notes_mode else 0)
    move, before = colouring(editing.board, editing.targets, digit, colour), editing.board.colour_of
    editing.edit(move, otherwise=f"No note {digit} is here")
    after = editing.board.colour_of
    if digit and any(after.get((e.cell, digit)) == before.get((e.cell, digit)) for e in move):
        editing.stage.remark = f"At most {COLOURED_NOTES_LIMIT} notes take a colour"


class _CrossingOut(Tool):
    """Crosses out combinations of the cursor's cage."""

    _index = 0

    def handle(self, gesture: Gesture) -> bool:
        board = self.editing.board
        cage = board.puzzle.cage_of.get(self.editing.cursor)
        listed = listed_combinations(board, cage)
        match gesture:
            case Turn(steps):
                self._index = (self._index + steps) % max(1, len(listed))
            case Select(False):
                if cage and listed:
                    self.editing.edit(crossing_out(cage, listed[self._index % len(listed)]))
            case _:
                self._index = 0 if isinstance(gesture, Arrow) else self._index
                return super().handle(gesture)
        return True

    def panel(self, panel: Panel) -> Panel:
        if (cage := panel.cage) and cage.combinations:
            panel = panel._replace(cage=cage._replace(chosen=self._index % len(cage.combinations)))
        return _explained(self.editing, panel, "Wheel: pick\nCentre: cross")


def cross_out_combinations(editing: Editing) -> None:
    if editing.board.puzzle.killer:
        editing.select(())
        editing.toggle_tool(_CrossingOut)
    else:
        editing.stage.remark = "Only a Killer has cages"
