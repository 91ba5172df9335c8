"""Pictures that are awkward to encode."""

import random
from array import array
from functools import cache

from lafortuna.device import Frame, Orientation

PIXELS = 240 * 320
BLACK = Frame(bytes(2 * PIXELS))


def scribbles(seed, count):
    """Frames that each add patches of runs, of any size and number of colours, to the last."""
    chance, frames = random.Random(seed), [Frame(BLACK.pixels, Orientation(seed % 4))]
    while len(frames) < count:
        frames.append(_scribble(chance, frames[-1]))
    return frames


def _scribble(chance, frame):
    (width, height), pixels = frame.size, array("H", frame.pixels)
    for _ in range(chance.randint(1, 12)):
        reach = chance.choice([2, 10, 40, 400])
        across, down = (min(side, chance.randint(1, reach)) for side in frame.size)
        x = chance.choice([0, width - across, chance.randint(0, width - across)])
        y = chance.choice([0, height - down, chance.randint(0, height - down)])
        # Some colours share a byte, or look like instructions, or are special to Unicode or `re`.
        choices = [0, 1, 10, 0x0100, 0x0A00, 0x2A30, 0x3E28, 0xD800, 0xDC00, 0xFFFF]
        choices += [chance.getrandbits(16) for _ in range(4)]
        colours, patch = chance.sample(choices, chance.randint(1, 14)), array("H")
        lengths = chance.choice(
            [[1, 2, 3], [1, 1, 6, 7, 12, 19, 20, 32, 33], [1, 95, 96, 191, 192, 255, 256, 8193]]
        )
        while len(patch) < across * down:
            patch += array("H", [chance.choice(colours)]) * chance.choice(lengths)
        for row in range(down):
            at = (y + row) * width + x
            pixels[at : at + across] = patch[row * across : (row + 1) * across]
    return Frame(pixels.tobytes(), frame.orientation)


def stamps(placed):
    """A black frame with a shape for each (shape number, column, row, colour), 32 pixels apart."""
    pixels = array("H", BLACK.pixels)
    for shape, column, row, colour in placed:
        for y, line in enumerate(_shape(shape, colour), 32 * row):
            pixels[320 * y + 32 * column : 320 * y + 32 * column + len(line)] = line
    return Frame(pixels.tobytes())


@cache
def _shape(number, colour):
    chance = random.Random(number)
    return [array("H", chance.choices([0, 0, colour], k=28)) for _ in range(24 + number % 5)]
