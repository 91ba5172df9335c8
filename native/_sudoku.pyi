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
    SUDOKU_X_WING: int
    SUDOKU_SWORDFISH: int
    SUDOKU_TURBOT: int
    SUDOKU_XY_WING: int
    SUDOKU_XYZ_WING: int
    SUDOKU_W_WING: int
    SUDOKU_CHAIN: int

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
    def sudoku_generate_towards(
        self, path: int, seed: int, empties: int, goal: int, grid: FFI.CData, /
    ) -> bool: ...
    def sudoku_fill_hidden_singles(self, grid: FFI.CData, in_lines: bool, /) -> None: ...
    def sudoku_propagate(self, candidates: FFI.CData, depth: int, /) -> None: ...
    def sudoku_killer_size(self) -> int: ...
    def sudoku_killer_start(
        self, killer: FFI.CData, givens: bytes, cage_of: bytes, totals: bytes, cages: int, /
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
