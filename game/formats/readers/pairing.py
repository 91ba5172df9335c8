"""Tells puzzles from the solutions and saved progress that files put before or after them."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from lafortuna.game.formats.entry import Entry
from lafortuna.game.formats.errors import SourceError
from lafortuna.game.sudoku.cages import UNSTATED
from lafortuna.game.sudoku.grid import EMPTY_GRID
from lafortuna.game.sudoku.puzzle import Puzzle

from .cells import FEWEST_GIVENS, Found, Role
from .lines import Run

WINDOW = 1000  # how many puzzles may stand between a puzzle and its solution
_NEARLY = 8  # differing bits, which is two or three mistyped digits
_GIVEN_MASK = bytes([0] + [255] * 255)


def is_full(puzzle: Puzzle) -> bool:
    return 0 not in puzzle.givens and not puzzle.killer


def is_progress(puzzle: Puzzle | None, later: Puzzle | None) -> bool:
    """Whether `later` has all the givens of `puzzle`, and mostly fits its cages."""
    if not puzzle or not later or later.killer or is_full(puzzle):
        return False
    if puzzle.killer:
        return is_progress(Puzzle(puzzle.givens), later) and _mostly_fits_cages(puzzle, later)
    return _Recent(Entry("", puzzle)).differences(later.givens, int.from_bytes(later.givens)) == 0


def _mostly_fits_cages(killer: Puzzle, later: Puzzle) -> bool:
    """A player makes some mistakes, but an unrelated puzzle breaks most cages that it fills."""
    right = wrong = 0
    for total, cells in (cage for cage in killer.cages if cage.total != UNSTATED):
        digits = [later.givens[cell] for cell in cells]
        right += all(digits) and sum(digits) == total
        wrong += sum(digits) != total if all(digits) else sum(digits) >= total
    return right >= wrong or _has_few_givens(later)


def _has_few_givens(puzzle: Puzzle) -> bool:
    return 81 - puzzle.givens.count(0) < FEWEST_GIVENS


def joined(grid: Entry, cages: Entry) -> Entry:
    """One entry's givens with another's cages."""
    puzzle = grid.puzzle and cages.puzzle and Puzzle(grid.puzzle.givens, cages.puzzle.cages)
    return grid._replace(puzzle=puzzle, problem="" if puzzle else cages.problem or grid.problem)


def _may_be_givens(found: Found) -> bool:
    puzzle = found.entry.puzzle
    few = puzzle is not None and _has_few_givens(puzzle)
    return found.role is Role.GIVENS or (found.role is Role.DRAWN and few)


@dataclass
class _Recent:
    entry: Entry

    @cached_property
    def _bits(self) -> tuple[int, int]:
        givens = self.entry.puzzle.givens if self.entry.puzzle else EMPTY_GRID
        return int.from_bytes(givens), int.from_bytes(givens.translate(_GIVEN_MASK))

    @cached_property
    def is_open(self) -> bool:
        """Whether it has empty cells, and enough clues that no grid fits it by chance."""
        puzzle = self.entry.puzzle
        return bool(puzzle and (0 < puzzle.givens.count(0) < 72 or len(puzzle.cages) > 9))

    def differences(self, grid: bytes, number: int) -> int:
        """Grids are compared as big numbers, because a thousand may have to be tried."""
        givens, mask = self._bits
        count = ((number ^ givens) & mask).bit_count()
        for total, cells in self.entry.puzzle.cages if self.entry.puzzle else ():
            count += 2 * (total not in (UNSTATED, sum(grid[cell] for cell in cells)))
        return count


class Pairing:
    """With `wait`, an entry is held back until its solution can no longer follow.

    Without it, entries go out at once, and solutions that follow them are only passed over.
    """

    def __init__(self, wait: bool) -> None:
        self._wait = wait
        self._recent: deque[_Recent | Run] = deque()
        self._count = 0  # of the puzzles in `_recent`
        self._full_grids = 0  # in a row, at its end
        self._last: Entry | None = None

    def entries(self, finds: Iterable[Found | Run]) -> Iterator[Entry | Run]:
        held: Found | None = None  # a grid that cannot be judged until the next one is seen
        fault = None
        try:
            for found in finds:
                if held:
                    found = yield from self._settle(held, found)
                    held = None
                if isinstance(found, Run) or not self._belongs_to_recent(found):
                    if isinstance(found, Run) or not self._is_doubtful(found):
                        yield from self._add(found if isinstance(found, Run) else found.entry)
                    else:
                        held = found
        except SourceError as error:
            fault = error
        if held:
            yield from self._settle(held, Found(Entry("", None)))
        if self._wait:
            yield from (item.entry for item in self._recent if isinstance(item, _Recent))
        if fault:
            raise fault

    def _is_doubtful(self, found: Found) -> bool:
        """A grid may be the next puzzle's solution or givens, or progress if candidates follow."""
        puzzle, last = found.entry.puzzle, self._last and self._last.puzzle
        if _may_be_givens(found):
            return True
        if puzzle and is_full(puzzle):
            return found.role is not Role.PUZZLE
        return found.role is Role.DRAWN and is_progress(last, puzzle)

    def _settle(
        self, held: Found, following: Found | Run
    ) -> Generator[Entry | Run, None, Found | Run]:
        grid = held.entry.puzzle or Puzzle(EMPTY_GRID)
        entry = following.entry(0) if isinstance(following, Run) else following.entry
        role = following.role if isinstance(following, Found) else None
        if role is Role.CAGES and _may_be_givens(held):
            return Found(joined(held.entry, entry))
        if not is_full(grid):
            if role is Role.CANDIDATES and is_progress(grid, entry.puzzle):
                return following
        elif is_progress(entry.puzzle, grid) and _Recent(entry).is_open and not entry.solution:
            if isinstance(following, Found):
                return following._replace(entry=entry._replace(solution=grid.givens))
            return following
        elif held.role is Role.SOLUTION and (
            self._attach(grid.givens, _NEARLY) or (self._last and not self._last.puzzle)
        ):
            return following
        yield from self._add(held.entry)
        return following

    def _belongs_to_recent(self, found: Found) -> bool:
        grid, role, last = found.entry.puzzle, found.role, self._last and self._last.puzzle
        if not grid or role in (Role.PUZZLE, Role.GIVENS):
            return False
        if is_full(grid):
            if not is_progress(last, grid):
                return self._attach(grid.givens, 0)
            if isinstance(item := self._recent[-1], _Recent) and not item.entry.solution:
                item.entry = item.entry._replace(solution=grid.givens)
            return True
        if role is Role.PROGRESS and not grid.killer and self._match(grid.givens, 0):
            return True
        return role in (Role.CANDIDATES, Role.PROGRESS) and is_progress(last, grid)

    def _attach(self, solution: bytes, tolerance: int) -> bool:
        if item := self._match(solution, tolerance):
            item.entry = item.entry._replace(solution=item.entry.solution or solution)
        return bool(item)

    def _match(self, grid: bytes, tolerance: int) -> _Recent | None:
        if self._full_grids >= self._count:
            return None
        items: list[_Recent] = []
        for item in self._recent:
            if isinstance(item, Run):
                items += (_Recent(item.entry(i)) for i in range(item.length)[-WINDOW:])
            else:
                items.append(item)
        self._recent, self._count, number = deque(items), len(items), int.from_bytes(grid)
        fitting = [i for i in items if i.is_open and i.differences(grid, number) <= tolerance]
        return min(fitting, key=lambda item: bool(item.entry.solution), default=None)

    def _add(self, item: Entry | Run) -> Iterator[Entry | Run]:
        self._last = item.entry(item.length - 1) if isinstance(item, Run) else item
        full = self._last.puzzle is None or is_full(self._last.puzzle)
        self._full_grids = self._full_grids + 1 if full else 0
        self._recent.append(item if isinstance(item, Run) else _Recent(item))
        self._count += _length(item)
        if not self._wait:
            yield item
        while self._count - _length(self._recent[0]) >= WINDOW:
            self._count -= _length(oldest := self._recent.popleft())
            if self._wait and isinstance(oldest, _Recent):
                yield oldest.entry


def _length(item: object) -> int:
    return item.length if isinstance(item, Run) else 1
