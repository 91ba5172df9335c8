"""The extension that cffi builds from src/sudoku.h."""

from typing import type_check_only

from cffi import FFI

@type_check_only
class _Library:
    SUDOKU_CELLS: int
    SUDOKU_LINE: int
    SUDOKU_MOST_EMPTIES: int
    SUDOKU_AVX512: int
    SUDOKU_AVX2: int
    SUDOKU_PORTABLE: int
    SUDOKU_PLAIN: int
    SUDOKU_CANDIDATES: int
    SUDOKU_LARGEST_SET: int
    SUDOKU_MOST_LINKS: int

    def sudoku_path_runs(self, path: int, /) -> bool: ...
    def sudoku_solve_batch(
        self,
        path: int,
        text: bytes | FFI.CData,
        count: int,
        stride: int,
        verdicts: FFI.CData,
        solutions: FFI.CData,
        /,
    ) -> None: ...
    def sudoku_scan(
        self,
        text: FFI.CData,
        size: int,
        column: int,
        most: int,
        puzzles: FFI.CData,
        used: FFI.CData,
        /,
    ) -> int: ...
    def sudoku_count_solutions(self, path: int, grid: bytes, limit: int, /) -> int: ...
    def sudoku_generate(self, path: int, seed: int, empties: int, grid: FFI.CData, /) -> None: ...
    def sudoku_generate_minimal(self, path: int, seed: int, grid: FFI.CData, /) -> None: ...
    def sudoku_neighbours(
        self,
        path: int,
        seed: int,
        grid: bytes,
        kinds: int,
        most: int,
        neighbours: FFI.CData,
        stuck: FFI.CData,
        /,
    ) -> int: ...
    def sudoku_position_set(
        self, position: FFI.CData, grid: bytes, masks: FFI.CData, /
    ) -> None: ...
    def sudoku_position_start(self, position: FFI.CData, grid: bytes, /) -> None: ...
    def sudoku_find_basic(self, position: FFI.CData, kind: int, found: FFI.CData, /) -> bool: ...
    def sudoku_take_basics(self, position: FFI.CData, kinds: int, /) -> None: ...
    def sudoku_propagate(self, candidates: FFI.CData, kinds: int, /) -> None: ...
    def sudoku_unusable_places(self, position: FFI.CData, unusable: FFI.CData, /) -> None: ...
    def sudoku_sets_in(
        self, position: FFI.CData, unit: int, largest: int, sets: FFI.CData, /
    ) -> int: ...
    def sudoku_find_wing(self, position: FFI.CData, size: int, found: FFI.CData, /) -> int: ...
    def sudoku_workspace_size(self) -> int: ...
    def sudoku_find_chain(
        self,
        workspace: FFI.CData,
        position: FFI.CData,
        links: int,
        digits: int,
        most_links: int,
        chain: FFI.CData,
        loop: FFI.CData,
        /,
    ) -> None: ...
    def sudoku_take_chain(
        self, workspace: FFI.CData, position: FFI.CData, links: int, most_links: int, /
    ) -> bool: ...
    def sudoku_find_joined_sets(
        self, workspace: FFI.CData, position: FFI.CData, count: int, chain: FFI.CData, /
    ) -> None: ...
    def sudoku_find_forcing_chain(
        self, workspace: FFI.CData, position: FFI.CData, links: int, chains: FFI.CData, /
    ) -> int: ...
    def sudoku_find_blossom(
        self,
        workspace: FFI.CData,
        position: FFI.CData,
        fewest_petals: int,
        most_petals: int,
        chains: FFI.CData,
        /,
    ) -> int: ...
    def sudoku_count_options(self, position: FFI.CData, choice: int, /) -> int: ...
    def sudoku_suppose_each(self, position: FFI.CData, outcomes: FFI.CData, /) -> None: ...
    def sudoku_suppose(self, position: FFI.CData, start: int, trials: FFI.CData, /) -> int: ...
    def sudoku_killer_size(self) -> int: ...
    def sudoku_killer_start(
        self,
        path: int,
        killer: FFI.CData,
        givens: bytes,
        cage_of: bytes,
        totals: bytes,
        cages: int,
        /,
    ) -> None: ...
    def sudoku_killer_run(self, killer: FFI.CData, guesses: int, solution: FFI.CData, /) -> int: ...

    SUDOKU_COMBINATION_WORDS: int
    SUDOKU_MOST_REGIONS: int

    def sudoku_fit_total(
        self, masks: FFI.CData, size: int, total: int, combinations: FFI.CData, /
    ) -> None: ...
    def sudoku_fit_region_sum(self, region_sum: FFI.CData, masks: FFI.CData, /) -> None: ...
    def sudoku_layout_size(self) -> int: ...
    def sudoku_layout_start(
        self,
        layout: FFI.CData,
        cage_of: bytes,
        totals: bytes,
        cages: int,
        regions: tuple[int, ...],
        region_count: int,
        /,
    ) -> int: ...
    def sudoku_layout_sums(self, layout: FFI.CData, /) -> FFI.CData: ...
    def sudoku_layout_needed(self, layout: FFI.CData, masks: FFI.CData, /) -> None: ...
    def sudoku_layout_follow(
        self,
        layout: FFI.CData,
        masks: FFI.CData,
        supposed: int,
        digit: int,
        most_alike: int,
        most_mixed: int,
        trail: FFI.CData,
        /,
    ) -> bool: ...

ffi: FFI
lib: _Library
