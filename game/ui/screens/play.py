"""Playing a game."""

from ...sudoku.board import Board
from ...sudoku.game import Outcome
from ...sudoku.grid import PEERS
from ...sudoku.levels import level_name
from ...sudoku.moves import Action, Edit, Move
from ..gestures import Gesture, Select, Typed
from ..grid_view import Marks
from ..menu import Item
from ..panel import Panel, PanelButton
from ..widgets import clock_text
from .board_screen import BoardScreen
from .dialog import Dialog
from .settings import SettingsScreen
from .win import WinScreen


class PlayScreen(BoardScreen):
    @property
    def board(self) -> Board:
        return self.session.game.board

    @property
    def timed(self) -> bool:
        return self.session.game.outcome is Outcome.OPEN

    def place(self, digit: int) -> None:
        self.play((Edit(Action.PLACE, self.cursor, digit),))

    def play(self, move: Move) -> None:
        was_open = self.timed
        self.session.play(move)
        if was_open and self.session.game.outcome is Outcome.WON:
            self.session.flush_wanted = True
            self.stage.push(WinScreen(self.stage))

    def command(self, gesture: Gesture) -> None:
        match gesture:
            case Select(False):
                self.check()
            case Select(True) | Typed("escape"):
                self.open_menu()

    def check(self) -> None:
        self.session.save_clock()
        self.session.flush_wanted = True
        board = self.board
        if board.clashes:
            self.stage.say("Wrong", f"Saved. {len(board.clashes)} cells clash.")
        elif board.empties:
            cells = "1 cell" if board.empties == 1 else f"{board.empties} cells"
            self.stage.say("Unfinished", f"Saved. {cells} to go.")
        else:
            self.stage.say("Solved", f"Saved. Your time is {clock_text(self.session.seconds)}.")

    def open_menu(self) -> None:
        stage = self.stage
        choices = [
            Item("Resume"),
            Item("Settings", lambda: stage.push(SettingsScreen(stage))),
            Item("Main menu", stage.home),
        ]
        stage.push(Dialog(stage, "Paused", "", choices))

    def marks(self, board: Board) -> Marks:
        return Marks(self.cursor, board.clashes, PEERS[self.cursor], board.cells[self.cursor])

    def panel(self, board: Board) -> Panel:
        return Panel(
            title="Solved" if self.board.solved else level_name(self.session.game.level),
            figure=clock_text(self.session.seconds),
            board=board,
            digit=board.cells[self.cursor],
            on_digit=lambda digit: self.type_digit(
                0 if digit == self.board.cells[self.cursor] else digit
            ),
            buttons=[PanelButton("Check", self.check), PanelButton("Menu", self.open_menu)],
            controls="Wheel: digit\nCentre: check\nHold: menu",
        )
