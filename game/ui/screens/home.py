"""The first menu."""

from functools import partial

from lafortuna.game.storage.banks import Condition
from lafortuna.game.sudoku.generate.killer import describe_killer
from lafortuna.game.sudoku.levels import EMPTY_CELLS, LEVELS, level_name
from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.views.widgets import clock_text

from .cage_editor import CageEditor
from .dialog import Dialog
from .editor import EditorScreen
from .library import LibraryScreen
from .menu import Item, Menu
from .settings import SettingsScreen, theme_item
from .starting import new_game, resume
from .tables import show_help, show_statistics

_NO_GAME = {
    Condition.SOUND: ("No saved game", "No game has been started yet."),
    Condition.BLANK: ("No saved game", "The EEPROM is blank."),
    Condition.FOREIGN: (
        "Not our save",
        "The EEPROM holds another program's data. It is backed up before a new game replaces it.",
    ),
    Condition.DAMAGED: ("Damaged save", "The saved game is damaged and cannot be read."),
}
_EMBLEM = ((5, True), (0, False), (3, False), (0, False), (9, False), (1, True), (7, True))


class HomeScreen(Menu):
    _own_killer = False

    def items(self) -> list[Item]:
        """Scripts count on this order, so a new item goes at the end."""
        stage, session, level = self.stage, self.session, self.session.settings.level
        saved = session.store.save.game
        editor = CageEditor if self._own_killer else EditorScreen
        return [
            Item(
                "New Game",
                partial(new_game, stage),
                level_name(level),
                self._change_level,
                help=f"Level {level}: {EMPTY_CELLS[level]} empty cells. The wheel sets the level.",
            ),
            Item(
                "Load Game",
                self._load_game,
                clock_text(saved.seconds) if saved else "",
                help=f"{saved.category.name}, {saved.board.empties} empty cells left."
                if saved
                else "Games are saved as you play.",
            ),
            theme_item(session),
            Item(
                "Settings",
                lambda: stage.push(SettingsScreen(stage)),
                help="Looks, aids and the wheel.",
            ),
            Item(
                "Killer",
                partial(new_game, stage, killer=True),
                level_name(level),
                self._change_level,
                help=f"Level {level}: {describe_killer(level)}",
            ),
            Item(
                "Own Puzzle",
                lambda: stage.push(editor(stage)),
                "Killer" if self._own_killer else "Classic",
                self._change_variant,
                help="Enter one, then play it or have it solved.",
            ),
            Item(
                "Library", lambda: stage.push(LibraryScreen(stage)), help="Collections of puzzles."
            ),
            Item("Statistics", partial(show_statistics, stage), help="Wins and times by level."),
            Item("Help", partial(show_help, stage), help="All the controls."),
        ]

    def _change_level(self, steps: int) -> None:
        self.session.configure(level=min(max(self.session.settings.level + steps, 0), LEVELS[-1]))

    def _change_variant(self, _: int) -> None:
        self._own_killer = not self._own_killer

    def _load_game(self) -> None:
        stage, store = self.stage, self.session.store
        choices = [Item("New Game", partial(new_game, stage)), Item("Back")]
        if store.save.game is None:
            stage.push(Dialog(stage, *_NO_GAME[store.condition], choices))
        elif store.condition is Condition.DAMAGED:
            text = "The latest save is damaged, but an earlier state of it can be read."
            choices.insert(0, Item("Load that", partial(resume, stage)))
            stage.push(Dialog(stage, "Damaged save", text, choices))
        else:
            resume(stage)

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.box, self.session.theme.panel)
        rest, footer = canvas.box.split_top(-30 if canvas.portrait else -20)
        if canvas.portrait:
            heading, rows = rest.split_top(72)
            emblem, words = heading.centred(180, 60).split_left(72)
        else:
            heading, rows = rest.split_top(7)[1].split_left(108)
            emblem, words = heading.centred(100, 122).split_top(72)
        self._draw_emblem(canvas, emblem.centred(60, 60), words.centred(words.width, 50))
        self.draw_items(canvas, rows.inset(6, 0), rows.height // len(self.items()))
        self.draw_help(canvas, footer)

    def _draw_emblem(self, canvas: Canvas, emblem: Box, words: Box) -> None:
        theme = self.session.theme
        canvas.fill(emblem, theme.frame, 3)
        cells = emblem.inset(2).tiles(3, 3, 1)
        for cell in cells:
            canvas.fill(cell, theme.paper)
        for cell, (digit, given) in zip(cells, _EMBLEM, strict=False):
            if digit:
                canvas.digit(digit, cell, 10, theme.given if given else theme.entry, bold=given)
        canvas.outline(cells[4].inset(-1), theme.cursor, 2)
        small, large = words.split_top(20)
        canvas.text("LaFortuna", small, 22, theme.entry)
        canvas.text("Sudoku", large, 38, theme.text, bold=True)
