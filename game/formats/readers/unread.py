"""Notices puzzle data among the lines that no layer could read, so that it is not lost quietly."""

import re

from .cells import FEWEST_GIVENS, is_sudoku_row

_WORD = re.compile(r"[^\W\d_]+")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_LAST_NINE = re.compile(r"(?<![\w.])((?:[\d.][ ,|]{0,3}){9})\W*$")
_FEWEST_LINES = 7  # a grid's empty rows may not show
_MOST_WORDS = 4  # such as the name of a call, or of a tag


class Unread:
    """A run of such lines. It is data if it has many single digits, of all kinds, and few words."""

    def __init__(self) -> None:
        self._first = self._lines = self._digits = 0
        self._kinds: set[str] = set()
        self._words: set[str] = set()
        self._has_long_line = False  # with enough digits for a whole puzzle

    def add(self, number: int, line: str) -> int:
        """Returns what `end` does, if the line ends a run."""
        if not self._lines and not _NUMBER.search(line):
            return 0
        cells = _bare_cells(line)
        numbers, words = cells or _NUMBER.findall(line), set(() if cells else _WORD.findall(line))
        fits = len(words) <= _MOST_WORDS and all(len(digit) == 1 for digit in numbers)
        same = len(words | self._words) <= _MOST_WORDS and (numbers or words <= self._words)
        ended = 0 if fits and same else self.end()
        if fits and numbers:
            self._first, self._lines = self._first or number, self._lines + 1
            self._digits += len(set(numbers) - {"0"})  # box1 = Box(1) has one digit
            self._kinds.update(numbers)
            self._words |= words
            # Among other marks, each given needs its row and column too.
            self._has_long_line |= len(numbers) >= FEWEST_GIVENS * (1 if cells else 3)
        return ended

    def end(self) -> int:
        """The number of the run's first line if it was data, and otherwise 0."""
        many = self._lines >= _FEWEST_LINES and self._digits >= FEWEST_GIVENS
        is_data = (many or self._has_long_line) and len(self._kinds - {"0"}) >= 8
        first = self._first if is_data else 0
        Unread.__init__(self)
        return first


def _bare_cells(line: str) -> list[str]:
    """The digits of a row that ends the line, or of a row or grid with blanks for empty cells."""
    if not line.strip("123456789 "):
        digits = list(line.replace(" ", ""))
        return digits if len(set(digits)) == len(digits) or 60 < len(line) <= 81 else []
    row = _LAST_NINE.search(line[-60:])
    cells = re.findall(r"\d", row[1].replace(".", "0")) if row else []
    return cells if is_sudoku_row(cells) else []
