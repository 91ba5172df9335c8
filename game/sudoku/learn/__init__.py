"""Lessons and practice, a technique at a time."""
