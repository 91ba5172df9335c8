"""Aids that watch a game: the wrong digits, the offer to finish, and the guard on entries."""

from lafortuna.game.archive.events import Kind
from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.finishing import worth_offering
from lafortuna.game.sudoku.grid import CELLS
from lafortuna.game.ui.job import Job
from lafortuna.game.ui.screen import Stage
from lafortuna.native import Answer, Verdict

_PAUSE_MS = 300  # The search for singles waits for such a pause, so that it delays no frame.
_POLL_MS = 100
_CONFIRM_MS = 3000


class Aids:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._session = stage, stage.session
        self._solving: Job[Answer] | None = None
        self._solution: bytes | None = None
        self._poll: int | None = None
        self._seen: tuple[bytes, tuple[int, ...]] | None = None
        self._search: int | None = None
        self._only_singles = False

    @property
    def offers_finish(self) -> bool:
        return (
            self._only_singles and self._session.settings.offer_finish and self._session.game.open
        )

    @property
    def due(self) -> int | None:
        return min((time for time in (self._poll, self._search) if time is not None), default=None)

    def update(self) -> bool:
        """Catch up with the board, and return whether there is something new to show."""
        session, now, shown = self._session, self._stage.now, (self._only_singles, self._solution)
        game, settings = session.game, session.settings
        if settings.offer_finish and self._seen != (game.board.cells, game.board.eliminated):
            self._seen, self._search = (game.board.cells, game.board.eliminated), now + _PAUSE_MS
        if self._search is not None and now >= self._search:
            self._search, self._only_singles = None, worth_offering(game.board)
        self._poll = None
        if settings.show_wrong_digits:
            self._solving = self._solving or session.jobs.start(game.puzzle.solve)
            if not session.jobs.wait(self._solving, 0):
                self._poll = now + _POLL_MS
            elif (answer := self._solving.future.result()).verdict is Verdict.UNIQUE:
                self._solution = answer.solution
        marked = settings.show_wrong_digits and game.board.cells != game.puzzle.givens
        if marked and game.open and not game.details.assisted:
            session.note(Kind.SOLUTION_CHECK)
            session.count_help()
        return shown != (self._only_singles, self._solution)

    def wrong_cells(self, shown: Board) -> frozenset[int]:
        """A digit that the wheel is only passing is not judged, nor is any with two solutions."""
        cells, solution = self._session.game.board.cells, self._solution
        if not (solution and self._session.settings.show_wrong_digits):
            return frozenset()
        return frozenset(c for c in CELLS if 0 != cells[c] == shown.cells[c] != solution[c])

    def leave(self) -> None:
        if self._solving:
            self._solving.cancel()


class Guard:
    """With its setting on, it keeps a stray key or wheel click from overwriting an entry."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._refused = (-1, 0, 0)  # the cell, the digit and the time
        self._dialled = (-1, 0)  # the cell and the time

    def allows(self, cell: int, digit: int) -> bool:
        """A digit is refused the first time, and accepted if it comes again soon."""
        now = self._stage.now
        if not self._guards(cell) or digit == self._stage.session.game.board.cells[cell]:
            return True
        again = self._refused[:2] == (cell, digit) and now < self._refused[2] + _CONFIRM_MS
        self._refused = (-1, 0, 0) if again else (cell, digit, now)
        if not again:
            self._stage.remark = "Guarded: press it again"
        return again

    def allows_wheel(self, cell: int) -> bool:
        """A brush of the wheel gives several clicks, so only the filling turn may go on."""
        now = self._stage.now
        going_on = self._dialled[0] == cell and now < self._dialled[1] + _CONFIRM_MS
        if self._guards(cell) and not going_on:
            self._stage.remark = "Guarded: hold centre and turn"
            return False
        self._dialled = cell, now
        return True

    def _guards(self, cell: int) -> bool:
        session = self._stage.session
        board = session.game.board
        return session.settings.guard_entries and board.cells[cell] != board.puzzle.givens[cell]
