"""Tools, which take over the wheel and the centre button for a while, with the board in sight."""

from functools import partial
from typing import TYPE_CHECKING

from lafortuna.game.sudoku import editing
from lafortuna.game.sudoku.board import COLOURED_NOTES_LIMIT, COLOURS, Board
from lafortuna.game.sudoku.grid import CELLS, DIGITS, digits_in
from lafortuna.game.ui.gestures import Arrow, Chord, Gesture, Select, Turn, Typed
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.views.cage_note import listed_combinations
from lafortuna.game.ui.views.notes import note_place
from lafortuna.game.ui.views.panel import Palette, Panel

if TYPE_CHECKING:
    from .play import PlayScreen

_DIGIT_KEYS = {str(digit): digit for digit in DIGITS}


class Tool:
    """Holding centre, Esc, or a click on the words about the controls puts a tool away."""

    brief = False  # Any input that it does not take puts it away.
    keeps_selection = False  # The arrows leave the selection as it is.

    def __init__(self, play: "PlayScreen") -> None:
        self.play = play

    def handle(self, gesture: Gesture) -> bool:
        """Return whether the tool took the gesture."""
        if gesture in (Select(long=True), Typed("escape")):
            self.close()
            return True
        return False

    def close(self) -> None:
        self.play.tool = None

    def point(self, cell: int) -> bool:
        """Return whether the tool took a click on this cell."""
        return False

    def panel(self, panel: Panel, board: Board) -> Panel:
        return panel

    def add_hotspots(self, canvas: Canvas) -> None:
        pass

    def _explained(self, panel: Panel, controls: str, wheel: str = "digit") -> Panel:
        guide = panel.guide and panel.guide._replace(wheel=wheel)
        controls += "\nHold: done"
        return panel._replace(controls=controls, on_controls=self.close, offer=None, guide=guide)


def use_tool(play: "PlayScreen", kind: type[Tool]) -> None:
    """Take up a tool, or put it away if it is in use."""
    play.tool = None if isinstance(play.tool, kind) else kind(play)


class Rewinding(Tool):
    """The wheel runs through the history."""

    brief = True

    def handle(self, gesture: Gesture) -> bool:
        if isinstance(gesture, Turn):
            self.play.seek(gesture.steps)
        elif gesture == Select():
            self.close()
        else:
            return False
        return True

    def panel(self, panel: Panel, board: Board) -> Panel:
        return panel._replace(controls="Wheel: undo\nor redo\nCentre: done", offer=None)


def rewind(play: "PlayScreen", moves: int) -> None:
    play.seek(moves)
    play.tool = Rewinding(play)


class Selecting(Tool):
    """Selects cells with the buttons alone."""

    keeps_selection = True

    def handle(self, gesture: Gesture) -> bool:
        play = self.play
        match gesture:
            case Select(False):
                play.selection ^= {play.cursor}
            case Turn(steps):
                cage = play.board.puzzle.cage_of.get(play.cursor)
                cells = set(cage.cells if cage else [play.cursor])
                play.selection = play.selection | cells if steps > 0 else play.selection - cells
            case _:
                return super().handle(gesture)
        return True

    def point(self, cell: int) -> bool:
        self.play.cursor = cell
        self.play.selection ^= {cell}
        return True

    def panel(self, panel: Panel, board: Board) -> Panel:
        wheel = "Wheel: cage\n" * board.puzzle.killer
        return self._explained(panel._replace(title="Select"), f"{wheel}Centre: select")


class Colouring(Tool):
    """Colours cells, or in notes mode the picked note."""

    def __init__(self, play: "PlayScreen") -> None:
        super().__init__(play)
        self.colour = COLOURS[0]

    def handle(self, gesture: Gesture) -> bool:
        play = self.play
        match gesture:
            case Turn(steps) if play.notes_mode:
                play.picked = (play.picked - 1 + steps) % 9 + 1
            case Turn(steps) | Chord(Turn(steps)):
                self.colour = COLOURS[(self.colour - 1 + steps) % len(COLOURS)]
            case Select(False):
                paint(play, self.colour)
            case Typed(name) if name in _DIGIT_KEYS:
                play.picked = _DIGIT_KEYS[name]
                paint(play, self.colour, play.picked)
            case _:
                return super().handle(gesture)
        return True

    def point(self, cell: int, digit: int | None = None) -> bool:
        play = self.play
        play.cursor, play.picked = cell, digit or play.picked
        if cell not in play.selection:
            play.selection = frozenset()
        paint(play, self.colour)
        return True

    def add_hotspots(self, canvas: Canvas) -> None:
        board, boxes = self.play.board, self.play.layout.cells
        for cell in CELLS if self.play.notes_mode else ():
            for digit in () if board.cells[cell] else digits_in(board.notes[cell]):
                place = note_place(boxes[cell], digit, board.puzzle.killer)
                canvas.hotspot(place.inset(-1), partial(self.point, cell, digit))

    def panel(self, panel: Panel, board: Board) -> Panel:
        palette = Palette(self.colour, partial(setattr, self, "colour"))
        wheel = "note" if self.play.notes_mode else "colour"
        panel = panel._replace(title="Colour", palette=palette)
        return self._explained(panel, f"Wheel: {wheel}\nCentre: paint", "colour")


def paint(play: "PlayScreen", colour: int, digit: int | None = None) -> None:
    """Colour the selected cells, or in notes mode their picked note."""
    if isinstance(play.tool, Colouring):
        play.tool.colour = colour
    digit = digit or (play.picked if play.notes_mode else 0)
    move = editing.colouring(play.board, play.targets, digit, colour)
    before = play.board.colour_of
    play.edit(move, otherwise=f"No note {digit} is here")
    if any(play.board.colour_of.get((e.cell, digit)) == before.get((e.cell, digit)) for e in move):
        play.stage.remark = f"At most {COLOURED_NOTES_LIMIT} notes take a colour"


class CrossingOut(Tool):
    """Crosses out combinations of the cursor's cage."""

    def __init__(self, play: "PlayScreen") -> None:
        super().__init__(play)
        self._index = 0

    def handle(self, gesture: Gesture) -> bool:
        board = self.play.board
        cage = board.puzzle.cage_of.get(self.play.cursor)
        listed = listed_combinations(board, cage)
        match gesture:
            case Turn(steps):
                self._index = (self._index + steps) % max(1, len(listed))
            case Select(False):
                if cage and listed:
                    self.play.edit(editing.crossing_out(cage, listed[self._index % len(listed)]))
            case _:
                self._index = 0 if isinstance(gesture, Arrow) else self._index
                return super().handle(gesture)
        return True

    def panel(self, panel: Panel, board: Board) -> Panel:
        if (cage := panel.cage) and cage.combinations:
            panel = panel._replace(cage=cage._replace(chosen=self._index % len(cage.combinations)))
        return self._explained(panel, "Wheel: pick\nCentre: cross")


def cross_out_combinations(play: "PlayScreen") -> None:
    if play.killer:
        play.selection = frozenset()
        use_tool(play, CrossingOut)
    else:
        play.stage.remark = "Only a Killer has cages"
