"""Puzzles that stand on one line, among other text: lists, puzzle banks and links."""

import re
from collections.abc import Iterator

from lafortuna.game.formats.entry import Entry
from lafortuna.game.sudoku.grid import grid_from_text
from lafortuna.game.sudoku.puzzle import Puzzle

from .cells import LEAST_CELLS, grid_entry
from .lines import Run

_LONG_WORD = re.compile(r"[^\s,;\"'|#:=<>()\[\]{}`/&\\]{40,}|\b\d[.,]\d+[eE]\+[78]\d\b")
_SPREAD = re.compile(r"(?:[0-9._*xX?-][\s,;|/\"]{0,4}){17,}")
_NUMBERS = re.compile(r"[\d\s.,;/|\"]*")
_RATING = re.compile(r"[\s,;|#]*(?:ED=|SE ?[=:]? ?)?(\d\d?\.\d\d?)(?![\d.])")
_HASH = re.compile(r"(?=(?:\d*[a-f]){2})[0-9a-f]{40}(?:[0-9a-f]{24})?")
_GIVENS = set("123456789")
_NOT_GIVENS = str.maketrans(dict.fromkeys(_GIVENS))
_MOST_SLIPS = 3  # characters other than 1 to 9 in a solution


def read_line(where: str, line: str) -> list[Entry]:
    """The puzzles on a line, whole or damaged. After a puzzle, `#` starts its title."""
    words = [word for word in _LONG_WORD.finditer(line) if _is_cells(word[0])]
    if not words:
        return _spread(where, line)
    comment = line.find("#", words[0].end())
    words = [word for word in words if comment < 0 or word.start() < comment]
    fields = [word[0] for word in words]
    puzzles = [field for field in fields if not _is_solution(field, fields)] or fields[:1]
    solutions = [field for field in fields if field not in puzzles]
    title, rating = _title_and_rating(line[: words[0].start()], line[words[-1].end() :])
    entries = [grid_entry(where, field, title) for field in puzzles]
    if len(solutions) == len(entries):
        entries = [
            e._replace(solution=_solution(s)) for e, s in zip(entries, solutions, strict=True)
        ]
    return [entry._replace(rating=rating) for entry in entries]


def run_entries(run: Run) -> Iterator[Entry]:
    """The entries of plain lines, with all that is stated beside each puzzle."""
    puzzles = str(run.puzzles, "ascii")
    for index, line in enumerate(str(run.text, "ascii").splitlines()):
        cells = puzzles[81 * index : 81 * index + 81]
        title, solution, rating = "", None, ""
        if run.columns:
            row = dict(zip(run.columns, line.split(","), strict=False))
            stated = row.get("solution") or row.get("solutions")
            solution, rating = _solution(stated) if stated else None, row.get("difficulty", "")
        elif len(line) > 81:
            before, _, after = line.partition(cells)
            if len(after) > 81:
                solution, after = _solution(after[1:82]), after[82:]
            title, rating = _title_and_rating(before, after)
        where = f"{run.name}:{run.first_line + index}"
        yield Entry(where, Puzzle(grid_from_text(cells)), "", title, solution, rating)


def title_in(text: str) -> str:
    """The text beside a puzzle, unless it is only a row number or a rating."""
    text = text.strip(" \t,;|:=<>`").removeprefix("//").removeprefix("#").strip()
    if _NUMBERS.fullmatch(text):
        return ""
    return text.strip("\"', \t") if text[0] in "\"'" or text[-1] == '"' else text


def _title_and_rating(before: str, after: str) -> tuple[str, str]:
    after, _, comment = after.partition("#")
    rating = _RATING.match(after)
    if "://" in before or re.fullmatch(r"[0-9a-f]{12}\W*", before):
        before = ""  # an address, or a puzzle bank's hash
    title = comment.strip() or title_in(after) or (before and title_in(before))
    return title.replace("\t", " "), rating[1] if rating else ""


def _is_solution(field: str, fields: list[str]) -> bool:
    """A field without empty cells is one. So is a mistyped one that stands beside its puzzle."""
    slips = len(field.translate(_NOT_GIVENS))
    if not 0 < slips <= _MOST_SLIPS:
        return not slips
    puzzles = [other for other in fields if len(other.translate(_NOT_GIVENS)) > _MOST_SLIPS]
    return any(_starts_or_ends_alike(puzzle, field) for puzzle in puzzles)


def _starts_or_ends_alike(puzzle: str, solution: str) -> bool:
    """A lost or added character shifts the cells after it, so those are matched from the end."""

    def agreeing(one: str, other: str) -> int:
        clashes = (a != b and {a, b} <= _GIVENS for a, b in zip(one, other, strict=False))
        return next((index for index, clash in enumerate(clashes) if clash), len(other))

    alike = agreeing(puzzle, solution) + agreeing(puzzle[::-1], solution[::-1])
    return alike >= len(solution) - _MOST_SLIPS


def _solution(text: str) -> bytes:
    return grid_from_text(text) if re.fullmatch(r"[1-9]{81}", text) else b""


def _is_cells(word: str) -> bool:
    if len(word) < LEAST_CELLS:
        return True  # a number that a spreadsheet has rounded
    givens = len(word) - len(rest := word.translate(_NOT_GIVENS))
    cells = givens + rest.count(".") + rest.count("0")
    if givens > 8 and 70 < len(word) < 90:  # any one mark may stand for empty cells
        cells += max((rest.count(mark) for mark in set(rest) - {".", "0"}), default=0)
    if (len(word) != 81 and givens < 4 and "0" not in rest) or _HASH.fullmatch(word):
        return False  # a dotted line, or a checksum
    return cells >= LEAST_CELLS and (cells > 0.8 * len(word) or bool(re.search("[0-9.]{70}", word)))


def _spread(where: str, line: str) -> list[Entry]:
    """Cells that are set apart singly, by boxes or by rows."""
    text, _, title = line.partition("#")
    for separator in ",;\t":
        if text.count(separator) in (80, 81) and _NUMBERS.fullmatch(text) and text.strip(separator):
            values = text.replace('"', "").split(separator)
            return [grid_entry(where, values if values[-1].strip() else values[:81], title)]
    entries: list[Entry] = []
    for match in _SPREAD.finditer(line):
        if entries and "#" in line[: match.start()]:
            break
        groups = re.findall(r"[^\s,;|/\"]+", match[0])
        cells, alone = "".join(groups), match[0].strip('" ') == text.strip('" ')
        givens = len(cells) - len(cells.translate(_NOT_GIVENS))
        few = len(cells) < LEAST_CELLS and not (alone and len(groups) == 1)
        if few or givens < (1 if alone and _NUMBERS.fullmatch(cells) else 9):
            continue
        name = _title_and_rating(line[: match.start()], line[match.end() :])[0]
        if any(all(len(group) == size for group in groups[:-1]) for size in (1, 3, 9, 27)):
            entries.append(grid_entry(where, cells, name))
        elif alone or len(cells) > 70:
            entries.append(Entry(where, None, "the cells must stand together, 81 in a row"))
    return entries
