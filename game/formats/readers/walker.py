"""Walks the tree of any document, and accounts for each grid and list of cages in it."""

import re
from collections.abc import Callable, Iterable
from itertools import compress
from typing import NamedTuple

from lafortuna.game.formats.entry import Entry
from lafortuna.game.sudoku.puzzle import Puzzle, PuzzleError

from .cages import cages_in, cages_in_cells
from .cells import (
    LEAST_CELLS,
    Found,
    Role,
    digit_of,
    grid_entry,
    is_sudoku_row,
    other_variant,
    printable,
)
from .dialects import DIALECTS, is_rule_key, rule_in, unknown_variant
from .pairing import is_full, is_progress, joined
from .shapes import grid_in, masks_in
from .tree import Node, meanings, whole_number

_LEVEL = re.compile(r"(?i)(very.?)?(easy|simple|medium|moderate|hard|difficult|expert|evil)")


class _Place(NamedTuple):
    line: int
    item: str = ""  # such as ", id 7"


class _Part(NamedTuple):
    """Something that was found in one child of an object."""

    key: str
    found: Found
    direct: bool  # whether the child is the grid itself, and not a list or object around it

    def means(self, meaning: str) -> bool:
        return meaning in meanings(self.key)


class Walker:
    def __init__(self, name: str, read_text: Callable[[str], Iterable[Found]]) -> None:
        """`read_text` finds the puzzles in a string, which may itself be in any format."""
        self._name, self._read_text = name, read_text

    def walk(self, node: Node, first_index: int = 0) -> list[Found]:
        """`first_index` is how many items of the same list have been walked already."""
        place = _Place(node.line)
        found = self._inside(node, place, first_index) if first_index else self._all_in(node, place)
        # A grid that waited for a list of cages has kept its problem, if none was joined to it.
        return [
            Found(entry._replace(puzzle=None) if entry.problem else entry, role)
            for entry, role in found
        ]

    def _all_in(self, node: Node, place: _Place) -> list[Found]:
        whole = self._value(node, place)
        return self._inside(node, place) if whole is None else whole

    def _where(self, place: _Place) -> str:
        return f"{self._name}:{place.line}{place.item}"

    def _fault(self, place: _Place, cause: object, role: Role = Role.UNNAMED) -> Found:
        return Found(Entry(self._where(place), None, str(cause)), role)

    def _value(self, node: Node, place: _Place) -> list[Found] | None:
        """What a node is as a whole, or None if its children must be looked at one by one."""
        place = _Place(node.line or place.line, place.item)
        if node.children is None:
            return self._string(node, place)
        if len(node.items) > 1 and node.is_flat and _are_lines(node):
            return self._string(node._replace(text="".join(i.text for i in node.items)), place)
        by_key = Role.CAGES if "cages" in meanings(node.key) else Role.UNNAMED
        if node.fault:
            return [self._fault(place, node.fault, by_key)]
        role, problem = Role.CAGES, ""
        try:
            if not (puzzle := cages_in(node)):
                role = by_key
                if role is Role.CAGES and node.items and not node.is_object:
                    raise PuzzleError("its cages are not a list of [sum, [cells 0 to 80]]")
                if (givens := grid_in(node)) is None:
                    return None
                cages = cages_in_cells(node) or Node()
                killer, problem = cages_in(cages), cages.fault
                puzzle = Puzzle(givens, killer.cages if killer else ())
            if fault := _fault_within(node):
                raise PuzzleError(fault)
        except PuzzleError as error:
            return [self._fault(place, error, role)]
        return [Found(Entry(self._where(place), puzzle, problem, printable(node.comment)), role)]

    def _string(self, node: Node, place: _Place) -> list[Found]:
        text, keys = node.text, meanings(node.key)
        if len(text) < 6:
            return []
        where = self._where(place)
        if len(text) == 81 and not text.strip("0123456789. ") and not (" " in text and "." in text):
            cells = text.replace(" ", ".")
            if " " not in text or "0" not in text:
                return [Found(grid_entry(where, cells, node.comment))]
        if "puzzle" in keys and re.fullmatch(r"[0-9.]{81}", joined := "".join(text.split())):
            text = joined
        found = []
        if len(text) >= LEAST_CELLS or not keys.isdisjoint(("puzzle", "cages")):
            text = text.lstrip("'=") if text[0] in "'=" else text  # a spreadsheet's mark for text
            found = list(self._read_text(f"cages = {text}" if "cages" in keys else text))
        if not found and "puzzle" in keys and re.fullmatch(r"[0-9.]+|[0-9.,]+[eE]\+?\d+", text):
            found = [Found(grid_entry(where, text))]
        if not found and "cages" in keys and text.strip().lower() not in ("false", "[]"):
            return [self._fault(place, "its cages are not in a known form", Role.CAGES)]
        title = printable(node.comment)
        return [
            f._replace(entry=f.entry._replace(where=where, title=title or f.entry.title))
            for f in found
        ]

    def _inside(self, node: Node, place: _Place, first_index: int = 0) -> list[Found]:
        place = _Place(node.line or place.line, place.item)
        if any(item.key for item in node.items):
            try:
                if not all(item.children is None for item in node.items):
                    node = next(filter(None, (rewrite(node) for rewrite in DIALECTS)), node)
                if any(item.key for item in node.items):
                    return self._object(node, place)
            except PuzzleError as error:
                return [self._fault(place, error)]
        results = []
        for index, item in enumerate(node.items, first_index + 1):
            label = printable(item.get_text("id")[:40])
            inner = _Place(item.line or place.line, f", id {label}" if label else f", item {index}")
            inner = inner if len(node.items) > 1 or first_index else place
            results.append((item, inner, self._all_in(item, inner)))
        rows = [(inner, some) for item, inner, some in results if not some and _is_loose_row(item)]
        if 2 < len(rows) <= 9 and len(results) < LEAST_CELLS:  # a longer list may be of notes
            inner, some = rows[0]
            some.append(self._fault(inner, "these rows belong to no grid; is a bracket missing?"))
        found = [one for _, _, some in results for one in some]
        records = sum(bool(some and item.is_object) for item, _, some in results)
        if records > len(results) / 2 or (records and first_index):
            # Among objects that hold puzzles, one without is more likely damaged than unrelated.
            return [
                one
                for item, inner, some in results
                for one in some
                or [self._fault(inner, "the item holds no puzzle")] * bool(item.items)
            ]
        if len(found) == len(results) == 2 and not (records or found[0].entry.puzzle):
            return [part.found for part in _with_solution(_with_cages(_unnamed(found)))]
        if len(found) == 2 and not records and [f.role for f in found].count(Role.CAGES) == 1:
            return [part.found for part in _with_cages(_unnamed(found))]
        return found

    def _object(self, node: Node, place: _Place) -> list[Found]:
        parts, masks, unread, rule = [], [], [], unknown_variant(node)
        for item in node.items:
            keys = meanings(item.key)
            if "title" in keys and item.children is None:
                continue
            if item.children and (flags := masks_in(item)):
                masks += [(keys, mask) for mask in flags]
                continue
            inner = _Place(place.line, f", id {item.key}") if item.key.isdigit() else place
            whole = self._value(item, inner)
            found = self._inside(item, inner) if whole is None else whole
            unread += [] if found else [item]
            own = item.key if item.children and is_rule_key(item.key) else ""
            if own and found and all(_is_sound(one.entry) for one in found):
                found = [_refused(one, own) for one in found]  # it speaks of those puzzles alone
            elif own or not found or whole is not None or "kind" in keys:
                rule, found = rule or rule_in(item), [] if own else found
            parts += [_Part(item.key, one, whole is not None) for one in found]
        if not parts:
            return list(self._string(Node(node.get_text("title")), place))
        parts = _with_solution(_with_cages(_without_progress([_masked(p, masks) for p in parts])))
        if cause := _missing_piece(parts, Node(children=unread)):
            return [self._fault(place, cause)]
        size = node.get("size")
        if size and (side := whole_number(size)) in (4, 6, 12, 16) and parts[0].found.entry.puzzle:
            rule = rule or (f"{side}x{side}" if parts[0].found.entry.puzzle.killer else "")
        return [_refused(_described(part, node, len(parts)), rule) for part in parts]


