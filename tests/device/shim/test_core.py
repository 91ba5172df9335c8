"""The shim's side of docs/protocol.md, on its core built for the PC."""

import random
import struct

import pytest

from lafortuna.device.bridge.packets import PADDING, Kind, pack
from tests.device.shim.core_script import (
    SESSION,
    framed,
    hello,
    line,
    poll,
    restart,
    send,
    wait,
    wear_out,
    wheel,
    write,
)

NORTH, CENTRE, WHEEL = 1, 16, 5
UP = (2, 0, 1, 3)  # AB = 01, 00, 10, 11
BLACKEN = bytes.fromhex("3FE8 39003F 3C00 300000 28FF")


def read(address, count):
    return send(Kind.READ, struct.pack("<HB", address, count))


def test_the_boot_id_is_the_first_session(core):
    outcome = core(hello(bytes(4)), hello(b"aaaa"), hello(b"bbbb"), restart(), hello(b"cccc"))
    assert outcome.payloads(Kind.WELCOME) == [
        b"LFSH\2" + ids for ids in (b"aaaaaaaa", b"bbbbaaaa", b"cccccccc")
    ]


def test_only_the_expected_number_is_taken(core):
    lights = [send(Kind.BACKLIGHT, bytes([level]), n) for level, n in [(9, 0), (8, 0), (7, 2)]]
    outcome = core(hello(), *lights, hello(), poll(token=5), hello(b"next"), poll(token=6))
    assert outcome.backlight == 9
    assert [(status.next_packet, status.token) for status in outcome.statuses] == [(1, 5), (0, 6)]


def test_without_a_session_only_polls_are_answered(core):
    none = bytes(4)
    outcome = core(
        *[write(0, b"x", session=none), read(0, 1), send(Kind.BOOTLOADER, none)],
        *[send(Kind.DRAW, BLACKEN), wait(20, NORTH), wait(20), wheel(*UP), wait(20), poll()],
    )
    assert [packet.kind for packet in outcome.packets] == [Kind.STATUS]
    assert (outcome.statuses[0].session, outcome.writes, outcome.in_bootloader) == (0, 0, False)
    assert (outcome.pixels, outcome.events) == (core().pixels, [])


@pytest.mark.parametrize(
    ("ending", "ended"),
    [
        (wait(2999), False),
        (wait(3000), True),
        (wait(2000) + poll() + wait(2000), False),
        (wait(2000) + line(b"junk" * 9) + wait(1000), True),
        (send(Kind.BYE, SESSION), True),
        (send(Kind.BYE, b"else"), False),
    ],
    ids=["just in time", "silence", "polled", "junk", "bye", "another's bye"],
)
def test_the_end_of_a_session(core, ending, ended):
    outcome = core(
        hello(), send(Kind.DRAW, BLACKEN), send(Kind.BACKLIGHT, b"\0", 1), ending, poll()
    )
    assert (outcome.statuses[-1].session == 0) is ended
    assert (outcome.pixels == core().pixels) is ended
    assert outcome.backlight == (255 if ended else 0)


def test_a_write_goes_on_in_the_background_and_skips_equal_bytes(core):
    data = b"\1\xff\2\xff"
    outcome = core(
        *[hello(), write(4092, data), read(4092, 4), write(0, b"soon", 1), poll()],
        *[wait(30), read(4092, 4), read(4093, 4), read(0, 65)],
    )
    assert [(s.next_packet, s.writing, s.write_failed) for s in outcome.statuses] == [
        (1, True, False),
        (1, False, False),
    ]
    assert outcome.payloads(Kind.DATA) == [struct.pack("<H", 4092) + data]
    assert (outcome.writes, outcome.eeprom) == (2, b"\xff" * 4092 + data)


def test_a_worn_cell_is_reported_for_the_session(core):
    outcome = core(wear_out(1), hello(), write(0, b"abc"), wait(30), hello(b"next"), poll())
    assert [status.write_failed for status in outcome.statuses] == [True, False]
    assert outcome.writes == 3


def test_the_bootloader_waits_for_the_write(core):
    start = [hello(), write(0, b"abc")]
    assert not core(*start, send(Kind.BOOTLOADER, b"else"), wait(30)).in_bootloader
    outcome = core(*start, send(Kind.BOOTLOADER, SESSION), wait(30))
    assert (outcome.in_bootloader, outcome.eeprom[:3]) == (True, b"abc")


