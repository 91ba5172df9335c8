"""What is kept on the PC, in one SQLite file: the shelf, the history and the player's progress.

docs/shelf.md describes the file. Private.
"""
