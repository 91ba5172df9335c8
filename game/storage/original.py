"""The save of the original FortunaSudoku, which has no marker and no checksum."""

from lafortuna.game.sudoku.game import Game
from lafortuna.game.sudoku.grid import CELLS
from lafortuna.game.sudoku.moves import Action, Edit
from lafortuna.game.sudoku.puzzle import Puzzle, PuzzleError

_CELLS = slice(0x02, 0x53)  # givens included
_GIVENS = slice(0x53, 0xA4)
_FEWEST_GIVENS = 17


def read_original(image: bytes) -> Game | None:
    """Other data is told apart by not being a puzzle with a board that fits it."""
    cells, givens = image[_CELLS], image[_GIVENS]
    if max(cells) > 9 or any(givens[cell] not in (0, cells[cell]) for cell in CELLS):
        return None
    if 81 - givens.count(0) < _FEWEST_GIVENS:
        return None
    try:
        puzzle = Puzzle(givens)
        puzzle.solution()
    except PuzzleError:
        return None
    game = Game.start(puzzle)
    for cell in CELLS:
        if cells[cell] != givens[cell]:
            game = game.play((Edit(Action.PLACE, cell, cells[cell]),))
    return game
