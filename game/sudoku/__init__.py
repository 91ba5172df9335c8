"""The rules: puzzles, boards, moves and levels. Pure, with no I/O. Private."""
