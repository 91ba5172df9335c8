"""Themes: the built-in ones and the user's own, all read from TOML. See docs/themes.md."""

import re
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from lafortuna.device.files.text import TextFileError, read_text
from lafortuna.game.storage.save import THEME_NAME_LIMIT

from .canvas import named_colour
from .colours import Colour, blend, on_panel

SIZE_LIMIT = 16 * 1024
_BUILT_IN = Path(__file__).with_name("palettes")


class ThemeError(ValueError):
    """Its text is one line that names the file and the cause."""


class Theme(NamedTuple):
    name: str
    paper: Colour  # cells and buttons
    given: Colour
    entry: Colour
    cursor: Colour
    clash: Colour
    panel: Colour  # all that is around the grid
    text: Colour
    muted: Colour
    note: Colour
    cage_sum: Colour
    line: Colour
    frame: Colour
    peer_fill: Colour
    match_fill: Colour
    clash_fill: Colour


_ROLES = Theme._fields[1:]


def load_themes(folder: Path | None) -> tuple[list[Theme], list[ThemeError]]:
    """The built-in themes, then those in the folder, and what is wrong with any others."""
    themes = [read_theme(path) for path in sorted(_BUILT_IN.glob("*.toml"))]
    problems: list[ThemeError] = []
    for path in sorted(folder.glob("[!.]*.[tT][oO][mM][lL]")) if folder else ():
        try:
            theme = read_theme(path)
            if find_theme(themes, theme.name):
                raise ThemeError(f"{path}: there is already a theme called {theme.name!r}")
            themes.append(theme)
        except ThemeError as error:
            problems.append(error)
    return themes, problems


def find_theme(themes: list[Theme], name: str) -> Theme | None:
    return next((theme for theme in themes if theme.name.casefold() == name.casefold()), None)


def read_theme(path: Path) -> Theme:
    try:
        return _theme(tomllib.loads(read_text(path, SIZE_LIMIT)))
    except tomllib.TOMLDecodeError as error:
        raise ThemeError(f"{path}: not valid TOML: {error}") from error
    except RecursionError as error:
        raise ThemeError(f"{path}: it is nested too deeply") from error
    except (TextFileError, ValueError) as error:
        raise ThemeError(f"{path}: {error}") from error


def _theme(table: dict[str, object]) -> Theme:
    table = {key.lower(): value for key, value in table.items()}
    name = table.pop("name", None)
    if not isinstance(name, str) or not (name := name.strip()):
        raise ValueError('it needs a name, such as name = "Mine"')
    if len(name) > THEME_NAME_LIMIT:
        raise ValueError(f"the name {name[:40]!r} is longer than {THEME_NAME_LIMIT} characters")
    colours = {role: _colour(role, value) for role, value in table.items()}

    # What a theme leaves out is mixed from what it has, so that a few lines are enough.
    paper = colours.setdefault("paper", (255, 255, 255))
    light = 3 * paper[0] + 6 * paper[1] + paper[2] > 1280
    given = colours.setdefault("given", on_panel((24, 28, 40) if light else (240, 240, 240)))
    entry = colours.setdefault("entry", on_panel((16, 80, 192) if light else (144, 200, 255)))
    clash = colours.setdefault("clash", on_panel((184, 16, 32) if light else (255, 152, 152)))
    mixed = {
        "cursor": entry,
        "panel": blend(paper, given, 0.10) if light else blend(paper, (0, 0, 0), 0.45),
        "text": given,
        "muted": blend(paper, given, 0.72),
        "note": blend(paper, given, 0.86),
        "cage_sum": on_panel((120, 36, 0) if light else (255, 228, 110)),
        "line": blend(paper, given, 0.22),
        "frame": blend(paper, given, 0.88 if light else 0.55),
        "peer_fill": blend(paper, entry, 0.09),
        "match_fill": blend(paper, entry, 0.22),
        "clash_fill": blend(paper, clash, 0.17),
    }
    return Theme(name, **mixed | colours)


def _colour(role: str, value: object) -> Colour:
    if role not in _ROLES:
        near = get_close_matches(role, _ROLES, 1)
        advice = f"did you mean {near[0]}?" if near else f"the keys are name, {', '.join(_ROLES)}"
        raise ValueError(f"unknown key {role[:40]!r}; {advice}")
    try:
        if not isinstance(value, str):
            raise ValueError
        digits = re.fullmatch(r"#?((?:[0-9a-fA-F]{3}){1,2})", value.strip())
        if digits:
            value = "#" + "".join(digit * (6 // len(digits[1])) for digit in digits[1])
        return on_panel(named_colour(value.strip().lower()))
    except ValueError:
        wanted = 'a colour name or hex in quotes, such as "navy" or "#1050c0"'
        raise ValueError(f"{role} is {str(value)[:40]!r}, which is not {wanted}") from None