def test_junk_never_writes_the_eeprom(core):
    chance, good = random.Random(1), pack(Kind.WRITE, SESSION + b"\0\0data", 0)
    junk = [chance.randbytes(50_000), bytes(chance.choices(good, k=50_000))]
    for at in range(1, len(good) - 1):
        junk += [good[:at] + good[at + 1 :], good[: at + 1] + good[at:]]
        junk += [good[:at] + bytes([good[at] ^ 1 << bit]) + good[at + 1 :] for bit in range(8)]
    refused = [
        write(0, b"x", 1),
        write(0, b"x", session=b"else"),
        write(0, b""),
        write(0, bytes(65)),
    ]
    refused += [write(4095, b"xx"), write(65535, b"xx"), framed(b"\x12\0" + SESSION + bytes(200))]
    script = [hello(), *(line(part + PADDING) for part in junk), *refused, line(PADDING), wait(50)]
    assert core(*script).writes == 0
    assert core(*script, line(good), wait(50)).eeprom[:5] == b"data\xff"


def test_a_packet_is_found_behind_a_damaged_one_or_in_pieces(core):
    damaged = pack(Kind.DRAW, bytes(50))[:20]
    pieces = [line(bytes([byte])) for byte in pack(Kind.POLL, b"\0\3")]
    outcome = core(line(damaged), poll(token=1), poll(token=2), line(PADDING), *pieces)
    assert [status.token for status in outcome.statuses] == [1, 2, 3]


def test_the_fuzz_target_survives_any_packet(core):
    chance, script = random.Random(2), []
    for _ in range(1500):
        body = bytes([chance.choice([*Kind, 0, 0x13]), chance.randrange(2)])
        body += chance.choice([b"", SESSION]) + chance.randbytes(chance.choice([1, 2, 3, 9, 130]))
        script += [hello(b"else"), hello(), framed(body), wait(2, chance.randrange(32))]
        script += [wheel(*chance.randbytes(3)), line(PADDING)]
    assert core(*script, poll(token=77)).statuses[-1].token == 77


def test_bounce_makes_one_press_and_one_release(core):
    bounce = (wait(1, CENTRE) + wait(1) + wait(2, CENTRE) + wait(1)) * 2
    outcome = core(hello(), bounce, wait(100, CENTRE), bounce, wait(50), bounce, wait(50), poll())
    assert outcome.events == [(4, 1), (4, 0)]
    press, release = outcome.statuses[-1].events
    assert 100 <= press.age - release.age <= 110


def test_a_switch_held_from_the_start_is_no_press(core):
    script = [restart(NORTH), hello(), wait(50, NORTH), wait(50), wait(50, NORTH)]
    assert core(*script).events == [(0, 1)]


def test_a_release_between_sessions_still_arrives(core):
    outcome = core(hello(), wait(4000, NORTH), wait(50), poll(1), hello(b"next"), wait(5))
    assert outcome.events == [(0, 1), (0, 0)]
    assert outcome.statuses[-1].first_event == 0


@pytest.mark.parametrize(
    ("start", "levels", "edges"),
    [(3, UP, [4]), (3, (1, 0), [-2]), (0, (1, 3), [2]), (3, (2, 3, 2, 0, 2, 0), [2])],
)
def test_the_wheel(core, start, levels, edges):
    turns = [wheel(level) + wait(1) for level in levels]
    outcome = core(restart(0, start), hello(), *turns, wait(10))
    assert outcome.events == [(WHEEL, count) for count in edges]


def test_a_full_queue_loses_nothing(core):
    taps = (wait(8, NORTH) + wait(8)) * 140
    turns = wheel(*UP * 60) * 2
    reading = [poll(number) + wait(2) for number in range(300)]
    events = core(hello(), taps, turns, wait(10), *reading).events
    assert [value for code, value in events if code == 0] == [1, 0] * 140
    assert sum(value for code, value in events if code == WHEEL) == 480


def test_a_stale_poll_forgets_nothing(core):
    outcome = core(hello(), wait(9, NORTH), wait(9), poll(1), poll(0), poll(3))
    assert [(s.first_event, len(s.events)) for s in outcome.statuses[-3:]] == [(1, 1)] * 3
