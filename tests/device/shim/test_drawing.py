"""The encoder against the shim's own decoder."""

import random
from array import array

import pytest

from lafortuna.device import Frame, Orientation
from lafortuna.device.bridge.drawing import draw_payloads
from lafortuna.game.sudoku.generate.classic import make_puzzle
from tests.device.shim.core_script import draws, hello, poll
from tests.support.player import Player

MADCTL = dict(zip(Orientation, [0xE8, 0x48, 0x28, 0x88], strict=True))
PIXELS = 240 * 320
WINDOW = bytes([0xFA, 0xE8, 0xF4, 2, 9, 0xF8, 1])  # eight columns, from (2, 1)


def check(core, *frames):
    pairs = zip([None, *frames], frames, strict=False)
    payloads = [payload for old, new in pairs for payload in draw_payloads(old, new)]
    assert all(0 < len(payload) <= 121 for payload in payloads)
    outcome = core(hello(), draws(payloads))
    assert outcome.madctl == MADCTL[frames[-1].orientation]
    assert outcome.pixels == frames[-1].pixels


def scribble(chance, frame):
    """Patches of runs, of any size and number of colours."""
    (width, height), pixels = frame.size, array("H", frame.pixels)
    for _ in range(chance.randint(1, 12)):
        reach = chance.choice([2, 10, 40, 400])
        across, down = (min(side, chance.randint(1, reach)) for side in frame.size)
        x = chance.choice([0, width - across, chance.randint(0, width - across)])
        y = chance.choice([0, height - down, chance.randint(0, height - down)])
        # Some colours share a byte, and some are special to Unicode or to `re`.
        choices = [0, 1, 10, 0x0100, 0x0A00, 0xD800, 0xDC00, 0xFFFF, chance.getrandbits(16)]
        colours, patch = chance.sample(choices, chance.randint(1, 9)), array("H")
        lengths = chance.choice([[1, 2, 3], [1, 1, 11, 12, 30], [1, 190, 191, 192, 196, 8193]])
        while len(patch) < across * down:
            patch += array("H", [chance.choice(colours)]) * chance.choice(lengths)
        for row in range(down):
            at = (y + row) * width + x
            pixels[at : at + across] = patch[row * across : (row + 1) * across]
    return Frame(pixels.tobytes(), frame.orientation)


@pytest.mark.parametrize("seed", range(16))
def test_scribbles_arrive_whole(core, seed):
    chance = random.Random(seed)
    frames = [Frame(bytes(2 * PIXELS), Orientation(seed % 4))]
    for _ in range(3):
        frames.append(scribble(chance, frames[-1]))
    check(core, *frames)


def test_noise_and_specks_on_it(core):
    chance = random.Random(1)
    noise = chance.randbytes(2 * PIXELS)
    specked = bytearray(noise)
    for at in [0, len(noise) - 1, *chance.sample(range(len(noise)), 300)]:
        specked[at] ^= 0x10
    check(core, Frame(noise), Frame(specked))


@pytest.mark.parametrize("actions", ["up", "left;wheel 3", "centre", "key escape"])
def test_the_game(core, actions):
    player = Player(make_puzzle(3, 1))
    check(core, player.app.canvas.frame(), player.do(actions).app.canvas.frame())


def test_the_same_bytes_in_another_orientation_are_another_picture(core):
    pixels = scribble(random.Random(2), Frame(bytes(2 * PIXELS))).pixels
    check(core, Frame(pixels), Frame(pixels, Orientation.LANDSCAPE_FLIPPED))


@pytest.mark.parametrize("strokes", [9, 10, 59, 60])
def test_one_shape_in_several_colours(core, strokes):
    old, pixels = Frame(bytes(2 * PIXELS)), array("H", bytes(2 * PIXELS))
    for row in (0, 2, 4):
        pixels[320 * row : 320 * row + 4 * strokes] = array("H", [1, 1, 1, 9 + row]) * strokes
    check(core, old, Frame(pixels.tobytes()))


def test_only_the_change_is_drawn(core):
    old, pixels = Frame(bytes(2 * PIXELS)), bytearray(2 * PIXELS)
    pixels[2000:2002] = pixels[-2:] = b"\x12\x34"
    assert draw_payloads(old, old) == []
    expected = bytearray(core().pixels)
    expected[2000:2002] = expected[-2:] = b"\x12\x34"
    payloads = [WINDOW[:2], *draw_payloads(old, Frame(pixels))]
    assert core(hello(), draws(payloads)).pixels == expected


def test_the_documented_example(core):
    example = bytes.fromhex("F0FFFF F11F00 0341 C00200F8 E0E007 FB010050 FC FC")
    pixels = array("H", core(hello(), draws([WINDOW, example])).pixels)
    white, blue, red, green = 0xFFFF, 0x001F, 0xF800, 0x07E0
    assert list(pixels[322:330]) == [white, white, white, blue, white, white, blue, red]
    assert list(pixels[642:650]) == [red, red, green, blue, blue, white, white, blue]


@pytest.mark.parametrize(
    "bad",
    [
        *["F4 05 04", "F5 00 40", "F8 F0", "FA 00", "FB FF", "FC", "FF 00"],  # out of range
        *["05", "C0 01 00", "E1 00 00 00", "F1 00", "F4 00", "F8", "FA", "FB 01 00"],  # cut short
    ],
)
def test_a_bad_instruction_closes_the_window(core, bad):
    outcome = core(hello(), draws([WINDOW, bytes.fromhex(bad), b"\x50\x00"]), poll())
    assert outcome.pixels == core().pixels
    assert outcome.statuses[-1].next_packet == 3


def test_a_new_session_has_no_window(core):
    outcome = core(hello(), draws([WINDOW]), hello(b"next"), draws([b"\x50\x00"]))
    assert outcome.pixels == core().pixels


def test_junk_instructions_stay_on_the_panel(core):
    """The driver aborts if they do not."""
    chance = random.Random(3)
    codes = [*range(0xF0, 0xFE), 0, 1, 0x3F, 0x40, 0xBF, 0xC0, 0xE0, 0xEF, 0x48, 0xE8]
    junk = [bytes(chance.choices(codes, k=chance.randrange(30))) for _ in range(2000)]
    payloads = [chance.choice([b"", WINDOW]) + payload for payload in junk]
    assert core(hello(), draws(payloads), poll()).statuses[-1].next_packet == 2000 % 256
