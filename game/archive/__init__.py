"""What is kept on the PC, in one SQLite file: every game with its log, and the player's progress.

docs/shelf.md describes the file. Private.
"""
