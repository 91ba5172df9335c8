"""The encoder against the shim's own decoder."""

import random
from array import array

import pytest

from lafortuna.device import Frame, Orientation
from lafortuna.device.bridge.encoder import Encoder
from lafortuna.device.bridge.encoder.shape_cache import CACHE_BYTES
from lafortuna.device.bridge.packets import PADDING, Kind, pack
from lafortuna.game.sudoku.generate.classic import make_puzzle
from tests.device.pictures import BLACK, PIXELS, scribbles, stamps
from tests.device.shim.core_script import draws, hello, line, poll
from tests.device.shim.stepped import stepped_shim
from tests.support.player import Player

MADCTL = dict(zip(Orientation, [0xE8, 0x48, 0x28, 0x88], strict=True))
WINDOW = bytes.fromhex("3FE8 380209 3C01")  # eight columns, from (2, 1)


def check(core, *frames):
    """Returns the size of each frame's payloads."""
    encoder = Encoder()
    encoded = [encoder.encode(frame) for frame in frames]
    outcome = core(hello(), draws([payload for payloads in encoded for payload in payloads]))
    assert outcome.madctl == MADCTL[frames[-1].orientation]
    assert outcome.pixels == frames[-1].pixels
    return [sum(map(len, payloads)) for payloads in encoded]


@pytest.mark.parametrize("seed", range(16))
def test_scribbles_arrive_whole(core, seed):
    check(core, *scribbles(seed, 4))


def test_noise_and_specks_on_it(core):
    chance = random.Random(1)
    noise = chance.randbytes(2 * PIXELS)
    specked = bytearray(noise)
    for at in [0, len(noise) - 1, *chance.sample(range(len(noise)), 300)]:
        specked[at] ^= 0x10
    sizes = check(core, Frame(noise), Frame(specked))
    assert sizes[0] < 1.17 * len(noise)


def test_more_separate_changes_than_there_can_be_tiles(core):
    pixels = array("H", BLACK.pixels)
    for y in range(0, 240, 2):
        pixels[320 * y : 320 * (y + 1) : 2] = array("H", range(1 + y, 161 + y))
    check(core, BLACK, Frame(pixels.tobytes()))


@pytest.mark.parametrize("actions", ["up", "left;wheel 3", "centre", "key escape"])
def test_the_game(core, actions):
    player = Player(make_puzzle(3, 1))
    check(core, player.app.canvas.frame(), player.do(actions).app.canvas.frame())


def test_the_same_bytes_in_another_orientation_are_another_picture(core):
    pixels = scribbles(0, 2)[-1].pixels
    check(core, Frame(pixels), Frame(pixels, Orientation.LANDSCAPE_FLIPPED))


def test_a_shape_is_sent_once_whatever_its_place_and_colour(core):
    first, second = stamps([(1, 0, 0, 0xFFFF)]), stamps([(1, 3, 4, 0x07E0)])
    _, new, _, again = check(core, BLACK, first, BLACK, second)
    assert (new > 140, again < 15) == (True, True)


def test_far_more_shapes_than_the_cache_holds(core):
    chance, placed, frames = random.Random(4), {}, [BLACK]
    for _ in range(60):
        for _ in range(5):
            placed[chance.randrange(10), chance.randrange(7)] = chance.randrange(50)
        frames.append(stamps([(shape, *place, 0xFFFF) for place, shape in placed.items()]))
    check(core, *frames)


def test_more_shapes_than_fit_used_in_turn_mostly_come_from_the_cache(core):
    frames = [stamps([(shape, 0, 0, 0xFFFF)]) for shape in range(36)]
    sizes = check(core, BLACK, *frames, *frames)[1:]
    assert sum(sizes[:36]) > CACHE_BYTES
    assert sum(sizes[36:]) < sum(sizes[:36]) / 2


def test_a_damaged_picture_is_not_drawn(core):
    good = pack(Kind.DRAW, WINDOW + bytes.fromhex("30FFFF 0102"))
    damaged = [good[:at] + bytes([good[at] ^ 4]) + good[at + 1 :] for at in range(len(good))]
    swapped = good.replace(b"\x01\x02", b"\x02\x01")
    script = [line(packet + PADDING) for packet in [*damaged, swapped]]
    assert core(hello(), *script, poll()).statuses[-1].next_packet == 0
    assert core(hello(), *script, line(good), poll()).statuses[-1].next_packet == 1


