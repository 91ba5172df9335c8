"""Entering a puzzle of one's own."""
