"""The commands of a game that concern the whole board."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from lafortuna.game.archive.events import Kind
from lafortuna.game.formats.killer_json import puzzle_line
from lafortuna.game.storage.save import Reveal
from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.finishing import finishing_move
from lafortuna.game.sudoku.game import Outcome
from lafortuna.game.sudoku.grid import cell_name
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
from lafortuna.game.ui.job import Result, Work
from lafortuna.game.ui.views.pages import counted
from lafortuna.game.ui.views.widgets import clock_text

from .busy import compute
from .dialog import Dialog
from .hint import HintScreen
from .menu import Item
from .starting import resume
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
        board = self._play.board

        def erase(move: Move) -> None:
            if not move:
                self._stage.say("No mistake to undo")
            elif self._play.play(move):
                self._stage.say("Mistakes undone", _mended(board, move))

        self._check_solution(partial(erasing_move, board), erase)

    def go_before_mistake(self) -> None:
        log = self._session.keeper.log
        game = log.whole_game(self._session.game, log.here)

        def go_back(position: int | None) -> None:
            if position is None:
                self._stage.say("Undo cannot mend it", "Undo mistakes can.")
            elif moves := game.position - position:
                self._play.seek(-moves)
                self._stage.say("Before the mistake", f"Went back {counted(moves, 'move')}.")
            else:
                self._stage.say("No mistake to undo")

        self._check_solution(partial(last_sound_position, game), go_back)

    def _check_solution(self, work: Work[Result], then: Callable[[Result], None]) -> None:
        """Even the answer that nothing is wrong is help."""

        def answer(result: Result) -> None:
            self._session.note(Kind.SOLUTION_CHECK)
            self._session.count_help()
            then(result)

        compute(self._stage, "Checking", work, answer)

    def toggle_checkpoint(self) -> None:
        self._session.note(Kind.CHECKPOINT)
        is_set = self._session.keeper.log.here.checkpoint
        self._stage.remark = "Checkpoint set" if is_set else "Checkpoint taken away"

    def return_to_checkpoint(self) -> None:
        log = self._session.keeper.log
        if checkpoint := log.checkpoint():
            self._stage.remark = "Back at the checkpoint"
            self._play.go_to(checkpoint)
        else:
            self._stage.remark = "No earlier checkpoint"

    def restart(self) -> None:
        """What the player has been shown of this puzzle still counts as help."""
        game, stage = self._session.game, self._stage
        details = replace(game.details, assisted=game.assisted or not game.open)
        kept = "under Load Game" if game.unfinished else "in History"
        worked = bool(self._session.keeper.log.events)

        def restarted() -> None:
            resume(stage)
            stage.say("Started again", f"The earlier attempt is {kept}." if worked else "")

        self._session.start(game.puzzle, game.level, details, restarted)

    def hint(self) -> None:
        stage, game = self._stage, self._session.game
        if game.board.solved:
            self.check()
            return

        def show(hint: Hint) -> None:
            self._session.note(Kind.HINT, hint.step.technique.encode())
            self._session.count_help(hints=not hint.repeated)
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

            def show() -> None:
                if watch:
                    stage.push(WatchScreen(stage, start))

            if move:
                self._session.commit(Reveal(move), show)
            else:
                show()

        compute(stage, "Solving", find, reveal)

    def confirm_solve(self) -> None:
        text = "The board is filled in, and this game will not count as a win."
        watch = partial(self.solve, watch=True)
        choices = [Item("Back"), Item("Solve", self.solve), Item("Watch it solve", watch)]
        self._stage.push(Dialog(self._stage, "Solve it?", text, choices))

    def check(self) -> None:
        session, say, board = self._session, self._stage.say, self._play.board
        session.save_clock()
        session.note(Kind.CHECK)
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


def _mended(board: Board, move: Move) -> str:
    """What Undo mistakes did, cell by cell if there are few."""
    erased = [f"the {board.cells[e.cell]} in {cell_name(e.cell)}" for e in move if not e.digit]
    noted = [f"the note {e.digit} in {cell_name(e.cell)}" for e in move if e.digit]
    return " ".join(
        f"{verb} {' and '.join(names) if len(names) <= 2 else counted(len(names), noun)}."
        for verb, names, noun in (("Erased", erased, "wrong digit"), ("Put back", noted, "note"))
        if names
    )
