"""What every back end must do. A rig is a back end with a hand on its controls."""

import random

import pytest

from lafortuna.device import Button, Frame, Orientation, Press, Release, Wheel
from tests.device.rigs import RIGS


@pytest.fixture(params=RIGS)
def rig(request, tmp_path):
    with RIGS[request.param](request, tmp_path) as rig:
        yield rig


def picture(seed, orientation=Orientation.LANDSCAPE):
    """Stripes of any colour, with a patch of noise."""
    chance = random.Random(seed)
    stripes = b"".join(chance.randbytes(2) * 150 for _ in range(502))
    return Frame(stripes[:60000] + chance.randbytes(3000) + stripes[60000:], orientation)


def collect(device, count):
    events = []
    for _ in range(100):
        events += [e for e in device.poll(100) if isinstance(e, Press | Release | Wheel)]
        if len(events) >= count:
            break
    return events


@pytest.mark.parametrize("orientation", Orientation)
def test_the_panel_shows_the_frame(rig, orientation):
    frame = picture(orientation.value, orientation)
    rig.device.present(frame)
    assert rig.device.shown() == frame
    assert rig.panel(orientation) == frame


def test_the_newest_frame_wins(rig):
    assert rig.device.shown() is None
    for seed in range(5):
        rig.device.present(picture(seed))
    assert rig.device.shown() == rig.panel(Orientation.LANDSCAPE) == picture(4)


def test_backlight(rig):
    rig.device.present(Frame(b"\xff" * 153600))
    for level in (0, 128, 255):
        rig.device.set_backlight(level)
        rig.device.shown()
        assert rig.backlight() == pytest.approx(level, abs=2)
    with pytest.raises(ValueError, match="0 to 255"):
        rig.device.set_backlight(256)


def test_buttons_arrive_in_order_with_their_times(rig):
    began = rig.device.now()
    for button in Button:
        rig.tap(button)
    events = collect(rig.device, 10)
    assert [(type(e), e.button) for e in events] == [
        (k, b) for b in Button for k in (Press, Release)
    ]
    times = [began, *(event.time for event in events), rig.device.now()]
    assert times == sorted(times)


@pytest.mark.parametrize("steps", [1, -1, 3])
def test_wheel(rig, steps):
    rig.turn(steps)
    rig.tap(Button.CENTRE)
    events = []
    while not events or not isinstance(events[-1], Release):
        events += collect(rig.device, 1) or pytest.fail("the button never arrived")
    assert sum(event.steps for event in events if isinstance(event, Wheel)) == steps


def test_an_idle_poll_waits(rig):
    rig.device.poll()
    began = rig.device.now()
    assert rig.device.poll(30) == []
    assert rig.device.now() - began >= 29


def test_eeprom_starts_erased_and_keeps_the_last_write(rig):
    eeprom = rig.device.eeprom
    assert eeprom.read() == b"\xff" * 4096
    eeprom.write(0, b"abc")
    eeprom.write(1, b"X")
    eeprom.write(4000, bytes(range(96)))
    expected = b"aXc" + b"\xff" * 3997 + bytes(range(96))
    assert eeprom.read() == expected
    eeprom.flush()
    assert rig.stored() == expected


@pytest.mark.parametrize(("address", "size"), [(-1, 1), (4096, 1), (4090, 7)])
def test_eeprom_refuses_a_write_outside_it(rig, address, size):
    with pytest.raises(ValueError, match="do not fit"):
        rig.device.eeprom.write(address, bytes(size))
    assert rig.device.eeprom.read() == b"\xff" * 4096


def test_closing_stores_and_may_be_repeated(rig):
    rig.device.eeprom.write(7, b"kept")
    rig.device.close()
    rig.device.close()
    assert rig.stored()[7:11] == b"kept"
