"""One game: a puzzle, the moves made in it, and how it ended."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import chain
from typing import Annotated

from .board import Board
from .levels import Category
from .moves import IllegalMove, Move, apply
from .puzzle import Puzzle

# In edits, of which most moves have one. More would leave the EEPROM's journal too short to last.
HISTORY_LIMIT = 360
TITLE_BYTES = 60
MOST_HINTS = 2**16 - 1


class Outcome(IntEnum):
    """The numbers are part of the save format."""

    OPEN = 0
    WON = 1
    REVEALED = 2  # the program solved it, so it can no longer be won


@dataclass(frozen=True)
class Details:
    """What is kept with a game apart from its moves. Undo does not change it.

    These declarations are also the stored format (storage/fields.py), so new ones go at the end.
    """

    title: Annotated[str, range(TITLE_BYTES + 1)] = ""
    rating: Annotated[int | None, range(256)] = None  # in tenths
    hints: Annotated[int, range(MOST_HINTS + 1)] = 0  # how many the player has asked for
    daily: Annotated[int | None, range(1, 2**22)] = None  # a daily puzzle's `date.toordinal()`
    # Tells it from other games of its puzzle. The first needs none, which spares the EEPROM.
    attempt: Annotated[bytes | None, range(8, 9)] = None
    assisted: bool = False  # The player has had help that rests on the solution.
    repeat: bool = False  # The player has also worked on this puzzle in another game.
    notes_mode: bool = False


NO_DETAILS = Details()


def short_title(title: str) -> str:
    """As much of a title as `Details` can keep."""
    data = title.encode(errors="replace")
    if len(data) <= TITLE_BYTES:
        return data.decode()
    return data[: TITLE_BYTES - len("…".encode())].decode(errors="ignore") + "…"


@dataclass(frozen=True)
class Game:
    level: int | None  # None for the player's own puzzle
    origin: Board  # before the oldest move that is remembered
    history: tuple[Move, ...] = ()
    position: int = 0  # the moves from here on have been undone
    seconds: int = 0
    outcome: Outcome = Outcome.OPEN
    details: Details = NO_DETAILS
    _board: Board | None = field(default=None, compare=False, repr=False)
    # The boards after each of the first few moves, kept so that undo need not replay the game.
    _after: tuple[Board, ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def start(
        cls, puzzle: Puzzle, level: int | None = None, details: Details = NO_DETAILS
    ) -> "Game":
        return cls(level, Board.start(puzzle), details=details)

    @property
    def puzzle(self) -> Puzzle:
        return self.origin.puzzle

    @property
    def category(self) -> Category:
        return Category(self.level, self.puzzle.killer)

    @property
    def open(self) -> bool:
        return self.outcome is Outcome.OPEN

    @property
    def assisted(self) -> bool:
        """Games from version 2 of the save have only their count of hints to go by."""
        return self.details.assisted or self.details.hints > 0

    @property
    def unfinished(self) -> bool:
        """Whether it is still being played, which it can be after Solve or a win is undone.

        Looking back through a won game does not reopen it until a new move is made.
        """
        if self.open or self.board.solved:
            return self.open
        looking_back = self.outcome is Outcome.WON and self.position < len(self.history)
        return not (looking_back and self.redone().board.solved)

    @property
    def board(self) -> Board:
        if self._board is not None:
            return self._board
        board = apply(self.origin, chain(*self.history[: self.position]))
        object.__setattr__(self, "_board", board)
        return board

    def play(self, move: Move) -> "Game":
        """Make a move, which drops the ones that were undone. Solving an open game wins it."""
        board = apply(self.board, move)
        origin, history = self.origin, (*self.history[: self.position], move)
        after = self._after[: self.position]
        after += (board,) if len(after) == self.position else ()
        while sum(map(len, history)) > HISTORY_LIMIT:
            origin = after[0] if after else apply(origin, history[0])
            history, after = history[1:], after[1:]
        outcome = Outcome.WON if self.open and board.solved else self.outcome
        return replace(
            self,
            origin=origin,
            history=history,
            position=len(history),
            outcome=outcome,
            _board=board,
            _after=after,
        )

    def with_shorter_history(self) -> "Game":
        """The same board, without the oldest undo or, if there is none, the furthest redo."""
        if not self.position:
            return replace(self, history=self.history[:-1], _after=())
        origin, history = apply(self.origin, self.history[0]), self.history[1:]
        return replace(self, origin=origin, history=history, position=self.position - 1, _after=())

    def redone(self) -> "Game":
        return self.seek(len(self.history))

    def seek(self, position: int) -> "Game":
        """Undo or redo until this many moves stand."""
        if not 0 <= position <= len(self.history):
            raise IllegalMove(f"the history has no position {position}")
        boards = [self.origin, *self._after]
        for move in self.history[len(self._after) : position]:
            boards.append(apply(boards[-1], move))
        return replace(self, position=position, _board=boards[position], _after=tuple(boards[1:]))