def _missing_piece(parts: list[_Part], unread: Node) -> str:
    """A cause, if the object's other children seem to hold more of the puzzle that was found."""
    if all(part.means("solution") for part in parts):
        longest = max((len(item.text) for item in unread.items), default=0)
        if unread.get("puzzle") or longest >= LEAST_CELLS:
            return "it has a solution but no puzzle in a known form"
    if len(parts) > 1 or not (puzzle := parts[0].found.entry.puzzle):
        return ""
    for item in (item for item in unread.items if item.children or len(item.text) > 5):
        if "fixed" in meanings(item.key) and not any(puzzle.givens) and puzzle.killer:
            return "its givens are not in a known form"
        if item.key.lower().endswith("cages") and not puzzle.killer:
            return "its cages are not in a known form"
    return ""


def _are_lines(node: Node) -> bool:
    """A text may be kept as a list of its lines, as a notebook's cells are."""
    return all(item.text.endswith("\n") and not item.key for item in node.items[:-1])


def _is_loose_row(node: Node) -> bool:
    cells = [item.text for item in node.items] if node.is_flat and not node.is_object else []
    return is_sudoku_row(cells) and any(map(digit_of, cells))


def _unnamed(found: list[Found]) -> list[_Part]:
    return [_Part("", one, True) for one in found]


