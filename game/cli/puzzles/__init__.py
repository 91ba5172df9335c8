"""The commands that work on files of puzzles."""
