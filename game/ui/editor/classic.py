"""Entering one's own puzzle."""

from dataclasses import replace
from functools import partial

from lafortuna.game.storage.save import SetDraft
from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.grid import EMPTY_GRID
from lafortuna.game.sudoku.puzzle import Puzzle
from lafortuna.game.ui.gestures import Arrow, Gesture, Select, Typed
from lafortuna.game.ui.play.assistance import solve
from lafortuna.game.ui.screen import Stage
from lafortuna.game.ui.widgets.board_screen import BoardScreen, stepped
from lafortuna.game.ui.widgets.busy import compute
from lafortuna.game.ui.widgets.dialog import Dialog
from lafortuna.game.ui.widgets.grid.board import Marks
from lafortuna.game.ui.widgets.menu import Item
from lafortuna.game.ui.widgets.panel.layout import Panel, PanelButton
from lafortuna.game.ui.widgets.starting import play_puzzle
from lafortuna.native import Verdict

_BLANK = Puzzle(EMPTY_GRID)
_SOLUTIONS = {Verdict.NONE: "None", Verdict.UNIQUE: "One", Verdict.MULTIPLE: "Several"}


class EditorScreen(BoardScreen):
    cursor = 0

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        # Undo goes on into what was erased or replaced on earlier visits.
        earlier = self.session.archive.drafts.earlier(killer=self.killer)
        self._drafts = [*(draft for draft in earlier if draft != self.draft), self.draft]
        self._opened = self._at = len(self._drafts) - 1

    @property
    def killer(self) -> bool:
        return False

    @property
    def draft(self) -> Puzzle:
        return self.session.store.save.drafts.get(self.killer, _BLANK)

    @property
    def board(self) -> Board:
        # Its digits are entries here, which can change; they become givens in play.
        return Board(replace(self.draft, givens=EMPTY_GRID), self.draft.givens)

    def change(self, draft: Puzzle) -> None:
        """What was undone goes before it, where Undo still finds it."""
        if draft != self.draft:
            self._drafts += [self.draft, draft] if self._undone else [draft]
            self._go_to(len(self._drafts) - 1)

    @property
    def _undone(self) -> bool:
        return self._at < len(self._drafts) - 1

    def undo(self) -> None:
        if self._at <= self._opened:
            self.stage.remark = (
                "An earlier draft. Redo goes back" if self._at else "Nothing to undo"
            )
        self._go_to(max(self._at - 1, 0))

    def redo(self) -> None:
        self._go_to(self._at + self._undone)

    def _go_to(self, index: int) -> None:
        change = SetDraft(self._drafts[index], self.killer)
        if change.puzzle != self.draft:
            self.session.commit(change, partial(setattr, self, "_at", index))

    def step(self, arrow: Arrow) -> None:
        self.cursor = stepped(self.cursor, arrow)

    def point(self, cell: int) -> None:
        self.cursor = cell

    def place(self, digit: int) -> None:
        givens = bytearray(self.draft.givens)
        givens[self.cursor] = digit
        self.change(replace(self.draft, givens=bytes(givens)))

    def handle(self, gesture: Gesture) -> None:
        super().handle(gesture)
        # A grid is typed as it is read, with 0 for an empty cell.
        if isinstance(gesture, Typed) and gesture.name.isdigit() and not self.killer:
            self.cursor = (self.cursor + 1) % 81

    def command(self, gesture: Gesture) -> None:
        match gesture:
            case Select() | Typed("escape"):
                self.open_menu()
            case Typed("ctrl+z" | "u"):
                self.undo()
            case Typed("ctrl+y" | "ctrl+shift+z" | "r"):
                self.redo()

    def open_menu(self) -> None:
        self.stage.push(Dialog(self.stage, "Your puzzle", "", self.choices()))

    def choices(self) -> list[Item]:
        actions = [Item(button.label, button.click) for button in EditorScreen.buttons(self)]
        actions[3:3] = [Item("Redo", self.redo)] * self._undone
        return [*actions, Item("Main menu", self.stage.home), Item("Back")]

    def buttons(self) -> list[PanelButton]:
        return [
            PanelButton("Play", partial(self._start, solved=False)),
            PanelButton("Solve", partial(self._start, solved=True)),
            PanelButton("Undo", self.undo),
            PanelButton("Clear", partial(self.change, _BLANK)),
        ]

    def _start(self, *, solved: bool) -> None:
        stage, draft = self.stage, self.draft

        def show_solution() -> None:
            stage.resume()
            solve(stage, watch=draft.killer)

        def start() -> None:
            if solved:
                self.session.start(draft, then=show_solution)
            else:
                play_puzzle(stage, draft)

        def judge(unique: bool) -> None:
            if unique:
                start()
            else:
                choices = [Item("Back"), Item("Go on anyway", start)]
                stage.push(Dialog(stage, "Several solutions", "Any of them will count.", choices))

        compute(stage, "Checking", draft.check, judge)

    def headline(self, board: Board) -> tuple[str, str]:
        return "Solutions", _SOLUTIONS[Puzzle(board.cells).solve().verdict]

    def marks(self, board: Board) -> Marks:
        return Marks(self.cursor, board.clashes, board.puzzle.peers[self.cursor])

    def panel(self, board: Board) -> Panel:
        here = board.cells[self.cursor]
        return Panel(
            *self.headline(board),
            digit=here,
            on_digit=lambda digit: self.write(0 if digit == here else digit),
            buttons=self.buttons(),
            controls="Wheel: digit\nCentre: menu",
            on_menu=self.open_menu,
        )
