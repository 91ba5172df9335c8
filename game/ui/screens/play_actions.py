"""What a player can do in a game. Keys, chords, the panel, the menus and Help all read this."""

import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from lafortuna.game.sudoku.editing import clearing_colours
from lafortuna.game.sudoku.grid import CELLS
from lafortuna.game.sudoku.moves import Action, Edit
from lafortuna.game.ui.views.colouring import NAMES

from .lines import show_lines
from .pause import PauseScreen, Row
from .play_tools import Colouring, Selecting, cross_out_combinations, paint, rewind, use_tool
from .settings import AidsScreen, SettingsScreen

if TYPE_CHECKING:
    from .play import PlayScreen

Effect = Callable[["PlayScreen"], object]


class PlayAction(NamedTuple):
    label: str
    run: Effect
    keys: tuple[str, ...] = ()  # The first is the one that the menus and Help show.
    help: str = ""  # A menu shows this under its rows.
    arrow: tuple[int, int] | None = None  # It runs when this arrow is pressed with centre held.
    in_menu: Effect | None = None  # Its row in a menu does this instead of `run`.
    held: Effect | None = None  # Holding its row, or its button in the panel, does this.
    is_on: Callable[["PlayScreen"], bool] | None = None

    @property
    def short_label(self) -> str:
        return self.label.split()[0]

    @property
    def key_name(self) -> str:
        return self.keys[0].replace("escape", "esc").title() if self.keys else ""


def _pause(play: "PlayScreen") -> None:
    extra = _row(play, FINISH) if play.aids.offers_finish else None
    play.stage.push(PauseScreen(play.stage, "Paused", _rows(play, PAUSE_MENU), extra))


def _tools(play: "PlayScreen") -> None:
    play.stage.push(PauseScreen(play.stage, "Tools", _rows(play, TOOLS_MENU)))


def _rows(play: "PlayScreen", menu: tuple[tuple[PlayAction, ...], ...]) -> list[list[Row]]:
    return [[_row(play, action) for action in group] for group in menu]


def _row(play: "PlayScreen", action: PlayAction) -> Row:
    return Row(
        action.label,
        partial(action.in_menu or action.run, play),
        partial(action.held, play) if action.held else None,
        action.help,
        action.keys,
        action.key_name,
        action.is_on is not None and action.is_on(play),
    )


def _toggle_digit_first(play: "PlayScreen") -> None:
    play.picked = play.current_digit(play.board) or play.picked
    on = not play.session.settings.digit_first
    play.session.configure(digit_first=on)
    play.stage.remark = f"Digit first is {'on' if on else 'off'}"


PAUSE = PlayAction("Pause and menu", _pause, ("escape", "p"))
CHECK = PlayAction("Save and check", lambda play: play.commands.check(), ("ctrl+s",))
FINISH = PlayAction(
    "Finish",
    lambda play: play.commands.finish(),
    ("s",),
    "Only singles remain. Fill them in, and win.",
)
FILL_NOTES = PlayAction(
    "Fill notes",
    lambda play: play.commands.fill_notes(),
    ("f",),
    "Note every candidate that you have not eliminated.",
)
NOTES_MODE = PlayAction(
    "Notes mode",
    lambda play: play.toggle_notes_mode(),
    ("n",),
    "The wheel picks a digit, and centre toggles it. Quicker: hold centre and press up.",
    arrow=(0, -1),
    held=FILL_NOTES.run,
    is_on=lambda play: play.notes_mode,
)
HINT = PlayAction(
    "Hint",
    lambda play: play.commands.hint(),
    ("h",),
    "Where to look, then why, then the step. Quicker: hold centre and press down.",
    arrow=(0, 1),
)
UNDO_ALL = PlayAction("Undo all", lambda play: play.seek(-sys.maxsize), ("home",))
REDO_ALL = PlayAction("Redo all", lambda play: play.seek(sys.maxsize), ("end",))
UNDO = PlayAction(
    "Undo",
    lambda play: play.seek(-1),
    ("ctrl+z", "u"),
    "The wheel then goes further. Hold centre to undo all.",
    arrow=(-1, 0),
    in_menu=partial(rewind, moves=-1),
    held=UNDO_ALL.run,
)
REDO = PlayAction(
    "Redo",
    lambda play: play.seek(1),
    ("ctrl+y", "ctrl+shift+z", "r"),
    "The wheel then goes further. Hold centre to redo all.",
    arrow=(1, 0),
    in_menu=partial(rewind, moves=1),
    held=REDO_ALL.run,
)

