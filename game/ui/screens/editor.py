"""Entering one's own puzzle."""

from collections import deque
from dataclasses import replace
from functools import partial

from lafortuna.native import Verdict

from ...storage.save import SetDraft
from ...sudoku.board import Board
from ...sudoku.grid import EMPTY_GRID
from ...sudoku.puzzle import Puzzle
from ..gestures import Gesture, Select, Typed
from ..grid_view import Marks
from ..menu import Item
from ..panel import Panel, PanelButton
from ..screen import Stage
from .board_screen import BoardScreen
from .dialog import Dialog
from .starting import play_puzzle

_BLANK = Puzzle(EMPTY_GRID)
_SOLUTIONS = {Verdict.NONE: "None", Verdict.UNIQUE: "One", Verdict.MULTIPLE: "Several"}


class EditorScreen(BoardScreen):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._earlier: deque[Puzzle] = deque(maxlen=256)

    @property
    def draft(self) -> Puzzle:
        return self.session.store.save.draft or _BLANK

    @property
    def board(self) -> Board:
        # Its digits are entries here, which can change; they become givens in play.
        return Board(replace(self.draft, givens=EMPTY_GRID), self.draft.givens)

    def change(self, draft: Puzzle) -> None:
        if draft != self.draft:
            self._earlier.append(self.draft)
            self.session.store.commit(SetDraft(draft))

    def undo(self) -> None:
        if self._earlier:
            self.session.store.commit(SetDraft(self._earlier.pop()))
        else:
            self.stage.remark = "Nothing to undo"

    def place(self, digit: int) -> None:
        givens = bytearray(self.draft.givens)
        givens[self.cursor] = digit
        self.change(replace(self.draft, givens=bytes(givens)))

    def command(self, gesture: Gesture) -> None:
        match gesture:
            case Select() | Typed("escape"):
                self.open_menu()
            case Typed("ctrl+z" | "u"):
                self.undo()

    def open_menu(self) -> None:
        choices = [Item(button.label, button.click) for button in self._buttons()]
        choices += [Item("Main menu", self.stage.home), Item("Back")]
        self.stage.push(Dialog(self.stage, "Your puzzle", "", choices))

    def _buttons(self) -> list[PanelButton]:
        return [
            PanelButton("Play", partial(self._start, solved=False)),
            PanelButton("Solve", partial(self._start, solved=True)),
            PanelButton("Undo", self.undo),
            PanelButton("Clear", partial(self.change, _BLANK)),
        ]

    def _start(self, *, solved: bool) -> None:
        draft = self.draft
        if draft.solve().solution is None:
            self.stage.say("No solution", draft.flaw() or "Check the digits.")
        elif all(draft.givens):
            self.stage.say("Already solved", "Every cell is given.")
        else:
            play_puzzle(self.stage, draft, solved=solved)

    def marks(self, board: Board) -> Marks:
        return Marks(self.cursor, board.clashes, board.puzzle.peers[self.cursor])

    def panel(self, board: Board) -> Panel:
        here = board.cells[self.cursor]
        return Panel(
            title="Solutions",
            figure=_SOLUTIONS[replace(self.draft, givens=board.cells).solve().verdict],
            digit=here,
            on_digit=lambda digit: self.write(0 if digit == here else digit),
            buttons=self._buttons(),
            controls="Wheel: digit\nCentre: play\nor more",
            on_menu=self.open_menu,
        )
