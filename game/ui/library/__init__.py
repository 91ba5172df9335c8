"""Collections of puzzles."""
