"""A game as the commands print it in JSON."""

from typing import Any

from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.game import Game
from lafortuna.game.sudoku.grid import digits_in, grid_text

_NOTES = ["".join(map(str, digits_in(mask))) for mask in range(512)]


def game_fields(game: Game) -> dict[str, Any]:
    return {
        "givens": grid_text(game.puzzle.givens),
        **board_fields(game.board),
        "level": game.level,
        "seconds": game.seconds,
        "cages": game.puzzle.cages,
    }


def board_fields(board: Board) -> dict[str, Any]:
    return {"cells": grid_text(board.cells), "notes": [_NOTES[mask] for mask in board.notes]}
