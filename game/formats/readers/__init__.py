"""The reader's layers, from bytes to puzzles. docs/formats.md describes them."""
