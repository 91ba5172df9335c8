"""Waiting for a device's events."""

import time

from lafortuna.device import Press


def until(device, kind):
    """The events up to the first poll that gives one of this kind."""
    events, deadline = [], time.monotonic() + 60
    while not any(isinstance(event, kind) for event in events):
        assert time.monotonic() < deadline, f"no {kind.__name__} among {events}"
        events += device.poll(100)
    return events


def presses(events):
    return [event.button for event in events if isinstance(event, Press)]
