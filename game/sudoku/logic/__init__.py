"""Solving as a person does, a step at a time. Hints, ratings and levels all use it."""
