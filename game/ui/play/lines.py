"""Leafing through the lines of play that were undone or set aside, to take one up again."""

from collections.abc import Callable, Sequence

from lafortuna.game.archive.log import Line, Node
from lafortuna.game.sudoku.grid import CELLS
from lafortuna.game.ui.gestures import Arrow, Gesture, Select, Turn, Typed
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.screen import Screen, Stage
from lafortuna.game.ui.widgets.caption import Caption, Pager, draw_caption
from lafortuna.game.ui.widgets.grid.board import GridLayout, Marks, draw_grid
from lafortuna.game.ui.widgets.pages import counted
from lafortuna.game.ui.widgets.panel.layout import GRID_AREA, PanelButton
from lafortuna.game.ui.widgets.parts import clock_text

_LAYOUT = GridLayout(GRID_AREA, 25)


def show_lines(stage: Stage, take_up: Callable[[Node], None]) -> None:
    if lines := stage.session.keeper.log.lines():
        stage.push(_LinesScreen(stage, lines, take_up))
    else:
        stage.say("No other lines", "Moves that you undo are kept here.")


class _LinesScreen(Screen):
    has_panel = True

    def __init__(self, stage: Stage, lines: list[Line], take_up: Callable[[Node], None]) -> None:
        super().__init__(stage)
        self._lines, self._take_up = lines, take_up
        self._index = 0

    @property
    def timed(self) -> bool:
        return self.session.game.open

    def handle(self, gesture: Gesture) -> None:
        match gesture:
            case Turn(steps):
                self._turn(steps)
            case Arrow(across, down):
                self._turn(across + down)
            case Select(False):
                self._choose()
            case Select(True) | Typed("escape" | "backspace"):
                self.stage.pop()

    def _turn(self, steps: int) -> None:
        self._index = min(max(self._index + steps, 0), len(self._lines) - 1)

    def _choose(self) -> None:
        self.stage.pop()
        self._take_up(self._lines[self._index].end)

    def draw(self, canvas: Canvas) -> None:
        theme, line = self.session.theme, self._lines[self._index]
        board, own = line.board, self.session.game.board
        differing = _differing(board.cells, own.cells) or _differing(board.notes, own.notes)
        canvas.fill(canvas.box, theme.panel)
        draw_grid(canvas, theme, _LAYOUT, board, Marks(cells=differing))
        text = (
            f"{counted(line.moves, 'other move')}, up to {clock_text(line.end.seconds)}.\n"
            f"{counted(board.empties, 'cell')} left.\n"
            "Tinted cells differ from your board, which is kept too."
        )
        buttons = [
            PanelButton("Back", self.stage.pop),
            PanelButton("Take", self._choose, chosen=True),
        ]
        title = f"Line {self._index + 1} of {len(self._lines)}"
        pager = Pager(self._index, len(self._lines), self._turn)
        controls = "Wheel: line", "Centre: take"
        draw_caption(canvas, theme, Caption(title, text, buttons, controls, pager))


def _differing(first: Sequence[int], second: Sequence[int]) -> frozenset[int]:
    return frozenset(cell for cell in CELLS if first[cell] != second[cell])
