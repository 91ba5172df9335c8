"""Techniques that follow links from candidate to candidate."""

from .alternating import alternating_chain, x_chain, xy_chain
from .colours import colouring
from .contradictions import contradiction

__all__ = ["alternating_chain", "colouring", "contradiction", "x_chain", "xy_chain"]