def _fault_within(node: Node) -> str:
    faults = (_fault_within(item) for item in node.items if item.children is not None)
    return node.fault or next(filter(None, faults), "")


def _is_sound(entry: Entry) -> bool:
    puzzle = entry.puzzle
    return bool(puzzle and not puzzle.killer and not is_full(puzzle) and not puzzle.flaw())


def _refused(found: Found, rule: str) -> Found:
    if not rule:
        return found
    problem = str(other_variant(repr(rule[:40])))
    return Found(found.entry._replace(puzzle=None, problem=problem))


def _described(part: _Part, node: Node, count: int) -> Found:
    """With the title, rating and role that the object and the part's own key give it."""
    (entry, role), key = part.found, part.key
    title = printable(node.get_text("title")) if count == 1 or part.direct else ""
    level = key if _LEVEL.fullmatch(key) else ""
    rating = entry.rating or printable(node.get_text("rating")[:40]) or level
    if part.means("solution"):
        role = Role.SOLUTION
    elif part.means("progress") and not part.means("puzzle"):
        role = Role.PROGRESS
    elif part.direct and part.means("puzzle") and role is not Role.CAGES:
        role = Role.PUZZLE
    title = (title or entry.title) if part.direct else (entry.title or title)
    return Found(entry._replace(title=title, rating=rating), role)


def _changed(part: _Part, entry: Entry) -> _Part:
    return _Part(part.key, Found(entry, part.found.role), part.direct)


def _masked(part: _Part, masks: list[tuple[frozenset[str], list[bool]]]) -> _Part:
    """A saved game may keep one grid, and flags that say which of its digits were given."""
    entry = part.found.entry
    if not entry.puzzle or not part.direct or part.means("solution") or entry.puzzle.killer:
        return part
    digits = entry.puzzle.givens
    # Flags that point at no empty cell come first.
    for keys, mask in sorted(masks, key=lambda item: 0 in compress(digits, item[1])):
        givens = bytes(digit * flag for digit, flag in zip(digits, mask, strict=True))
        if not keys.isdisjoint(("fixed", "editable")):
            return _changed(part, entry._replace(puzzle=Puzzle(givens)))
        if 17 <= sum(mask) == 81 - givens.count(0) and givens != digits:
            cause = 'ambiguous: a list of flags may mark the givens; if so, call it "fixed"'
            return _changed(part, entry._replace(puzzle=None, problem=cause))
    return part


