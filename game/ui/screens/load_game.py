"""The first menu's Load Game row, whose wheel picks among the current game and the shelved ones."""

from functools import partial

from lafortuna.game.archive.shelf import ShelvedGame
from lafortuna.game.storage.banks import Condition
from lafortuna.game.sudoku.game import Game
from lafortuna.game.ui.screen import Stage
from lafortuna.game.ui.views.pages import day_text
from lafortuna.game.ui.views.widgets import clock_text

from .dialog import Dialog
from .menu import Item
from .starting import cells_left, continue_game, new_game, resume

_NO_GAME = {
    Condition.SOUND: ("No saved game", "No game has been started yet."),
    Condition.BLANK: ("No saved game", "The EEPROM is blank."),
    Condition.FOREIGN: (
        "Not our save",
        "The EEPROM holds another program's data. It is backed up before a new game replaces it.",
    ),
    Condition.DAMAGED: ("Damaged save", "The saved game is damaged and cannot be read."),
}
_UNREADABLE = "It is damaged, or it is from a newer version."


class LoadGameRow:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._session = stage, stage.session
        self._choices: list[ShelvedGame | None] = [None]  # None stands for the EEPROM's game
        self._index = 0

    def refresh(self) -> None:
        """Read the shelf again, and pick the latest game that can be continued."""
        store = self._session.store
        current = store.save.game
        shelved = self._session.archive.shelf.games(current)
        # A script expects the EEPROM first, and a player should hear what is wrong with it.
        stay = self._session.scripted or store.condition not in (Condition.SOUND, Condition.BLANK)
        self._choices = [None, *shelved] if current or stay or not shelved else [*shelved]
        self._index = int(bool(current and not current.unfinished and shelved and not stay))

    @property
    def game(self) -> Game | None:
        """The one that is picked."""
        shelved = self._choices[self._index]
        return shelved.game if shelved else self._session.store.save.game

    def item(self) -> Item:
        game, count = self.game, len(self._choices)
        hold = self.ask_to_remove if self._choices[self._index] else None
        if count == 1:
            value = clock_text(game.seconds) if game else ""
            return Item("Load Game", self._load, value, hold=hold, help=self._help())
        value = f"{self._index + 1} of {count}"
        return Item("Load Game", self._load, value, self._pick, hold, self._help())

    def _help(self) -> str:
        game, shelved = self.game, self._choices[self._index]
        if shelved:
            day = day_text(shelved.day, self._session.archive.today())
            day = day.lower() if day.isalpha() else f"on {day}"
            return f"Shelved {day}. Hold centre to remove it." if game else _UNREADABLE
        if len(self._choices) > 1:
            return "The wheel picks among the games on the shelf."
        if game and game.unfinished:
            return f"{cells_left(game).capitalize()}. Centre continues the game."
        return "This game is finished." if game else "Games are saved as you play."

    def _pick(self, steps: int) -> None:
        self._index = (self._index + steps) % len(self._choices)

    def _load(self) -> None:
        stage, store, shelved = self._stage, self._session.store, self._choices[self._index]
        choices = [Item("New Game", partial(new_game, stage)), Item("Back")]
        if shelved and shelved.game:
            continue_game(stage, shelved.game)
        elif shelved:
            stage.push(Dialog(stage, "Unreadable game", _UNREADABLE, [Item("Back")]))
        elif store.save.game is None:
            stage.push(Dialog(stage, *_NO_GAME[store.condition], choices))
        elif store.condition is Condition.DAMAGED:
            text = "The latest save is damaged, but an earlier state of it can be read."
            choices.insert(0, Item("Load that", partial(resume, stage)))
            stage.push(Dialog(stage, "Damaged save", text, choices))
        else:
            resume(stage)

    def ask_to_remove(self) -> None:
        if shelved := self._choices[self._index]:
            text = "It leaves the shelf for good, with its notes and moves."
            choices = [Item("Keep it"), Item("Remove it", partial(self._remove, shelved))]
            self._stage.push(Dialog(self._stage, "Remove this game?", text, choices))
        elif self.game:
            self._stage.say("This is the current game", "Only a shelved one can be removed.")

    def _remove(self, shelved: ShelvedGame) -> None:
        index = self._index
        self._session.archive.shelf.remove(shelved.id)
        self.refresh()
        self._index = min(index, len(self._choices) - 1)
