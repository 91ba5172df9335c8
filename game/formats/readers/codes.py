"""Other programs' codes and links, each of which packs a puzzle into one word."""

import re
import string
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from lafortuna.game.sudoku.cages import UNSTATED, Cage
from lafortuna.game.sudoku.grid import CELLS, COLUMNS, EMPTY_GRID, ROWS, cell_name
from lafortuna.game.sudoku.puzzle import Puzzle, PuzzleError

from .cells import from_line, from_values, other_variant, wrong_length

_BASE_60 = string.digits + string.ascii_uppercase + string.ascii_lowercase[:24]
_SUMS = _BASE_60[:46]
_POINTERS = dict(
    zip("`^'<>,v.", [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c], strict=True)
)
_EDGES = [(unit[step], unit[step + 1]) for unit in ROWS + COLUMNS for step in range(8)]
_ID_START = re.compile(r".?(3.?x|x.?3|3.?3)")  # what one slip leaves of "3x3"
_BETWEEN_CODES = re.compile(r"\s+|[,;](?=\"?\d\d?x\d)")
_FEWEST_MARKS = 15  # givens, sums or pointers; a puzzle has more


def find_code(line: str) -> tuple[Callable[[], Puzzle], str] | None:
    """If the line has a code, a function that reads it, and the text after the code."""
    uncommented = line.partition(" #")[0]
    for pattern, read in _CODES:
        if match := pattern.search(uncommented):
            return partial(read, *match.groups()), line[match.end() :]
    return None


def codes_among_words(line: str) -> list[Callable[[], Puzzle]]:
    """A function that reads each word of the line that is a code."""
    words = _BETWEEN_CODES.split(line.partition(" #")[0])
    return [code[0] for code in map(find_code, words) if code]


def is_damaged_code(line: str) -> bool:
    """Whether a line that nothing else reads is a game ID or a short Killer with a slip in it."""
    words = line.partition(" #")[0].split()
    if not 0 < len(words) < 4:
        return False
    text = "".join(words)
    if _ID_START.match(text) and len(re.findall(r"\d[a-z_:]", text)) >= _FEWEST_MARKS:
        return True
    pointers, sums = len(re.findall(r"[<^]", text)), len(re.findall(r"[0-9A-Z]", text))
    strays = sum(mark not in _SUMS and mark not in _POINTERS for mark in text)
    return 70 <= len(text) <= 90 and min(pointers, sums) >= _FEWEST_MARKS and strays < 4


def _sumocue(size: str, rules: str, body: str) -> Puzzle:
    _check_size(size)
    if rules:
        raise other_variant("diagonal" if "d" in rules else f"the rule {rules[:20]!r}")
    numbers = body.rstrip(":").split(":")
    if len(numbers) != 81:
        raise wrong_length(len(numbers))
    cages = defaultdict(list)
    for cell, number in enumerate(numbers):
        if not re.fullmatch(r"[0-9]{1,6}", number):
            raise PuzzleError(f"{cell_name(cell)} is {number[:20]!r}, not a cage's number")
        cages[int(number)].append(cell)
    return Puzzle(
        EMPTY_GRID, tuple(Cage(key >> 8, tuple(cells)) for key, cells in cages.items() if key >> 8)
    )


def _check_size(size: str) -> None:
    if size != "3x3":
        raise other_variant(f"boxes of {size}")


def _solo(size: str, options: str, mark: str, body: str) -> Puzzle:
    rules = re.sub(r"d[a-z]|[rm]d?\d|a", "", options)  # difficulty and symmetry change no rule
    for letter, variant in (("j", "jigsaw"), ("x", "diagonal")):
        if letter in rules:
            raise other_variant(variant)
    _check_size(size)
    if mark == "#":
        raise PuzzleError("this is a random seed and holds no grid; copy the game ID instead")
    parts = body.split(",") if "k" in rules else body.rstrip(",").split(",")
    if len(parts) != (3 if "k" in rules else 1):
        raise PuzzleError("a game ID has givens alone, or after 3x3k: givens, walls and sums")
    givens = from_values(_run_lengths(parts[0]))
    if "k" not in rules:
        return Puzzle(givens)
    sums, cages = list(map(int, _run_lengths(parts[2]))), []
    for cells in _cages_within(parts[1]):
        stated = [sums[cell] for cell in cells if sums[cell]]
        if len(stated) > 1:
            raise PuzzleError(f"the cage at {cell_name(cells[0])} has {len(stated)} sums")
        if stated or len(cells) > 1:
            cages.append(Cage(sum(stated), tuple(cells)))
    return Puzzle(givens, tuple(cages))


def _run_lengths(text: str) -> list[str]:
    if stray := re.search(r"[^0-9a-z_]|[0-9]{3}", text):
        raise PuzzleError(f"{stray[0]!r} does not belong in a game ID")
    values = []
    for run in re.findall(r"[0-9]+|[a-z]", text):
        values += [str(int(run))] if run.isdigit() else ["0"] * (ord(run) - ord("a") + 1)
    if len(values) != 81:
        raise wrong_length(len(values))
    return values


