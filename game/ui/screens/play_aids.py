"""Aids that watch a game: the wrong digits, the offer to finish, and the guard on entries."""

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
        board = self._session.game.board
        if self._session.settings.offer_finish and self._seen != (board.cells, board.eliminated):
            self._seen, self._search = (board.cells, board.eliminated), self._stage.now + _PAUSE_MS
        return min((time for time in (self._poll, self._search) if time is not None), default=None)

    def tick(self) -> None:
        self._poll = None  # The next frame asks for the solution again.
        if self._search is not None and self._stage.now >= self._search:
            self._search, self._only_singles = None, worth_offering(self._session.game.board)

    def wrong_cells(self, shown: Board) -> frozenset[int]:
        """A digit that the wheel is only passing is not judged, nor is any with two solutions."""
        if not self._session.settings.show_wrong_digits:
            return frozenset()
        jobs, cells = self._session.jobs, self._session.game.board.cells
        self._solving = self._solving or jobs.start(shown.puzzle.solve)
        if not jobs.wait(self._solving, 0):
            self._poll = self._stage.now + _POLL_MS
            return frozenset()
        verdict, solution = self._solving.future.result()
        if verdict is not Verdict.UNIQUE or not solution:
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
