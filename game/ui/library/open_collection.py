"""Reading a collection and judging its puzzles. All of this runs as jobs, behind the screen."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from lafortuna.game.archive.keys import puzzle_key
from lafortuna.game.formats.collections import Collection
from lafortuna.game.formats.entry import Entry
from lafortuna.game.formats.errors import SourceError
from lafortuna.game.sudoku.game import Details, short_title
from lafortuna.game.sudoku.puzzle import CancelCheck, PuzzleError
from lafortuna.game.sudoku.ratings import BANDS, Rating, rate

LIMIT = 20_000  # puzzles of one collection


class Assessment(NamedTuple):
    problem: str = ""  # why it cannot be played
    rating: Rating | None = None  # None also for a puzzle with several solutions


class Filter(NamedTuple):
    name: str
    tenths: range | None = None
    unsolved: bool = False


EVERY_PUZZLE, UNSOLVED = Filter("All puzzles"), Filter("Unsolved", unsolved=True)
FILTERS = (EVERY_PUZZLE, UNSOLVED, *(Filter(f"Rated {name}", tenths) for name, tenths in BANDS))


def next_filter(current: Filter, steps: int) -> Filter:
    return FILTERS[(FILTERS.index(current) + steps) % len(FILTERS)]


class OpenCollection:
    """A collection's entries as far as they have been read, and what is known about each."""

    def __init__(self, collection: Collection) -> None:
        self.collection = collection
        self.entries: list[Entry] = []
        self.assessments: dict[int, Assessment] = {}

    def read(self, check_cancelled: CancelCheck) -> None:
        """Afterwards there is at least one entry, if only to say what went wrong."""
        name = self.collection.name
        try:
            for entry in self.collection.read(check_cancelled):
                check_cancelled()
                if len(self.entries) == LIMIT:
                    raise SourceError(f"Only the first {LIMIT:,} puzzles are shown.")
                self.entries.append(entry)
        except SourceError as error:
            self.entries.append(Entry(name, None, str(error)))
        if not self.entries:
            self.entries.append(Entry(name, None, "It has no puzzles."))

    def assess(self, index: int, check_cancelled: CancelCheck) -> Assessment:
        if index not in self.assessments:
            self.assessments[index] = _assess(self.entries[index], check_cancelled)
        return self.assessments[index]

    def matches(
        self, index: int, wanted: Filter, solved: Container[bytes], check_cancelled: CancelCheck
    ) -> bool:
        puzzle = self.entries[index].puzzle
        if wanted.unsolved:
            return puzzle is not None and puzzle_key(puzzle) not in solved
        if wanted.tenths is None:
            return True
        rating = self.assess(index, check_cancelled).rating
        return rating is not None and rating.tenths in wanted.tenths

    def onwards(self, start: int, direction: int) -> Iterator[int]:
        """Every index once, beginning with `start` and wrapping round."""
        count = len(self.entries)
        return ((start + direction * step) % count for step in range(count))

    def details(self, index: int) -> Details:
        """What a game keeps of an entry. An entry without a title is named by its number."""
        title = self.entries[index].title
        if not title and self.collection.key:
            number = f" {index + 1}" if len(self.entries) > 1 else ""
            title = self.collection.name[:24] + number
        rating = self.assessments.get(index, Assessment()).rating
        return Details(short_title(title), rating.tenths if rating else None)


def _assess(entry: Entry, check_cancelled: CancelCheck) -> Assessment:
    if (puzzle := entry.puzzle) is None:
        return Assessment(entry.problem)
    try:
        unique = puzzle.check(check_cancelled)
    except PuzzleError as error:
        return Assessment(f"Unplayable: {error}")
    return Assessment(rating=rate(puzzle, check_cancelled) if unique else None)
