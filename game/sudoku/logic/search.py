"""The last resort, which asks the solver, so that there is always a step."""

from dataclasses import replace

from lafortuna.game.sudoku.grid import CELLS, cell_name, digits_in
from lafortuna.game.sudoku.puzzle import CancelCheck

from .deduction import Candidate, Deduction
from .position import Position

_TRIAL_RATING = 12.0  # past the end of Sudoku Explainer's scale


def by_search(position: Position, check_cancelled: CancelCheck) -> Deduction:
    masks = position.candidates
    solution = replace(position.puzzle, givens=position.cells).solution(check_cancelled)
    empty = sorted((cell for cell in CELLS if masks[cell]), key=lambda c: masks[c].bit_count())
    for cell in empty:
        for digit in digits_in(masks[cell]):
            check_cancelled()
            if digit != solution[cell] and not _works(position, cell, digit, check_cancelled):
                return Deduction(
                    "Trial and Error",
                    _TRIAL_RATING,
                    f"No pattern helps here. Try the candidates of {cell_name(cell)}.",
                    f"No short reason is known, so a search was needed: with {digit} in "
                    f"{cell_name(cell)}, every way of filling the rest ends in a clash. "
                    f"So it is not {digit}.",
                    frozenset({cell}),
                    eliminations=(Candidate(cell, digit),),
                    cells=frozenset({cell}),
                )
    cell = empty[0]
    return Deduction(
        "Choice",
        0.0,  # any candidate would do
        f"Nothing is forced: you may choose a digit for {cell_name(cell)}.",
        f"This puzzle has more than one solution, and logic cannot choose between them. "
        f"{solution[cell]} in {cell_name(cell)} leads to one.",
        frozenset({cell}),
        placements=(Candidate(cell, solution[cell]),),
        cells=frozenset({cell}),
    )


def _works(position: Position, cell: int, digit: int, check_cancelled: CancelCheck) -> bool:
    cells = bytearray(position.cells)
    cells[cell] = digit
    return replace(position.puzzle, givens=bytes(cells)).solve(check_cancelled).solution is not None
