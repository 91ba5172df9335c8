"""Leafing through a collection. Reading and rating go on behind the screen."""

from functools import partial

from lafortuna.game.formats.collections import Collection
from lafortuna.game.formats.entry import Entry
from lafortuna.game.formats.source import SourceError
from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.grid import EMPTY_GRID
from lafortuna.game.sudoku.logic.engine import steps
from lafortuna.game.sudoku.puzzle import CancelCheck, Puzzle, PuzzleError
from lafortuna.game.ui.gestures import Arrow, Gesture, Select, Turn, Typed
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.job import Job
from lafortuna.game.ui.screen import Screen, Stage
from lafortuna.game.ui.views.panel import PanelButton
from lafortuna.game.ui.views.step import Caption, draw_caption, draw_region

from .busy import compute
from .starting import play_puzzle

LIMIT = 20_000  # puzzles, far more than anyone leafs through
_LOOK_MS = 100
_MAX_INLINE_SECONDS = 0.003
_JUMP = 20


def browse(stage: Stage, collection: Collection, *, straight_in: bool = False) -> None:
    """With `straight_in`, a collection of just one puzzle is played at once."""
    stage.push(screen := _BrowseScreen(stage, collection, straight_in))
    screen.tick()


class _BrowseScreen(Screen):
    def __init__(self, stage: Stage, collection: Collection, straight_in: bool) -> None:
        super().__init__(stage)
        self._collection, self._straight_in = collection, straight_in
        self._entries: list[Entry] = []
        self._index = 0
        self._reading = self.session.jobs.start(self._read)
        self._rating: Job[str] | None = None
        self._looked: int | None = None  # None once there is nothing more to wait for

    def _read(self, check_cancelled: CancelCheck) -> None:
        name = self._collection.name
        try:
            for entry in self._collection.read(check_cancelled):
                check_cancelled()
                if len(self._entries) == LIMIT:
                    raise SourceError(f"Only the first {LIMIT:,} puzzles are shown.")
                self._entries.append(entry)
        except SourceError as error:
            self._entries.append(Entry(name, None, str(error)))
        if not self._entries:
            self._entries.append(Entry(name, None, "It has no puzzles."))

    @property
    def _entry(self) -> Entry | None:
        return self._entries[self._index] if self._entries else None

    @property
    def due(self) -> int | None:
        return None if self._looked is None else self._looked + _LOOK_MS

    def tick(self) -> None:
        jobs = self.session.jobs
        read = jobs.wait(self._reading, _MAX_INLINE_SECONDS)
        if read:
            self._reading.future.result()
        if self._rating is None and (entry := self._entry):
            self._rating = jobs.start(partial(_describe, entry))
        rated = self._rating is not None and jobs.wait(self._rating, _MAX_INLINE_SECONDS)
        self._looked = None if read and rated else self.stage.now
        if read and self._straight_in:
            self._straight_in = False
            if len(self._entries) == 1:
                self._play()

    def leave(self) -> None:
        self._reading.cancel()
        self._forget_rating()

    def _forget_rating(self) -> None:
        if self._rating:
            self._rating.cancel()
        self._rating = None

    def handle(self, gesture: Gesture) -> None:
        match gesture:
            case Turn(steps) | Arrow(steps, 0):
                self._leaf(steps)
            case Arrow(_, down):
                self._leaf(down * (_JUMP if len(self._entries) > 2 * _JUMP else 1))
            case Select(False):
                self._play()
            case Select(True) | Typed("escape" | "backspace"):
                self.stage.pop()

    def _leaf(self, steps: int) -> None:
        self._index = (self._index + steps) % max(1, len(self._entries))
        self._forget_rating()
        self.tick()

    def _play(self) -> None:
        if (entry := self._entry) and (puzzle := entry.puzzle):
            compute(self.stage, "Checking", puzzle.check, lambda _: play_puzzle(self.stage, puzzle))

    def draw(self, canvas: Canvas) -> None:
        theme, entry = self.session.theme, self._entry
        puzzle = entry.puzzle if entry and entry.puzzle else Puzzle(EMPTY_GRID)
        draw_region(canvas, theme, Board.start(puzzle), frozenset())
        more = "" if self._reading.future.done() else "+"
        title = f"{self._index + 1:,} of {len(self._entries):,}{more}" if entry else "Reading"
        rating = self._rating.future if self._rating else None
        words = rating.result() if rating and rating.done() else "Rating..." if entry else ""
        name = (entry and entry.title) or self._collection.name
        buttons = [
            PanelButton("Back", self.stage.pop),
            PanelButton("Prev", partial(self._leaf, -1)),
            PanelButton("Next", partial(self._leaf, 1)),
            PanelButton("Play", self._play, chosen=True),
        ]
        controls = "Wheel: leaf, Centre: play, Hold: back"
        draw_caption(canvas, theme, Caption(title, f"{name[:60]}\n{words}", buttons, controls))


def _describe(entry: Entry, check_cancelled: CancelCheck) -> str:
    if (puzzle := entry.puzzle) is None:
        return entry.problem
    try:
        unique = puzzle.check(check_cancelled)
    except PuzzleError as error:
        return f"Unplayable: {error}"
    size = (
        f"{len(puzzle.cages)} cages" if puzzle.killer else f"{81 - puzzle.givens.count(0)} givens"
    )
    if not unique:
        return f"{size}\nSeveral solutions; any of them wins."
    hardest = max(steps(puzzle, check_cancelled), key=lambda step: step.rating)
    return f"{size}\nRating {hardest.rating:.1f}\n{hardest.technique}"
