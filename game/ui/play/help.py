"""The pages that list the controls, and say how to read a hint."""

from lafortuna.game.ui.screen import Stage
from lafortuna.game.ui.widgets.tables import Page, TableScreen

from .legend import draw_marks, draw_names

_ROWS_ON_A_PAGE = 12
_ARROWS = {(0, -1): "up", (-1, 0): "left", (1, 0): "right", (0, 1): "down"}

_BUTTONS: list[tuple[str, ...]] = [
    ("Goal", "1 to 9 once each in"),
    ("", "row, column and box"),
    ("In a Killer's cage", "Its sum, no repeats"),
    ("Arrows, wheel", "Move, change the digit"),
    ("Centre", "Save and check"),
    ("Hold centre", "The menu, or go back"),
]
_WHEEL = [("   and turn", "Write one of its notes"), ("In notes mode", "Turn, then centre")]
_CELL_KEYS = [
    ("1 to 9, Delete", "Write, erase"),
    ("Shift and 1 to 9", "Toggle a note"),
    ("Ctrl and 1 to 9", "Write, in any mode"),
    ("Shift and arrows", "Select cells"),
]
_WINDOW_KEYS = [
    ("Ctrl+V", "Paste a puzzle"),
    ("F9", "The LCD's own pixels"),
    ("F11", "Full screen"),
    ("F12", "Save a screenshot"),
    ("Ctrl+Q", "Quit"),
]
_MOUSE: list[tuple[str, ...]] = [
    ("Click a cell", "Move there"),
    ("Drag, Shift+click", "Select cells"),
    ("Scroll", "Change the digit"),
    ("Click a digit", "Write or erase it"),
    ("Click a combination", "Cross it out"),
    ("Click the clock", "Pause and menu"),
    ("Right or long click", ""),
    ("   on a cell", "Place its lone note"),
    ("   on a digit", "Toggle its note"),
    ("   on Notes", "Fill notes"),
    ("   on Undo, Redo", "Undo all, redo all"),
]


class _HelpScreen(TableScreen):
    pass


def show_help(
    stage: Stage, action_keys: list[tuple[str, str]], chords: dict[tuple[int, int], str]
) -> None:
    """The keys and the chords come with the labels of their actions."""
    if isinstance(stage.top, _HelpScreen):
        return
    held = [(f"   and press {name}", chords[arrow]) for arrow, name in _ARROWS.items()]
    rows: list[tuple[str, ...]] = [*_CELL_KEYS, *action_keys, *_WINDOW_KEYS]
    keys = [
        Page("More keys" if first else "Keyboard", rows[first : first + _ROWS_ON_A_PAGE])
        for first in range(0, len(rows), _ROWS_ON_A_PAGE)
    ]
    pages = [Page("Buttons and wheel", [*_BUTTONS, *held, *_WHEEL]), *keys, Page("Mouse", _MOUSE)]
    first = len(pages) if stage.top.shows_proof else 0
    pages += [Page("Names in hints", [], draw_names), Page("Marks in hints", [], draw_marks)]
    stage.push(_HelpScreen(stage, pages, first))
