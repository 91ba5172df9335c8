"""The first menu's Load Game row, whose wheel picks among the current game and the shelved ones."""

from functools import partial

from lafortuna.game.archive.shelf import KeptGame
from lafortuna.game.storage.banks import Condition
from lafortuna.game.sudoku.game import Game
from lafortuna.game.ui.screen import Stage
from lafortuna.game.ui.widgets.dialog import Dialog
from lafortuna.game.ui.widgets.menu import Item
from lafortuna.game.ui.widgets.pages import day_text
from lafortuna.game.ui.widgets.starting import cells_left, continue_game, new_game

_NO_GAME = {
    Condition.SOUND: ("No saved game", "You have not started a game yet."),
    Condition.BLANK: ("No saved game", "You have not started a game yet."),
    Condition.FOREIGN: (
        "No saved game",
        "Another program's data is in its place. A new game replaces that, and keeps a copy.",
    ),
    Condition.DAMAGED: ("Damaged save", "The saved game is damaged and cannot be read."),
}
_UNREADABLE = "It is damaged, or it is from a newer version."


class LoadGameRow:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._session = stage, stage.session
        self._count, self._index = 1, 0
        self._first_shelved = (
            1  # The EEPROM's game comes before those on the shelf, if it is shown.
        )
        self._shelved: KeptGame | None = None  # the one that is picked

    def refresh(self) -> None:
        """Read the shelf again, and pick the latest game that can be continued."""
        store = self._session.store
        current = store.save.game
        shelved = self._session.archive.shelf.count(current)
        # A player should hear what is wrong with it.
        stay = store.condition not in (Condition.SOUND, Condition.BLANK)
        self._first_shelved = int(bool(current or stay or not shelved))
        self._count = self._first_shelved + shelved
        self._show(int(bool(current and not current.unfinished and shelved and not stay)))

    def _show(self, index: int) -> None:
        shelf, current = self._session.archive.shelf, self._session.store.save.game
        self._index, place = index, index - self._first_shelved
        self._shelved = shelf.game(place, current) if place >= 0 else None

    @property
    def game(self) -> Game | None:
        """The one that is picked."""
        return self._shelved.game if self._shelved else self._session.store.save.game

    @property
    def others(self) -> int:
        return self._count - 1

    def item(self) -> Item:
        hold = self.ask_to_remove if self._shelved else None
        if self._count == 1:
            return Item("Load Game", self._load, hold=hold, help=self._help())
        value = f"{self._index + 1} of {self._count}"
        return Item("Load Game", self._load, value, self._pick, hold, self._help())

    def _help(self) -> str:
        game, shelved = self.game, self._shelved
        if shelved:
            day = day_text(shelved.day, self._session.archive.today())
            day = day.lower() if day.isalpha() else f"on {day}"
            return f"Played {day}. Hold centre to remove it." if game else _UNREADABLE
        if self._count > 1:
            return "The wheel picks among your unfinished games."
        if game and game.unfinished:
            return f"{cells_left(game).capitalize()}. Centre continues the game."
        return "This game is finished." if game else "Games are saved as you play."

    def _pick(self, steps: int) -> None:
        self._show((self._index + steps) % self._count)

    def _load(self) -> None:
        stage, store, shelved = self._stage, self._session.store, self._shelved
        choices = [Item("Back"), Item("New Game", partial(new_game, stage))]
        if shelved and shelved.game:
            continue_game(stage, shelved.game)
        elif shelved:
            stage.push(Dialog(stage, "Unreadable game", _UNREADABLE, [Item("Back")]))
        elif store.save.game is None:
            stage.push(Dialog(stage, *_NO_GAME[store.condition], choices))
        elif store.condition is Condition.DAMAGED:
            text = "The latest save is damaged, but an earlier state of it can be read."
            choices.insert(0, Item("Load that", stage.resume))
            stage.push(Dialog(stage, "Damaged save", text, choices))
        else:
            stage.resume()

    def ask_to_remove(self) -> None:
        if shelved := self._shelved:
            text = "It is deleted for good, with all its moves and lines."
            choices = [Item("Keep it"), Item("Remove it", partial(self._remove, shelved))]
            self._stage.push(Dialog(self._stage, "Remove this game?", text, choices))
        elif self.game:
            self._stage.say("This is the current game", "Only a shelved one can be removed.")

    def _remove(self, shelved: KeptGame) -> None:
        index = self._index
        self._session.archive.shelf.remove(shelved.id)
        self.refresh()
        self._show(min(index, self._count - 1))
