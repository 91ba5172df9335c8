"""The released names, with their parameters, fields, members and base classes."""

import dataclasses
import inspect
from enum import Enum, IntEnum
from functools import reduce
from inspect import Parameter

import pytest

from lafortuna import device, emulator, game, native

PACKAGES = {"game": game, "device": device, "emulator": emulator, "native": native}
ERASED = b"\xff" * 4096
SOME_FUNCTION = object()  # stands for a default that is a function

# Each lambda has the released parameters.
SIGNATURES = {
    "game.Cage": lambda total, cells: ...,
    "game.Puzzle": lambda givens, cages=(): ...,
    "game.Rating": lambda value, technique: ...,
    "game.Step": lambda technique, rating, why, placements, eliminations: ...,
    "game.explain": lambda puzzle: ...,
    "game.generate": lambda level=5, *, seed=None, killer=False: ...,
    "game.rate": lambda puzzle: ...,
    "game.read": lambda source, *, on_error=None: ...,
    "game.solve": lambda puzzle, *, unique=True: ...,
    "device.Device.close": lambda self: ...,
    "device.Device.copy": lambda self, text: ...,
    "device.Device.now": lambda self: ...,
    "device.Device.poll": lambda self, timeout=0: ...,
    "device.Device.present": lambda self, frame: ...,
    "device.Device.set_backlight": lambda self, level: ...,
    "device.Device.set_wheel": lambda self, edges_per_step: ...,
    "device.Device.shown": lambda self: ...,
    "device.Disconnected": lambda time: ...,
    "device.Drop": lambda time, path: ...,
    "device.Eeprom": lambda image=ERASED: ...,
    "device.Eeprom.flush": lambda self: ...,
    "device.Eeprom.read": lambda self: ...,
    "device.Eeprom.write": lambda self, address, data: ...,
    "device.Event": lambda time: ...,
    "device.Focus": lambda time, gained: ...,
    "device.Frame": lambda pixels, orientation=device.Orientation.LANDSCAPE: ...,
    "device.Key": lambda time, name: ...,
    "device.MemoryDevice": lambda eeprom=None: ...,
    "device.MemoryDevice.poll": lambda self, timeout=0: ...,
    "device.MemoryDevice.present": lambda self, frame: ...,
    "device.MemoryDevice.send": lambda self, *events: ...,
    "device.MemoryEeprom": lambda image=ERASED: ...,
    "device.Paste": lambda time, text: ...,
    "device.PointerDown": lambda time, x, y, secondary=False: ...,
    "device.PointerUp": lambda time: ...,
    "device.Press": lambda time, button: ...,
    "device.Quit": lambda time: ...,
    "device.Reconnected": lambda time: ...,
    "device.Release": lambda time, button: ...,
    "device.Wheel": lambda time, steps: ...,
    "device.open_board": lambda port="auto", *, report=SOME_FUNCTION: ...,
    "device.rgb565": lambda red, green, blue: ...,
    "emulator.EepromFile": lambda path: ...,
    "emulator.EepromFile.close": lambda self: ...,
    "emulator.open_emulator": (
        lambda eeprom=None, *, title="LaFortuna", scale=None, screenshots=None: ...
    ),
    "native.Answer": lambda verdict, solution: ...,
    "native.Batch": lambda verdicts, solutions: ...,
    "native.active_path": lambda: ...,
    "native.count_solutions": lambda grid, limit: ...,
    "native.generate": lambda seed, empties: ...,
    "native.generate_minimal": lambda seed: ...,
    "native.paths": lambda: ...,
    "native.solve": lambda grid: ...,
    "native.solve_batch": lambda text, count, *, stride=82, offset=0: ...,
    "native.solve_killer": lambda givens, cages, *, work_limit=None, tick=None: ...,
}
TUPLES = ["game.Cage", "game.Rating", "game.Step", "native.Answer", "native.Batch"]
EVENTS = [
    f"device.{name}"
    for name in (
        *("Event", "Press", "Release", "Wheel", "Quit", "Disconnected", "Reconnected"),
        *("Key", "PointerDown", "PointerUp", "Focus", "Drop", "Paste"),
    )
]
BASES = {
    "game.PuzzleError": ValueError,
    "device.Button": Enum,
    "device.DeviceError": Exception,
    "device.MemoryDevice": device.Device,
    "device.MemoryEeprom": device.Eeprom,
    "device.Orientation": Enum,
    "emulator.EepromFile": device.Eeprom,
    "native.Verdict": IntEnum,
    **dict.fromkeys(EVENTS, device.Event),
    **dict.fromkeys(TUPLES, tuple),
}
MEMBERS = {
    "device.Button": {name.upper(): name for name in ("up", "right", "down", "left", "centre")},
    "device.Orientation": {
        "LANDSCAPE": 0,
        "PORTRAIT": 1,
        "LANDSCAPE_FLIPPED": 2,
        "PORTRAIT_FLIPPED": 3,
    },
    "native.Verdict": {"NONE": 0, "UNIQUE": 1, "MULTIPLE": 2, "INVALID": 3, "UNDECIDED": 4},
}


def find(name):
    package, *path = name.split(".")
    return reduce(getattr, path, PACKAGES[package])


def parameters(function):
    return inspect.signature(function).parameters


def test_every_name_is_exported():
    for name in [*SIGNATURES, *BASES, "device.EEPROM_SIZE"]:
        package, exported, *_ = name.split(".")
        assert exported in PACKAGES[package].__all__, name
    assert device.EEPROM_SIZE == 4096


@pytest.mark.parametrize("name", SIGNATURES)
def test_parameters(name):
    released, current = parameters(SIGNATURES[name]), parameters(find(name))
    for position, old in enumerate(released.values()):
        new = current[old.name]
        if old.kind is Parameter.KEYWORD_ONLY:
            assert new.kind in (Parameter.KEYWORD_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
        else:
            assert (list(current).index(old.name), new.kind) == (position, old.kind)
        if old.default is SOME_FUNCTION:
            assert new.default is not Parameter.empty
        elif old.default is not Parameter.empty:
            assert new.default == old.default
    for new in current.values():
        variadic = new.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
        assert new.name in released or variadic or new.default is not Parameter.empty


def test_base_classes():
    for name, base in BASES.items():
        assert issubclass(find(name), base), name


def test_enum_members():
    for name, members in MEMBERS.items():
        assert {member: find(name)[member].value for member in members} == members


def test_tuples_gain_no_field_since_programs_unpack_them():
    for name in TUPLES:
        assert find(name)._fields == tuple(parameters(SIGNATURES[name])), name


def test_events_are_frozen_values_that_match_by_position():
    for name in EVENTS:
        kind, fields = find(name), tuple(parameters(SIGNATURES[name]))
        values = range(len(fields))
        event = kind(*values)
        assert [getattr(event, field) for field in fields] == list(values)
        assert kind.__match_args__[: len(fields)] == fields
        assert {event} == {kind(*values)}
        with pytest.raises(dataclasses.FrozenInstanceError):
            event.time = 1


def test_a_subclass_written_for_the_release_lacks_no_method():
    released = {"now", "poll", "present", "shown", "close", "_set_backlight"}
    assert device.Device.__abstractmethods__ <= released
    assert device.Eeprom.__abstractmethods__ <= {"flush", "_store"}