def _cages_within(text: str) -> list[list[int]]:
    if stray := re.search(r"[^a-z_]", text):
        raise PuzzleError(f"{stray[0]!r} does not belong in a game ID's walls")
    # Solo reads y as 25 open edges and no wall, but writes z for that. The length tells which.
    for no_wall in "yz":
        runs = {letter: "o" * n + "|" for n, letter in enumerate("_" + string.ascii_lowercase)}
        walk = "".join("o" * 25 if letter == no_wall else runs[letter] for letter in text)
        if len(walk) == len(_EDGES) + 1:
            break
    else:
        raise PuzzleError(f"the walls cover {len(walk) - 1} edges, {len(_EDGES)} needed")
    cage_of = {cell: frozenset([cell]) for cell in CELLS}
    for (first, second), edge in zip(_EDGES, walk, strict=False):
        if edge == "o":
            joined = cage_of[first] | cage_of[second]
            cage_of.update(dict.fromkeys(joined, joined))
    return sorted(map(sorted, set(cage_of.values())))


def _short(text: str) -> Puzzle:
    if len(text) > 81 and not text[:-81].strip(">"):
        text = text[-81:]  # the rest was an e-mail's quoting
    if len(text) != 81:
        raise wrong_length(len(text))
    cages = defaultdict(list)
    for cell in CELLS:
        cages[_cell_with_sum(text, cell)].append(cell)
    found = (Cage(_SUMS.index(text[head]), tuple(cells)) for head, cells in cages.items())
    return Puzzle(EMPTY_GRID, tuple(c for c in found if c.total != UNSTATED or len(c.cells) > 1))


def _cell_with_sum(text: str, start: int) -> int:
    cell = start
    for _ in CELLS:
        if text[cell] not in _POINTERS:
            return cell
        down, right = _POINTERS[text[cell]]
        row, column = cell // 9 + down, cell % 9 + right
        if not (0 <= row < 9 and 0 <= column < 9):
            raise PuzzleError(f"{cell_name(cell)} points off the grid")
        cell = row * 9 + column
    raise PuzzleError(f"the pointers from {cell_name(start)} go round in a loop")


def _hodoku(grid: str) -> Puzzle:
    return Puzzle(from_line(re.sub(r"\+[1-9]", ".", grid)))


def _exchange(code: str) -> Puzzle:
    if re.fullmatch(r"[0-9.]+", code) or re.search(r"[^0-9A-Za-x]", code):
        return Puzzle(from_line(code))
    numbers = map(_BASE_60.index, code)
    return Puzzle(from_line("".join(str(n % 10) + "0" * (n // 10) for n in numbers)))


def _ksudoku(letters: str) -> Puzzle:
    return Puzzle(from_line(letters.translate(str.maketrans("_bcdefghij", ".123456789"))))


def _open_sudoku(data: str) -> Puzzle:
    fields = "".join(data.split()).rstrip("|").split("|")
    if len(fields) != 3 * 81:
        raise wrong_length(len(fields) // 3)
    if not set(fields[2::3]) <= {"0", "1"}:
        raise PuzzleError("its cells are not value|notes|editable")
    cells = zip(fields[::3], fields[2::3], strict=True)
    return Puzzle(from_values([value if editable == "0" else "" for value, editable in cells]))


def _online(site: str) -> Puzzle:
    raise PuzzleError(f"this {site} link cannot be decoded offline; use its f-puzzles link or JSON")


# A pattern for each code, and the function that makes a puzzle from its groups.
_CODES: list[tuple[re.Pattern[str], Callable[..., Puzzle]]] = [
    (re.compile(pattern, re.ASCII), read)
    for pattern, read in (
        (r"\b(\d\d?x\d\d?):(\w{0,9}):k:([^\s,;\"#]*)", _sumocue),
        (r"\b(\d\d?x\d\d?|\d\d?(?=j))([a-z0-9]{0,12})([:#])((?<=#)\d+|\w[\w,]{3,})", _solo),
        (r"^[>\s]*:[\w-]+:\w*:([^:\s]{40,})(?::[^:#]*){0,4}", _hodoku),
        (r"[?&;]s=([\w.]{17,})(?:[&#]\S*)?", _exchange),
        (r"\b(f-puzzles\.com|sudokupad\.app)/(?![0-9.]{40})[?\w]\S{5,}", _online),
        (r"^(?=\S{0,20}[c-j])([_b-j]{70,90})$", _ksudoku),
        (r"^version: ?\d+\s+(\d\|.*)", _open_sudoku),
        (
            r"^(?:>+\s+)*\"?(?=\S{0,90}?(?:[<^v`]|[^>]>))(?=\S{0,90}?[0-9A-Z])"
            r"([0-9A-Za-j<>^v`',.]{70,90})\"?(?!\S)",
            _short,
        ),
    )
]
