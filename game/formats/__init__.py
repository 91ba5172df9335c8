"""Reading puzzles. Private."""