def test_the_focus_is_drawn_first(core):
    pixels = stamps([(n, n % 10, n // 10, 0xFFFF) for n in range(70)]).pixels
    encoder = Encoder()
    payloads = encoder.encode(BLACK) + encoder.encode(Frame(pixels, focus=(165, 133, 5, 5)))[:2]
    drawn = core(hello(), draws(payloads)).pixels
    rows = [slice(2 * (320 * y + 160), 2 * (320 * y + 192)) for y in range(128, 160)]
    assert [drawn[row] for row in rows] == [pixels[row] for row in rows]
    assert drawn != pixels


def test_only_the_change_is_drawn(core):
    encoder, pixels = Encoder(), bytearray(2 * PIXELS)
    pixels[2000:2002] = pixels[-2:] = b"\x12\x34"
    encoder.encode(BLACK)
    assert encoder.encode(BLACK) == []
    expected = bytearray(core().pixels)
    expected[2000:2002] = expected[-2:] = b"\x12\x34"
    payloads = [WINDOW[:2], *encoder.encode(Frame(pixels))]
    assert core(hello(), draws(payloads)).pixels == expected


def test_the_documented_example(core):
    example = bytes.fromhex("30FFFF 311F00 3400F8 03 41 2C 24 3E000002 21 01 2B0000")
    pixels = array("H", core(hello(), draws([WINDOW, example])).pixels)
    white, blue, red = 0xFFFF, 0x001F, 0xF800
    assert list(pixels[322:330]) == [white, white, white, blue, white, white, blue, red]
    assert list(pixels[642:648]) == [red, red, blue, white, blue, white]


@pytest.mark.parametrize("bad", ["00", "3F00", "3E001301", "3EFF1202", "3EFFFF01", "3E000003"])
def test_a_bad_instruction_ends_its_packet(core, bad):
    outcome = core(hello(), draws([WINDOW, bytes.fromhex(f"30FFFF {bad} 0101")]), poll())
    assert outcome.pixels == core().pixels
    assert outcome.statuses[-1].next_packet == 2


def random_instructions(chance):
    """Any instruction, whole or cut short, but never a window that leaves the screen."""
    code = b""
    while len(code) < 90:
        first = chance.choice([chance.randrange(1, 0x38), chance.randrange(0x40, 0x100), 0x2B])
        count = {0x28: 1, 0x29: 2, 0x2A: 8, 0x2B: 2}.get(first, 2 * (0x30 <= first < 0x38))
        operands = bytes(chance.choices([0, 1, 2, 3, 5, 0x12, 0x13, 0x27, 0x2B, 0x81], k=count))
        code += bytes([first]) + operands
    left, top = chance.randrange(280), chance.randrange(200)
    right = chance.randrange(left + 20, 320)
    window = bytes([0x38 | left >> 8 << 1 | right >> 8, left & 255, right & 255, 0x3C, top])
    store = bytes([0x3E, chance.randrange(16), chance.choice([0, 1, 0x12]), chance.randrange(60)])
    return window + chance.choice([b"", store]) + code[: chance.randrange(60, 90)]


def test_the_firmware_draws_any_code_as_the_portable_core_does(core, shim_hex):
    chance = random.Random(3)
    every_quad = [bytes(range(first, first + 96)) for first in (0x40, 0xA0)]
    payloads = []
    with stepped_shim(shim_hex) as shim:
        shim.hello()
        for _ in range(8):
            batch = [random_instructions(chance) for _ in range(25)] + every_quad
            payloads += batch
            shim.begin_drawing(batch)
            shim.finish_drawing()
            assert shim.board.panel().pixels == core(hello(), draws(payloads)).pixels


def test_junk_stays_inside_the_shims_memory(core):
    """The sanitizers abort if it does not."""
    chance = random.Random(3)
    codes = [*range(0x28, 0x41), 0x12, 0x13, 0xFF, 0xF8, 1, 5, 0x48, 0xE8]
    junk = [bytes(chance.choices(codes, k=chance.choice([3, 9, 121]))) for _ in range(600)]
    assert core(hello(), draws(junk), poll()).statuses[-1].next_packet == 600 % 256
