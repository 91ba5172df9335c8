"""Techniques that follow links from candidate to candidate."""
