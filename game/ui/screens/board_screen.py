"""A grid with a cursor, in which the wheel and the keys write digits."""

from abc import abstractmethod
from functools import partial

from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.moves import Action, Edit, apply
from lafortuna.game.ui.gestures import Arrow, Gesture, Turn, Typed
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.screen import Screen, Stage
from lafortuna.game.ui.views.grid import GridLayout, Marks, draw_grid
from lafortuna.game.ui.views.panel import GRID_AREA, Panel, draw_panel

_SETTLE_MS = 700
_SMALLEST_KILLER_CELL = 16  # has room for a sum beside a digit
_ERASERS = ("0", "delete", "backspace")


class BoardScreen(Screen):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.cursor = 0
        # Turning through digits is one move, made when the wheel has come to rest.
        self._dialled: int | None = None
        self._settles = 0

    @property
    @abstractmethod
    def board(self) -> Board: ...

    @abstractmethod
    def place(self, digit: int) -> None:
        """Write a digit, or 0, that the cursor's cell does not hold yet."""

    @abstractmethod
    def command(self, gesture: Gesture) -> None:
        """Any gesture that neither moves the cursor nor writes a digit."""

    @abstractmethod
    def marks(self, board: Board) -> Marks: ...

    @abstractmethod
    def panel(self, board: Board) -> Panel: ...

    @property
    def killer(self) -> bool:
        return self.board.puzzle.killer

    @property
    def due(self) -> int | None:
        return None if self._dialled is None else self._settles

    @property
    def busy_at_top(self) -> bool:
        return self.cursor < 36

    def tick(self) -> None:
        self.settle()

    def settle(self) -> None:
        digit, self._dialled = self._dialled, None
        if digit is not None:
            self.write(digit)

    def handle(self, gesture: Gesture) -> None:
        if isinstance(gesture, Turn):
            self.turn(gesture.steps)
            return
        self.settle()
        match gesture:
            case _ if self.stage.top is not self:
                pass  # that digit won the game
            case Arrow(across, down):
                row, column = divmod(self.cursor, 9)
                self.cursor = (row + down) % 9 * 9 + (column + across) % 9
            case Typed(name) if name in _ERASERS:
                self.type_digit(0)
            case Typed(name) if name.isdigit():
                self.type_digit(int(name))
            case _:
                self.command(gesture)

    def turn(self, steps: int) -> None:
        if self.editable():
            self._dialled = (self._shown().cells[self.cursor] + steps) % 10
            self._settles = self.stage.now + _SETTLE_MS

    def type_digit(self, digit: int) -> None:
        self.write(digit)

    def write(self, digit: int) -> None:
        if self.editable() and digit != self.board.cells[self.cursor]:
            self.place(digit)

    def editable(self) -> bool:
        """Whether the cursor's cell can change; if not, the player is told why."""
        if given := self.board.is_given(self.cursor):
            self.stage.remark = "A given cannot change"
        return not given

    def point(self, cell: int) -> None:
        self.cursor = cell

    def _shown(self) -> Board:
        if self._dialled is None:
            return self.board
        return apply(self.board, [Edit(Action.PLACE, self.cursor, self._dialled)])

    def draw(self, canvas: Canvas) -> None:
        theme, board = self.session.theme, self._shown()
        size = self.session.settings.cell_size
        layout = GridLayout(GRID_AREA, max(size, _SMALLEST_KILLER_CELL) if self.killer else size)
        canvas.fill(canvas.box, theme.panel)
        draw_grid(canvas, theme, layout, board, self.marks(board))
        for cell, box in enumerate(layout.cells):
            canvas.hotspot(box.inset(-1), partial(self.point, cell))
        panel = self.panel(board)
        draw_panel(canvas, theme, panel._replace(controls=self.stage.remark or panel.controls))
