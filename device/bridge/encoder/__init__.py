"""Turning frames into the payloads of DRAW packets. docs/drawing.md has the format."""

from .protocol1 import Protocol1Encoder
from .protocol2 import Protocol2Encoder

Encoder = Protocol1Encoder | Protocol2Encoder


def make_encoder(version: int) -> Encoder:
    """An encoder for one session with a shim that speaks this version of the protocol."""
    return Protocol1Encoder() if version == 1 else Protocol2Encoder()
