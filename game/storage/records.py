"""A whole save as a snapshot, and each change as a journal record."""

from enum import IntEnum

from lafortuna.game.sudoku.game import Details
from lafortuna.game.sudoku.moves import Move

from . import packing
from .binary import Reader, number
from .fields import pack_fields, read_fields
from .save import Change, Configure, Play, Reveal, Save, Seek, SetClock, SetDetails, SetDraft, Start

# A first byte up to this is a move's seconds, which keeps the commonest record at three bytes.
_MAX_INLINE_SECONDS = 0x7F


class _Kind(IntEnum):
    CONFIGURE = 0x80
    START = 0x81
    SET_CLOCK = 0x82
    SEEK = 0x83
    REVEAL = 0x84
    SET_DRAFT = 0x85
    SET_DETAILS = 0x86


def pack_snapshot(save: Save) -> bytes:
    return b"".join(
        (
            number(save.seed, 8),
            packing.pack_settings(save.settings),
            packing.pack_statistics(save.statistics),
            number(len(save.drafts)),
            *(number(killer) + packing.pack_puzzle(draft) for killer, draft in save.drafts.items()),
            b"\1" + packing.pack_game(save.game) if save.game else b"\0",
        )
    )


def read_snapshot(snapshot: bytes, version: int) -> Save:
    reader = Reader(snapshot, version)
    return Save(
        seed=reader.number(8),
        settings=packing.read_settings(reader),
        statistics=packing.read_statistics(reader),
        drafts={reader.flag(): packing.read_puzzle(reader) for _ in range(reader.number())},
        game=packing.read_game(reader) if reader.flag() else None,
    )


def pack_change(change: Change) -> bytes | None:
    """None for a change that has no record, and so needs a snapshot."""
    match change:
        case Play(move, seconds) if seconds <= _MAX_INLINE_SECONDS:
            return number(seconds) + packing.pack_moves([move])
        case Configure(settings):
            return number(_Kind.CONFIGURE) + packing.pack_settings(settings)
        case Start(puzzle, level, seed, details):
            fields = packing.pack_puzzle(puzzle) + packing.pack_level(level) + number(seed, 8)
            return number(_Kind.START) + fields + packing.pack_details(details)
        case SetClock(seconds):
            return number(_Kind.SET_CLOCK) + number(seconds, 3)
        case Seek(position):
            return number(_Kind.SEEK) + number(position, 2)
        case Reveal(move):
            return number(_Kind.REVEAL) + packing.pack_moves([move])
        case SetDraft(puzzle, killer):
            return number(_Kind.SET_DRAFT) + packing.pack_puzzle(puzzle) + number(killer)
        case SetDetails(values):
            return number(_Kind.SET_DETAILS) + pack_fields(Details, values)
    return None


def read_change(record: bytes, version: int) -> Change:
    reader = Reader(record, version)
    first = reader.number()
    if first <= _MAX_INLINE_SECONDS:
        return Play(_read_move(reader), first)
    match _Kind(first):
        case _Kind.CONFIGURE:
            return Configure(packing.read_settings(reader))
        case _Kind.START:
            puzzle, level = packing.read_puzzle(reader), packing.read_level(reader)
            return Start(puzzle, level, reader.number(8), packing.read_details(reader))
        case _Kind.SET_CLOCK:
            return SetClock(packing.read_seconds(reader))
        case _Kind.SEEK:
            return Seek(reader.number(2))
        case _Kind.REVEAL:
            return Reveal(_read_move(reader), keeps_clock=version >= 3)
        case _Kind.SET_DRAFT:
            return SetDraft(packing.read_puzzle(reader), reader.flag())
        case _Kind.SET_DETAILS:
            return SetDetails(read_fields(Details, reader))


def _read_move(reader: Reader) -> Move:
    (move,) = packing.read_moves(reader, reader.remaining // 2)
    return move
