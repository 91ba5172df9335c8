"""Where execution can leave a range of code, so that gdb's `next` can run a loop at full speed."""

import struct

_RETURNS_AND_INDIRECT = (0x9508, 0x9518, 0x9409, 0x9509)  # RET, RETI, IJMP and ICALL


def range_exits(code: bytes, start: int) -> set[int]:
    """Addresses for breakpoints, one of which is reached before anything else outside the code.

    Each is either just outside the range, or a call, return or far jump within it.
    """
    end = start + len(code)
    exits = {end, end + 2, end + 4}  # A skip instruction can pass over one or two words.
    words = enumerate(word for (word,) in struct.iter_unpack("<H", code))
    for index, word in words:
        address = start + 2 * index
        if word & 0xF800 == 0xF000:  # a conditional branch
            target = address + 2 + 2 * _signed(word >> 3, 7)
        elif word & 0xF000 == 0xC000:  # RJMP
            target = address + 2 + 2 * _signed(word, 12)
        else:
            is_far = word & 0xFE0C == 0x940C  # JMP or CALL
            if is_far or word & 0xF000 == 0xD000 or word in _RETURNS_AND_INDIRECT:
                exits.add(address)
            if is_far or word & 0xFC0F == 0x9000:  # These, LDS and STS have a second word.
                next(words, None)
            continue
        if not start <= target < end:
            exits.add(target)
    return exits


def _signed(value: int, bits: int) -> int:
    value &= (1 << bits) - 1
    return value - (1 << bits) if value >> (bits - 1) else value