# Each inner tuple is drawn as one group.
PAUSE_MENU = (
    (PlayAction("Resume", lambda _: None, help="The clock is stopped. Holding centre resumes."),),
    (NOTES_MODE, HINT),
    (
        UNDO,
        REDO,
        PlayAction(
            "Undo mistakes",
            lambda play: play.commands.undo_mistakes(),
            ("m",),
            "Erase only what is wrong. A win is then assisted.",
        ),
    ),
    (
        FILL_NOTES,
        PlayAction(
            "Cell: all notes",
            lambda play: play.set_notes(Action.ALL_NOTES),
            ("a",),
            "Note 1 to 9 in this cell, or in the selection.",
        ),
    ),
    (
        PlayAction(
            "Cell: no notes",
            lambda play: play.set_notes(Action.NO_NOTES),
            help="Erase the notes of this cell, or of the selection.",
        ),
        PlayAction(
            "Clear board",
            lambda play: play.commands.clear_board(),
            help="Go back to the givens. It can be undone.",
        ),
    ),
    (
        PlayAction(
            "Solve", lambda play: play.commands.confirm_solve(), help="Fill it in. It is no win."
        ),
        PlayAction(
            "Copy",
            lambda play: play.commands.copy(),
            ("ctrl+c",),
            "Copy the position to the PC's clipboard.",
        ),
    ),
    (
        PlayAction(
            "Settings",
            lambda play: play.stage.push(SettingsScreen(play.stage)),
            help="Looks and aids.",
        ),
        PlayAction(
            "Help", lambda play: play.open_help(), ("f1", "shift+/", "?"), "All the controls."
        ),
        PlayAction("Main menu", lambda play: play.stage.home(), help="The game is saved."),
    ),
    (PlayAction("Tools", _tools, ("t",), "Colours, selection, digit first and more."),),
)

TOOLS_MENU = (
    (
        PlayAction(
            "Select cells",
            partial(use_tool, kind=Selecting),
            help="Then note, erase or colour them at once. Or drag, or use Shift and arrows.",
            is_on=lambda play: isinstance(play.tool, Selecting),
        ),
        PlayAction(
            "Combinations",
            cross_out_combinations,
            ("k",),
            "Cross out a cage's combinations. A click on one does the same.",
        ),
    ),
    (
        PlayAction(
            "Colour",
            partial(use_tool, kind=Colouring),
            ("b",),
            "Colour cells, or in notes mode single notes, to trace a chain.",
            is_on=lambda play: isinstance(play.tool, Colouring),
        ),
        PlayAction(
            "Clear colours",
            lambda play: play.edit(clearing_colours(play.board, CELLS), otherwise="No colours"),
            ("g",),
            "Take every colour off. It can be undone.",
        ),
    ),
    (
        PlayAction(
            "Digit first",
            _toggle_digit_first,
            ("d",),
            "Pick a digit, then put it into one cell after another.",
            is_on=lambda play: play.session.settings.digit_first,
        ),
        PlayAction(
            "Place lone note",
            lambda play: play.place_lone_notes(),
            ("l",),
            "Write a cell's only note as its digit. Quicker: hold centre and turn.",
        ),
    ),
    (
        PlayAction(
            "Erase", lambda play: play.erase(), help="Erase digits, then notes, then colours."
        ),
        PlayAction(
            "Refill notes",
            lambda play: play.play((Edit(Action.FILL_CANDIDATES),)),
            ("shift+f",),
            "Note every candidate, the eliminated ones too.",
        ),
    ),
    (
        PlayAction(
            "Checkpoint",
            lambda play: play.commands.toggle_checkpoint(),
            ("i",),
            "Mark this position before a guess, to come back to it.",
            is_on=lambda play: play.session.keeper.log.here.checkpoint,
        ),
        PlayAction(
            "To checkpoint",
            lambda play: play.commands.return_to_checkpoint(),
            ("o",),
            "Go back to the last checkpoint. The moves since are kept.",
        ),
        PlayAction(
            "Lines",
            lambda play: show_lines(play.stage, play.go_to),
            ("w",),
            "See the moves that you undid, and take them up again.",
        ),
    ),
    (
        PlayAction(
            "Before mistake",
            lambda play: play.commands.go_before_mistake(),
            ("shift+m",),
            "Undo to before the first mistake. A win is then assisted.",
        ),
        PlayAction(
            "Restart",
            lambda play: play.commands.restart(),
            help="Start this puzzle and its clock again. This attempt is kept.",
        ),
    ),
    (
        PlayAction(
            "Copy with notes",
            lambda play: play.commands.copy(with_notes=True),
            ("ctrl+shift+c",),
            "Copy the puzzle and a grid of pencil marks.",
        ),
        PlayAction(
            "More aids",
            lambda play: play.stage.push(AidsScreen(play.stage)),
            help="Mark wrong digits, guard entries, and more.",
        ),
    ),
    (PlayAction("Resume", lambda _: None, help="Holding centre also resumes."),),
)

_PAINTS = tuple(
    PlayAction(f"Colour {name.lower()}", partial(paint, colour=colour), (key,))
    for key, (colour, name) in zip("zxcv", NAMES.items(), strict=True)
)

ACTIONS = (
    *(action for group in PAUSE_MENU for action in group),
    *(UNDO_ALL, REDO_ALL, CHECK, PAUSE, FINISH),
    *(action for group in TOOLS_MENU for action in group),
    *_PAINTS,
)
BY_KEY = {key: action for action in ACTIONS for key in action.keys}
BY_ARROW = {action.arrow: action for action in ACTIONS if action.arrow}
