"""The first menu."""

from ...storage.banks import Condition
from ...sudoku.levels import EMPTY_CELLS, LEVELS, level_name
from ..box import Box
from ..canvas import Canvas
from ..menu import Item, Menu
from ..widgets import clock_text
from .dialog import Dialog
from .play import PlayScreen
from .settings import SettingsScreen, theme_item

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
    def items(self) -> list[Item]:
        session, level = self.session, self.session.settings.level
        saved = session.store.save.game
        return [
            Item(
                "New Game",
                self._new_game,
                level_name(level),
                self._change_level,
                help=f"Level {level}: {EMPTY_CELLS[level]} empty cells. The wheel sets the level.",
            ),
            Item(
                "Load Game",
                self._load_game,
                clock_text(saved.seconds) if saved else "",
                help=f"{level_name(saved.level)}, {saved.board.empties} empty cells left."
                if saved
                else "Games are saved as you play.",
            ),
            theme_item(session),
            Item(
                "Settings",
                lambda: self.stage.push(SettingsScreen(self.stage)),
                help="Cell size, orientation and the wheel.",
            ),
        ]

    def _change_level(self, steps: int) -> None:
        self.session.configure(level=min(max(self.session.settings.level + steps, 0), LEVELS[-1]))

    def _new_game(self) -> None:
        self.session.new_game()
        self._play()

    def _play(self) -> None:
        self.stage.push(PlayScreen(self.stage))

    def _load_game(self) -> None:
        store, new_game = self.session.store, Item("New Game", self._new_game)
        if store.save.game is None:
            title, text = _NO_GAME[store.condition]
            self.stage.push(Dialog(self.stage, title, text, [new_game, Item("Back")]))
        elif store.condition is Condition.DAMAGED:
            text = "The latest save is damaged, but an earlier state of it can be read."
            choices = [Item("Load that", self._play), new_game, Item("Back")]
            self.stage.push(Dialog(self.stage, "Damaged save", text, choices))
        else:
            self._play()

    def draw(self, canvas: Canvas) -> None:
        theme = self.session.theme
        canvas.fill(canvas.box, theme.panel)
        heading, rest = canvas.box.split_top(96 if canvas.portrait else 76)
        rows, footer = rest.split_top(-30)
        self._draw_heading(canvas, heading.centred(196, 60))
        self.draw_items(canvas, rows.centred(224, rows.height), 32)
        canvas.paragraph(self.items()[self.index].help, footer.inset(6, 1), 16, theme.muted)

    def _draw_heading(self, canvas: Canvas, box: Box) -> None:
        theme = self.session.theme
        emblem, words = box.split_left(60)
        canvas.fill(emblem, theme.frame, 3)
        cells = emblem.inset(2).tiles(3, 3, 1)
        for cell in cells:
            canvas.fill(cell, theme.paper)
        for cell, (digit, given) in zip(cells, _EMBLEM, strict=False):
            if digit:
                canvas.digit(digit, cell, 10, theme.given if given else theme.entry, bold=given)
        canvas.outline(cells[4].inset(-1), theme.cursor, 2)
        small, large = words._replace(x=words.x + 12, width=words.width - 12).split_top(22)
        canvas.text("LaFortuna", small, 22, theme.entry, "left")
        canvas.text("Sudoku", large, 48, theme.text, "left")
