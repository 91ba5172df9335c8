"""Turning frames into the payloads of DRAW packets. docs/drawing.md has the format."""

from .stream import Encoder

__all__ = ["Encoder"]
