"""A whole save as a snapshot, and each change as a journal record."""

from enum import IntEnum

from . import packing
from .packing import Reader, number
from .save import Change, Configure, Play, Save, SetClock, Start

# A first byte up to this is a move's seconds, which keeps the commonest record at three bytes.
_LONGEST_THOUGHT = 0x7F


class _Kind(IntEnum):
    CONFIGURE = 0x80
    START = 0x81
    SET_CLOCK = 0x82


def pack_snapshot(save: Save) -> bytes:
    game = packing.pack_game(save.game) if save.game else b""
    return number(save.seed, 8) + packing.pack_settings(save.settings) + game


def read_snapshot(snapshot: bytes) -> Save:
    reader = Reader(snapshot)
    return Save(
        seed=reader.number(8),
        settings=packing.read_settings(reader),
        game=packing.read_game(reader) if reader.remaining else None,
    )


def pack_change(change: Change) -> bytes | None:
    """None for a change that has no record, and so needs a snapshot."""
    match change:
        case Play(move, seconds) if seconds <= _LONGEST_THOUGHT:
            return number(seconds) + packing.pack_moves([move])
        case Configure(settings):
            return number(_Kind.CONFIGURE) + packing.pack_settings(settings)
        case Start(puzzle, level, seed):
            fields = packing.pack_puzzle(puzzle) + packing.pack_level(level) + number(seed, 8)
            return number(_Kind.START) + fields
        case SetClock(seconds):
            return number(_Kind.SET_CLOCK) + number(seconds, 3)
    return None


def read_change(record: bytes) -> Change:
    reader = Reader(record)
    first = reader.number()
    if first <= _LONGEST_THOUGHT:
        (move,) = packing.read_moves(reader, reader.remaining // 2)
        return Play(move, first)
    match _Kind(first):
        case _Kind.CONFIGURE:
            return Configure(packing.read_settings(reader))
        case _Kind.START:
            return Start(packing.read_puzzle(reader), packing.read_level(reader), reader.number(8))
        case _Kind.SET_CLOCK:
            return SetClock(packing.read_seconds(reader))
