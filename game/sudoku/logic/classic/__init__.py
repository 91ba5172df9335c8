"""Techniques that need only rows, columns and boxes."""
