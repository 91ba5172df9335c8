"""The searches for chains, almost locked sets and contradictions.

A *candidate* is numbered 81 * (digit - 1) + cell, and a *node* is a set of them as bits.
"""

import threading
from enum import IntFlag
from typing import Any, NamedTuple

from lafortuna.native._basics import PackedPosition, cells_from
from lafortuna.native._checks import CELLS, check_number
from lafortuna.native._sudoku import ffi, lib

LARGEST_SET = lib.SUDOKU_LARGEST_SET
MOST_LINKS = lib.SUDOKU_MOST_LINKS

Nodes = tuple[int, ...]  # false and true by turns


class Links(IntFlag):
    """The kinds of strong link. The values are the C code's."""

    IN_CELLS = 1
    IN_UNITS = 2
    BETWEEN_GROUPS = 4
    IN_SETS = 8


class Trial(NamedTuple):
    """A supposition that ends in a clash."""

    forced: dict[int, int]  # in order, each true candidate and the choice that left only it
    clash: int  # the choice with no candidate left
    size: int  # how many candidates the clash rests on
    inherited: int  # those of them that an outer trial had removed

    @property
    def start(self) -> int:
        return next(iter(self.forced))


class _Buffers(threading.local):
    """The searches release the GIL, so each thread has its own. Each is made at its first use."""

    def __getattr__(self, name: str) -> Any:
        allocate = ffi.new_allocator(should_clear_after_alloc=False)
        if name == "workspace":
            self.memory = allocate("uint64_t[]", lib.sudoku_workspace_size() // 8 + 1)
            buffer = ffi.cast("SudokuWorkspace *", self.memory)
        else:
            buffer = allocate(_TYPES[name])
        setattr(self, name, buffer)
        return buffer


_TYPES = {"chains": "SudokuChain[9]", "sets": "SudokuSet[512]", "trials": "SudokuTrial[730]"}
_buffers = _Buffers()


def _nodes(chain: Any) -> Nodes:
    nodes = chain.nodes[0 : chain.length]
    return tuple([cells_from(node.cells) << CELLS * node.digit for node in nodes])


def sets_in(position: PackedPosition, unit: int, largest: int) -> list[tuple[int, int]]:
    """A unit's almost locked sets of up to `largest` cells, each as its cells and its digits."""
    sets = _buffers.sets
    count = lib.sudoku_sets_in(position.data, check_number("unit", unit, 0, 26), largest, sets)
    return [(cells_from(each.cells), each.digits) for each in sets[0:count]]


def find_wing(position: PackedPosition, size: int) -> tuple[int, int, int, int] | None:
    """A cell with two candidates, then the unit, cells and digits of a set that it is joined to."""
    found = _buffers.sets
    tip = lib.sudoku_find_wing(position.data, size, found)
    return None if tip < 0 else (tip, found[0].unit, cells_from(found[0].cells), found[0].digits)


def find_chain(
    position: PackedPosition, links: Links, digits: int = 511, most_links: int = MOST_LINKS
) -> tuple[Nodes, Nodes]:
    """The shortest chain that removes something, and one as short whose ends clash, or no nodes."""
    most_links, chains = check_number("most_links", most_links, 1, MOST_LINKS), _buffers.chains
    lib.sudoku_find_chain(
        _buffers.workspace, position.data, links, digits & 511, most_links, chains, chains + 1
    )
    return (_nodes(chains[0]), _nodes(chains[1])) if chains[0].length else ((), ())


def after_chain(position: PackedPosition, links: Links, most_links: int) -> PackedPosition | None:
    """Without what the shortest chain removes. None if there is no chain."""
    most_links, new = (
        check_number("most_links", most_links, 1, MOST_LINKS),
        PackedPosition(position.data[0]),
    )
    return new if lib.sudoku_take_chain(_buffers.workspace, new.data, links, most_links) else None


def find_joined_sets(position: PackedPosition, count: int) -> Nodes:
    """The chain of two or three almost locked sets with fewest cells that removes something."""
    lib.sudoku_find_joined_sets(_buffers.workspace, position.data, count, _buffers.chains)
    return _nodes(_buffers.chains[0])


def find_forcing_chain(position: PackedPosition, links: Links) -> tuple[int, list[Nodes]] | None:
    """A choice, and the chain from each of its live candidates to a common victim."""
    choice = lib.sudoku_find_forcing_chain(
        _buffers.workspace, position.data, links, _buffers.chains
    )
    return _branches(position, choice)


def find_blossom(position: PackedPosition, petals: range) -> tuple[int, list[Nodes]] | None:
    """The same from a cell with this many candidates, through one almost locked set for each."""
    cell = lib.sudoku_find_blossom(
        _buffers.workspace, position.data, max(2, petals[0]), petals[-1], _buffers.chains
    )
    return _branches(position, cell)


def _branches(position: PackedPosition, choice: int) -> tuple[int, list[Nodes]] | None:
    if choice < 0:
        return None
    count = lib.sudoku_count_options(position.data, choice)
    return choice, [_nodes(chain) for chain in _buffers.chains[0:count]]


def suppose_each(position: PackedPosition) -> list[int]:
    """By candidate: how many are left once it is supposed, or minus the size of its trial, or 0."""
    outcomes = ffi.new("int32_t[]", lib.SUDOKU_CANDIDATES)
    lib.sudoku_suppose_each(position.data, outcomes)
    return memoryview(ffi.buffer(outcomes)).cast("i").tolist()


def refutation_size(position: PackedPosition, start: int) -> int:
    """The size of the first of `refutation`'s trials, or 0 if there is none."""
    return _buffers.trials[0].size if _suppose(position, start) else 0


def refutation(position: PackedPosition, start: int) -> list[Trial]:
    """The trial of a candidate, then those that it needs within it. Empty if there is no clash."""
    return [
        Trial(
            dict(zip(trial.forced[0 : trial.count], trial.reasons, strict=False)),
            trial.clash,
            trial.size,
            sum(word << 64 * n for n, word in enumerate(trial.inherited)),
        )
        for trial in _buffers.trials[0 : _suppose(position, start)]
    ]


def _suppose(position: PackedPosition, start: int) -> int:
    digit, cell = divmod(check_number("start", start, 0, lib.SUDOKU_CANDIDATES - 1), CELLS)
    if not position.data.masks[cell] >> digit & 1:
        raise ValueError("start must be a live candidate")
    return lib.sudoku_suppose(position.data, start, _buffers.trials)
