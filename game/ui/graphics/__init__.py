"""Pixels, fonts and colours. Nothing here knows about Sudoku."""
