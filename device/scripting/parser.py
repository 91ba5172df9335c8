"""Reading a script of actions. docs/command-line.md describes the language."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from lafortuna.device.events import (
    Button,
    Event,
    Key,
    PointerDown,
    PointerUp,
    Press,
    Release,
    Wheel,
)
from lafortuna.device.host.text import TextFileError, read_text
from lafortuna.device.interface import DeviceError
from lafortuna.device.keys import BUTTON_KEYS, WHEEL_KEYS, key_name

SIZE_LIMIT = 4 * 1024 * 1024
_TAP_MS = 40  # outlasts the debouncing of firmware
_HOLD_MS = 800
_BUTTONS = {button.value: button for button in Button} | {"center": Button.CENTRE}


class ScriptError(DeviceError):
    pass


@dataclass(frozen=True)
class Send:
    event: Callable[[int], Event]  # given the time


@dataclass(frozen=True)
class Wait:
    milliseconds: int


@dataclass(frozen=True)
class Shot:
    path: Path


ScriptAction = Send | Wait | Shot


def read_script(path: Path) -> list[ScriptAction]:
    try:
        return parse_script(read_text(path, SIZE_LIMIT), str(path))
    except TextFileError as error:
        raise ScriptError(f"{path}: {error}") from error


def parse_script(text: str, name: str = "script") -> list[ScriptAction]:
    """All of the script, so that a slip in its last line stops it before its first."""
    actions: list[ScriptAction] = []
    for number, line in enumerate(text.split("\n"), 1):
        words = line.partition("#")[0].strip().split(None, 1)
        try:
            if words:
                actions += _action(words[0].lower(), "".join(words[1:]))
        except ValueError as error:
            raise ScriptError(f"{name}:{number}: {error}") from error
    return actions


def _action(verb: str, rest: str) -> list[ScriptAction]:
    match verb, rest.lower().split():
        case _, [] if verb in _BUTTONS:
            return _push(_BUTTONS[verb], _TAP_MS)
        case "hold", [button] if button in _BUTTONS:
            return _push(_BUTTONS[button], _HOLD_MS)
        case "wheel", [steps]:
            return _turn(_number(steps, -1000, 1000))
        case "key", [name]:
            return _key(name)
        case "click", [x, y]:
            down = partial(PointerDown, x=_number(x, 0, 319), y=_number(y, 0, 319))
            return [Send(down), Wait(_TAP_MS), Send(PointerUp), Wait(_TAP_MS)]
        case "wait", [milliseconds]:
            return [Wait(_number(milliseconds, 0, 3_600_000))]
        case "shot", [_, *_] if rest.strip("\"'").lower().endswith(".png"):
            return [Shot(Path(rest.strip("\"'")))]
    usage = {
        **dict.fromkeys(_BUTTONS, "nothing after it"),
        "hold": "a button: up, down, left, right or centre",
        "wheel": "a number of steps",
        "key": "the name of one key",
        "click": "X and Y",
        "wait": "a number of milliseconds",
        "shot": "a file name that ends in .png",
    }
    if verb in usage:
        raise ValueError(f"{verb} takes {usage[verb]}")
    raise ValueError(f"unknown action {verb[:20]!r}; the actions are {', '.join(usage)}")


def _push(button: Button, milliseconds: int) -> list[ScriptAction]:
    press, release = partial(Press, button=button), partial(Release, button=button)
    return [Send(press), Wait(milliseconds), Send(release), Wait(_TAP_MS)]


def _turn(steps: int) -> list[ScriptAction]:
    return [Send(partial(Wheel, steps=steps)), Wait(_TAP_MS)] if steps else []


def _key(text: str) -> list[ScriptAction]:
    key = re.sub(r"^((ctrl|shift)\+)*", "", text)
    name = key_name(key, ctrl="ctrl+" in text, shift="shift+" in text)
    if name is None:
        raise ValueError(f"unknown key {text[:20]!r}")
    if name in BUTTON_KEYS:
        return _push(BUTTON_KEYS[name], _TAP_MS)
    if name in WHEEL_KEYS:
        return _turn(WHEEL_KEYS[name])
    return [Send(partial(Key, name=name)), Wait(_TAP_MS)]


def _number(text: str, least: int, most: int) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", text) or not least <= int(text) <= most:
        raise ValueError(f"{text[:20]!r} is not a whole number from {least} to {most}")
    return int(text)
