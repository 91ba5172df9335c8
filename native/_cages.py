"""The inner loops of Killer logic: fitting digits to a total, and following a supposition.

A mask has bit 0 for the digit 1, and a filled cell has the mask of its digit. A set of combinations
is one number, with bit m for the mask m.
"""

import struct
from collections.abc import Sequence
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from lafortuna.native._checks import CELLS
from lafortuna.native._killer import checked_cages
from lafortuna.native._sudoku import ffi, lib

if TYPE_CHECKING:
    from cffi import FFI

_LAYOUT_WORDS = -(-lib.sudoku_layout_size() // 8)
_SET_BYTES = 8 * lib.SUDOKU_COMBINATION_WORDS
_GRID = struct.Struct(f"{CELLS}H")
_BEYOND_NINE = int.from_bytes(_GRID.pack(*[0xFE00] * CELLS))
_allocate = ffi.new_allocator(should_clear_after_alloc=False)

EVERY_COMBINATION = (1 << 8 * _SET_BYTES) - 1


class Rule(IntEnum):
    """Why a candidate goes, and what the number that comes with it stands for."""

    SUPPOSED = 0  # a cell
    PLACED = 1  # the cell whose digit leaves its peers
    NEEDED = 2  # 9 times a unit, plus the digit that it needs, less 1
    CAGE = 3  # an index of the cages
    REGION_SUM = 4  # an index of the sums


class Sum(NamedTuple):
    """The innies of a region, less its outies, make the total."""

    region: int  # an index of the regions
    innies: int  # with bit n for cell n
    outies: int
    total: int


def fit_total(masks: Sequence[int], total: int, allowed: int) -> tuple[tuple[int, ...], int]:
    """What is left of the masks, and of the allowed combinations, given the total.

    The digits must differ. A total of 0 stands for any. If it cannot be made, nothing is left.
    """
    _check_masks(masks, 0, 9)
    left = ffi.new("uint16_t[]", masks)
    combinations = bytearray(allowed.to_bytes(_SET_BYTES, "little"))
    lib.sudoku_fit_total(left, len(masks), total, ffi.from_buffer("uint64_t[]", combinations))
    return tuple(left), int.from_bytes(combinations, "little")


class Trail:
    """What came of following a change. Removals are read out only on request."""

    def __init__(self, masks: tuple[int, ...], consistent: bool, trail: "FFI.CData") -> None:
        self.masks, self._trail = masks, cast(Any, trail)  # The stubs know no fields.
        self.placed: int = self._trail.placed  # cells left with one digit, counting a supposed one
        self.broken: tuple[Rule, int] | None = None
        if not consistent:
            self.broken = Rule(self._trail.last.rule), self._trail.last.which

    def placed_cells(self) -> bytes:
        return bytes(ffi.buffer(self._trail.placed_cell, self.placed))

    def removals(self) -> list[tuple[Rule, int, dict[int, int]]]:
        """Each use of a rule in turn, with the mask that goes from each cell."""
        found: list[tuple[Rule, int, dict[int, int]]] = []
        for each in self._trail.removal[0 : self._trail.removals]:
            if each.first:
                found.append((Rule(each.rule), each.which, {}))
            found[-1][2][each.cell] = each.gone
        return found


class Layout:
    """A Killer's cages, and the sums that the rule of 45 gives for some regions.

    A region is a set of units that do not overlap, with bit n for unit n.
    """

    def __init__(
        self, cages: Sequence[tuple[int, Sequence[int]]], regions: tuple[int, ...]
    ) -> None:
        if len(regions) > lib.SUDOKU_MOST_REGIONS or max(regions, default=0) >> 27:
            raise ValueError(f"there can be {lib.SUDOKU_MOST_REGIONS} regions, of units 0 to 26")
        cage_of, totals = checked_cages(cages)
        self._memory = _allocate("uint64_t[]", _LAYOUT_WORDS)
        self._layout = ffi.cast("SudokuLayout *", self._memory)
        count = lib.sudoku_layout_start(
            self._layout, cage_of, totals, len(totals), regions, len(regions)
        )
        self._sums: Any = lib.sudoku_layout_sums(self._layout)[0:count]

    def sums(self) -> list[Sum]:
        found = []
        for each in self._sums:
            sides = [0, 0]
            for index in range(each.size):
                sides[each.outies >> index & 1] |= 1 << each.cell[index]
            found.append(Sum(each.region, sides[0], sides[1], each.total))
        return found

    def fit_sum(self, index: int, masks: Sequence[int]) -> tuple[int, ...]:
        """What is left of the masks of a sum's cells, which are in the order of the grid."""
        region_sum = self._sums[index]
        _check_masks(masks, region_sum.size, region_sum.size)
        left = ffi.new("uint16_t[]", masks)
        lib.sudoku_fit_region_sum(self._sums + index, left)
        return tuple(left)

    def needed(self, masks: Sequence[int]) -> tuple[int, ...]:
        """For each cell, the candidates that its cage must hold and has not yet placed."""
        left = _packed(masks)
        lib.sudoku_layout_needed(self._layout, ffi.from_buffer("uint16_t[]", left))
        return _GRID.unpack(left)

    def follow(
        self, masks: Sequence[int], alike: int, mixed: int, supposed: tuple[int, int] = (0, 0)
    ) -> Trail:
        """Applies singles, cage totals and the rule of 45 until they are stuck, or one is broken.

        A sum may have `alike` open cells if all are innies or all outies, and otherwise `mixed`.
        Given a cell and a digit to suppose, it follows only what that changes.
        """
        cell, digit = supposed
        if not (0 <= cell < CELLS and 0 <= digit <= 9):
            raise ValueError(f"{supposed} is not a cell and a digit")
        left, trail = _packed(masks), _allocate("SudokuCageTrail *")
        buffer = ffi.from_buffer("uint16_t[]", left)
        consistent = lib.sudoku_layout_follow(
            self._layout, buffer, cell, digit, alike, mixed, trail
        )
        return Trail(_GRID.unpack(left), consistent, trail)


def _check_masks(masks: Sequence[int], fewest: int, most: int) -> None:
    if not fewest <= len(masks) <= most or max(masks, default=0) > 511:
        raise ValueError(f"there must be {fewest} to {most} masks, each from 0 to 511")


def _packed(masks: Sequence[int]) -> bytearray:
    """A trial does this hundreds of times, so all 81 masks are checked in one operation."""
    packed = bytearray(_GRID.pack(*masks))
    if int.from_bytes(packed) & _BEYOND_NINE:
        raise ValueError("each mask must be from 0 to 511")
    return packed
