"""What a player can do in a game. The keys, the pause menu and Help all read this table."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from lafortuna.game.sudoku.game import HISTORY_LIMIT
from lafortuna.game.sudoku.moves import Action

if TYPE_CHECKING:
    from .play import PlayScreen

Effect = Callable[["PlayScreen"], object]

_KEY_NAMES = {"escape": "Esc"}


class PlayAction(NamedTuple):
    label: str
    run: Effect
    keys: tuple[str, ...] = ()  # The first is the one that the menu and Help show.
    help: str = ""  # The pause menu shows this under its rows.
    in_menu: Effect | None = None  # The menu's row does this instead of `run`.
    held: Effect | None = None  # Holding centre on the menu's row does this.

    @property
    def key_name(self) -> str:
        return _KEY_NAMES.get(self.keys[0], self.keys[0].title()) if self.keys else ""


UNDO_ALL = PlayAction("Undo all", lambda play: play.seek(-HISTORY_LIMIT), ("home",))
REDO_ALL = PlayAction("Redo all", lambda play: play.seek(HISTORY_LIMIT), ("end",))

# Scripts count on the order of these rows, so a new one goes at the end.
MENU = (
    PlayAction("Resume", lambda _: None, help="The clock is stopped. Holding centre also resumes."),
    PlayAction(
        "Notes mode",
        lambda play: play.toggle_notes_mode(),
        ("n",),
        "The wheel picks a digit, and centre toggles it.",
        held=lambda play: play.fill_notes(),
    ),
    PlayAction(
        "Hint", lambda play: play.hint(), ("h",), "Where to look, then why, then the step itself."
    ),
    PlayAction(
        "Undo",
        lambda play: play.seek(-1),
        ("ctrl+z", "u"),
        "The wheel then goes further. Hold centre to undo all.",
        in_menu=lambda play: play.rewind(-1),
        held=UNDO_ALL.run,
    ),
    PlayAction(
        "Redo",
        lambda play: play.seek(1),
        ("ctrl+y", "ctrl+shift+z", "r"),
        "The wheel then goes further. Hold centre to redo all.",
        in_menu=lambda play: play.rewind(1),
        held=REDO_ALL.run,
    ),
    PlayAction(
        "Undo mistakes",
        lambda play: play.undo_mistakes(),
        ("m",),
        "Go back to before the first wrong digit.",
    ),
    PlayAction(
        "Fill notes", lambda play: play.fill_notes(), ("f",), "Note every candidate in every cell."
    ),
    PlayAction(
        "Cell: all notes",
        lambda play: play.edit_notes(Action.ALL_NOTES),
        ("a",),
        "Note 1 to 9 in this cell.",
    ),
    PlayAction(
        "Cell: no notes",
        lambda play: play.edit_notes(Action.NO_NOTES),
        help="Erase this cell's notes, as Delete does.",
    ),
    PlayAction(
        "Clear board", lambda play: play.clear_board(), help="Back to the givens. It can be undone."
    ),
    PlayAction(
        "Solve", lambda play: play.confirm_solve(), help="Fill in the answer. It is no win."
    ),
    PlayAction(
        "Copy", lambda play: play.copy(), ("ctrl+c",), "The position, to the PC's clipboard."
    ),
    PlayAction("Settings", lambda play: play.open_settings(), help="Looks and aids."),
    PlayAction("Help", lambda play: play.open_help(), ("f1", "shift+/", "?"), "All the controls."),
    PlayAction("Main menu", lambda play: play.stage.home(), help="The game is saved."),
)

ACTIONS = (
    *MENU,
    UNDO_ALL,
    REDO_ALL,
    PlayAction("Save and check", lambda play: play.check(), ("ctrl+s",)),
    PlayAction("Pause and menu", lambda play: play.open_menu(), ("escape", "p")),
)
BY_KEY = {key: action for action in ACTIONS for key in action.keys}
