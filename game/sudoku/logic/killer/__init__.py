"""Techniques that use a Killer's cages."""