def _without_progress(parts: list[_Part]) -> list[_Part]:
    """Without the grids that only show how far a player has come with another."""
    starts = [p for p in parts if p.direct and p.found.entry.puzzle and not p.means("notes")][:9]
    if len(parts) == 1 or not starts:
        return parts

    def is_later_state(part: _Part, start: _Part) -> bool:
        puzzle, earlier = part.found.entry.puzzle, start.found.entry.puzzle
        if part is start or not earlier or start.found.role is Role.CAGES:
            return False
        if not puzzle or part.found.role is Role.CAGES:
            return part.means("notes")
        if puzzle == earlier:
            return parts.index(start) < parts.index(part) and bool(meanings(part.key))
        named = (part.means("progress") or part.means("notes")) and not part.means("puzzle")
        if named or not any(puzzle.givens):
            own_digits = not any(map(min, puzzle.givens, earlier.givens))
            return any(earlier.givens) and (own_digits or is_progress(earlier, puzzle))
        named = start.means("puzzle") or start.means("fixed") or part.means("puzzle")
        unfinished = part.means("puzzle") or not (is_full(puzzle) or part.means("solution"))
        return named and unfinished and any(earlier.givens) and is_progress(earlier, puzzle)

    return [part for part in parts if not any(is_later_state(part, start) for start in starts)]


def _with_cages(parts: list[_Part]) -> list[_Part]:
    """Joins a list of cages to the grid that it belongs to."""
    lists = [part for part in parts if part.found.role is Role.CAGES]
    grids = [p for p in parts if p.found.role is not Role.CAGES and not _is_solution(p)]
    grids = [part for part in grids if "classic" not in part.key.lower()]
    if not lists or not grids or not any(part.direct for part in (*lists, *grids)):
        return parts
    if len(lists) > 1 or len(grids) > 1:
        cause = "ambiguous: it is not clear which grid these cages belong to"
        fault = [p for p in lists if p.direct and any(grid.direct for grid in grids)]
        return [
            _changed(p, Entry(p.found.entry.where, None, cause)) if p in fault else p for p in parts
        ]
    grid, cages = grids[0].found.entry, lists[0].found.entry
    if grid.puzzle and grid.puzzle.killer:
        if cages.puzzle and _cage_set(cages.puzzle) == _cage_set(grid.puzzle):
            return [part for part in parts if part is not lists[0]]  # its cells state them too
        return parts
    killer = _changed(grids[0], joined(grid, cages))
    return [killer if part is grids[0] else part for part in parts if part is not lists[0]]


def _cage_set(puzzle: Puzzle) -> set[tuple[int, frozenset[int]]]:
    return {(total, frozenset(cells)) for total, cells in puzzle.cages}


def _is_solution(part: _Part) -> bool:
    puzzle = part.found.entry.puzzle
    if part.means("solution"):
        return not puzzle or part.direct or is_full(puzzle)
    return bool(puzzle and is_full(puzzle) and part.direct and not part.means("puzzle"))


def _with_solution(parts: list[_Part]) -> list[_Part]:
    """Joins a solution to the object's one puzzle. With several, they are matched up later."""
    solutions = [part for part in parts if _is_solution(part)]
    if len(parts) != 2 or len(solutions) != 1:
        return parts
    puzzle, solved = parts[parts[0] is solutions[0]], solutions[0].found.entry.puzzle
    solution = solved.givens if solved and is_full(solved) else b""
    return [_changed(puzzle, puzzle.found.entry._replace(solution=solution))]
