"""JSON objects: our own, f-puzzles' and the usual home-made ones, alone, in lines or in a list."""

import json
import re
from collections.abc import Iterator
from typing import Any

from lafortuna.game.formats.entry import Entry
from lafortuna.game.formats.killer_json import read_cages
from lafortuna.game.formats.source import Lines
from lafortuna.game.sudoku.cages import UNSTATED, Cage
from lafortuna.game.sudoku.grid import EMPTY_GRID
from lafortuna.game.sudoku.puzzle import Puzzle, PuzzleError

from .cells import LEAST_CELLS, attempt, from_line, from_rows, from_values, other_variant
from .codes import find_code

PUZZLE_KEYS = (
    *("givens", "puzzle", "quizzes", "quiz", "question", "puzzles", "sudoku", "board", "grid"),
    "mission",
)
TITLE_KEYS = ("title", "name")

# A string, a run of flat lists, or a bracket. Only the last counts.
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|(?:,\s?\[[^\[\]{}"]*+\])++|[\[\]{}]')
_MORE = re.compile(r"[\s,\[]*+\{")
_NEXT_PUZZLE = re.compile(r"[{#]|[0-9.]{9}")
_RULE_KEYS = re.compile(
    "thermo|arrow|diagonal|jigsaw|region|anti|disjoint|consecutive|littlekiller|sandwich"
    "|kropki|whisper|renban|palindrome"
)
# In f-puzzles any other key that holds a list, an object or true is taken for a rule.
_HARMLESS = {"grid", "killercage", "solution", "tags", "metadata"}
_HARMLESS |= {"text", "highlightConflicts", "disabledlogic", "truecandidatesoptions"}


def read_records(lines: Lines) -> Iterator[Entry]:
    """One JSON value. A list is read an object at a time, so it may be of any length."""
    for number, text in _objects(lines):
        try:
            record = parse_json(text)
        except PuzzleError as error:
            yield Entry(lines.where(number), None, str(error))
        else:
            yield from _entries(lines.where(number), record)


def parse_json(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise PuzzleError(f"not valid JSON: {error}") from error


def _objects(lines: Lines) -> Iterator[tuple[int, str]]:
    """The text of each outermost object, and the line on which it starts."""
    parts: list[str] = []
    depth = size = first = number = 0
    outer = None  # the depth at which the open object began
    for number, line in lines:
        cut_short = parts and not parts[-1].rstrip().endswith(("[", "},", ":"))
        if outer == 0 and cut_short and _NEXT_PUZZLE.match(line):
            lines.put_back((number, line))
            break
        start = 0
        for token in _TOKEN.finditer(line):
            if token[0] in "[{":
                if token[0] == "{" and outer is None:
                    outer, first, start, size = depth, number, token.start(), 0
                depth += 1
                lines.check(number, depth=depth)
            elif token[0] in "]}":
                depth -= 1
                if depth == outer:
                    yield first, "\n".join([*parts, line[start : token.end()]])
                    parts, outer = [], None
                if depth <= 0 and not _MORE.match(line, token.end()):
                    return
            elif outer is None and token[0][0] == '"' and len(token[0]) > LEAST_CELLS:
                yield number, token[0]  # a bare puzzle among the objects
        if outer is not None:
            parts.append(line[start:])
            size += max(len(line) - start + 1, 8)  # a line takes room, however short
            lines.check(first, size=size)
        elif depth <= 0:
            return
    yield (first, "\n".join(parts)) if parts else (number, "[")


def _entries(where: str, record: Any, title: str = "") -> Iterator[Entry]:  # noqa: ANN401
    inner = list(_collected(record)) if isinstance(record, dict) else []
    if isinstance(record, dict):
        texts = {key.lower(): value for key, value in record.items() if isinstance(value, str)}
        title = next((texts[key] for key in TITLE_KEYS if key in texts), title)
    for item in inner:
        yield from _entries(where, item, title if len(inner) == 1 else "")
    if not inner:
        yield attempt(where, lambda: _puzzle(record), title)


def _collected(record: dict[str, Any]) -> Iterator[object]:
    """The puzzles of an object that only wraps them, like {"puzzles": [...]}."""
    if "cages" in record or "killercage" in record or _rules(record):
        return
    own = any(key.lower() in PUZZLE_KEYS for key in record)
    for key, value in record.items():
        if key.lower() in ("puzzles", "boards", "grids") and isinstance(value, list):
            yield from value
        elif isinstance(value, dict) and (key.lower() in PUZZLE_KEYS or not own):
            if any(inner.lower() in PUZZLE_KEYS for inner in value):
                yield value
        elif not own and isinstance(value, list):
            yield from (item for item in value if isinstance(item, dict))


def _rules(record: dict[str, Any]) -> list[str]:
    rules = [key for key, value in record.items() if value and _RULE_KEYS.match(key.lower())]
    if isinstance(inner := record.get("rules"), dict):
        rules += _rules(inner)
    kinds = (str(record.get(key, "")).lower() for key in ("variant", "type"))
    return rules + [kind for kind in kinds if _RULE_KEYS.match(kind)]


def _puzzle(record: object) -> Puzzle:
    if not isinstance(record, dict):
        return _board(record)
    match record.get("grid"):
        case [[dict(), *_], *_]:
            return _f_puzzle(record)
    if rules := _rules(record):
        raise other_variant(repr(rules[0][:40]))
    if record.get("killercage"):
        raise PuzzleError('"grid" must be nine rows of nine objects')
    values = {key.lower(): value for key, value in record.items()}
    board = next((values[key] for key in PUZZLE_KEYS if values.get(key)), None)
    if board is None and not values.get("cages"):
        raise PuzzleError('it needs "givens", 81 digits and dots, or "cages"')
    puzzle = Puzzle(EMPTY_GRID) if board is None else _board(board)
    cages = values.get("cages")
    return puzzle if cages is None else Puzzle(puzzle.givens, read_cages(cages))


def _board(board: object) -> Puzzle:
    if isinstance(board, str):
        code = find_code(board[:2000])
        return code[0]() if code else Puzzle(from_line("".join(board.split())))
    if not isinstance(board, list):
        raise PuzzleError('"givens" must be 81 digits and dots')
    if len(board) < 40 and all(isinstance(row, list | str) for row in board):
        return Puzzle(from_rows(board))
    return Puzzle(from_values(board))


def _f_puzzle(record: dict[str, Any]) -> Puzzle:
    if (size := str(record.get("size") or 9)[:9]) not in ("9", "9.0"):
        raise other_variant(f"a grid of size {size!r}")
    rules = [
        key for key, value in record.items() if value and isinstance(value, list | dict | bool)
    ]
    if rules := [key for key in rules if key not in _HARMLESS]:
        raise other_variant(", ".join(repr(rule[:40]) for rule in rules[:5]))
    grid, cages = record["grid"], record.get("killercage") or []
    if not all(isinstance(row, list) and all(isinstance(c, dict) for c in row) for row in grid):
        raise PuzzleError('"grid" must be nine rows of nine objects')
    givens = from_rows([[c.get("value") if c.get("given") else 0 for c in row] for row in grid])
    for row, cells in enumerate(grid):
        for column, cell in enumerate(cells):
            if cell.get("region") not in (None, row // 3 * 3 + column // 3):
                raise other_variant("jigsaw")
    if not isinstance(cages, list):
        raise PuzzleError('"killercage" must be a list')
    return Puzzle(givens, tuple(map(_f_cage, cages)))


def _f_cage(cage: object) -> Cage:
    if not isinstance(cage, dict) or not isinstance(cage.get("cells"), list):
        raise PuzzleError('a cage needs "cells", such as ["R1C1", "R1C2"]')
    cells = []
    for name in map(str, cage["cells"]):
        if not (place := re.fullmatch(r"[rR]([1-9])[cC]([1-9])", name)):
            raise PuzzleError(f"a cage has the cell {name[:20]!r}, not one from R1C1 to R9C9")
        cells.append(int(place[1]) * 9 + int(place[2]) - 10)
    total = str(cage.get("value") or "").strip().removesuffix(".0") or str(UNSTATED)
    if not re.fullmatch(r"[0-9]{1,4}", total):
        raise PuzzleError(f"a cage has the sum {total[:20]!r}, not a number")
    return Cage(int(total), tuple(cells))
