"""Finished games, and the statistics."""
