"""The commands of a game that concern the whole board."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from lafortuna.game.formats.killer_json import puzzle_line
from lafortuna.game.storage.save import Reveal, SetDetails
from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.finishing import finishing_move
from lafortuna.game.sudoku.game import MOST_HINTS, Outcome
from lafortuna.game.sudoku.hints import (
    Hint,
    erasing_move,
    find_hint,
    last_sound_position,
    solving_move,
)
from lafortuna.game.sudoku.logic.deduction import Deduction
from lafortuna.game.sudoku.logic.engine import starting_position
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.moves import Action, Edit, Move
from lafortuna.game.sudoku.pencil_marks import pencil_marks
from lafortuna.game.sudoku.puzzle import CancelCheck, cage_name
from lafortuna.game.ui.views.widgets import clock_text

from .busy import compute
from .dialog import Dialog
from .hint import HintScreen
from .menu import Item
from .watch import WatchScreen

if TYPE_CHECKING:
    from .play import PlayScreen


class Commands:
    def __init__(self, play: "PlayScreen") -> None:
        self._play, self._stage, self._session = play, play.stage, play.session
        self._known_steps: dict[Position, Deduction] = {}

    def fill_notes(self) -> None:
        self._play.play((Edit(Action.FILL_NOTES),))
        board = self._play.board
        pairs = zip(board.eliminated, board.candidates_within_sums(), strict=True)
        if any(eliminated & candidates for eliminated, candidates in pairs):
            self._stage.remark = "Your eliminations are kept"

    def clear_board(self) -> None:
        if self._play.edit((Edit(Action.CLEAR_BOARD),)):
            self._stage.remark = "Cleared. Undo brings it back"

    def undo_mistakes(self) -> None:
        play, game = self._play, self._session.game

        def find(check_cancelled: CancelCheck) -> int | Move:
            position = last_sound_position(game, check_cancelled)
            return erasing_move(game.board, check_cancelled) if position is None else position

        def undo(found: int | Move) -> None:
            if not isinstance(found, int):
                play.play(found)
                self._stage.say("Mistakes erased", "They were older than undo can reach.")
            elif found == game.position:
                self._stage.say("No mistake to undo")
            else:
                play.seek(found - game.position)

        compute(self._stage, "Checking", find, undo)

    def hint(self) -> None:
        stage, game = self._stage, self._session.game
        if game.board.solved:
            self.check()
            return

        def show(hint: Hint) -> None:
            if game.open and not hint.repeated:
                hints = min(game.details.hints + 1, MOST_HINTS)
                self._session.store.commit(SetDetails({"hints": hints}))
            stage.push(HintScreen(stage, hint, self._play.play))

        work = partial(find_hint, game.board, known=self._known_steps)
        compute(stage, "Looking for a hint", work, show)

    def finish(self) -> None:
        """It works only while it is offered, so that a stray key cannot end an easy puzzle."""
        move = finishing_move(self._play.board) if self._play.aids.offers_finish else ()
        self._play.edit(move, otherwise="Too early to finish")

    def solve(self, *, watch: bool = False) -> None:
        board, stage = self._play.board, self._stage

        def find(check_cancelled: CancelCheck) -> tuple[Move, Position]:
            start = starting_position(Board.start(board.puzzle), check_cancelled)
            return solving_move(board, check_cancelled), start

        def reveal(found: tuple[Move, Position]) -> None:
            move, start = found
            if move:
                self._session.store.commit(Reveal(move))
            if watch:
                stage.push(WatchScreen(stage, start))

        compute(stage, "Solving", find, reveal)

    def confirm_solve(self) -> None:
        text = "The board is filled in, and this game will not count as a win."
        watch = partial(self.solve, watch=True)
        choices = [Item("Solve", self.solve), Item("Watch it solve", watch), Item("Back")]
        self._stage.push(Dialog(self._stage, "Solve it?", text, choices))

    def check(self) -> None:
        session, say, board = self._session, self._stage.say, self._play.board
        session.save_clock()
        session.request_flush()
        if board.clashes:
            say("Wrong", f"Saved. {len(board.clashes)} cells clash.")
        elif board.impossible_sums:
            cage = cage_name(min(board.impossible_sums))
            say("Wrong", f"Saved. The sum of {cage} is impossible.")
        elif board.empties:
            cells = "1 cell" if board.empties == 1 else f"{board.empties} cells"
            say("Unfinished", f"Saved. {cells} to go.")
        elif session.game.outcome is Outcome.WON:
            say("Solved", f"Saved. Your time is {clock_text(session.seconds)}.")
        else:
            say("Solved", "Saved. Solve was used, so it is no win.")

    def copy(self, *, with_notes: bool = False) -> None:
        board = self._play.board
        if with_notes:
            text = f"{puzzle_line(board.puzzle)}\n{pencil_marks(board)}\n"
        else:
            text = puzzle_line(replace(board.puzzle, givens=board.cells))
        self._stage.say("Copied" if self._session.copy(text) else "There is no clipboard here")
