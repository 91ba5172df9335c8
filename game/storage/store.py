"""Opening a save, and keeping the EEPROM in step with it."""

import zlib
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from lafortuna.device import Eeprom
from lafortuna.game.errors import GameError

from .banks import SNAPSHOT_LIMIT, Bank, BankWriter, Condition, scan
from .original import read_original
from .records import pack_change, pack_snapshot, read_change, read_snapshot
from .save import Change, Save, changed


class SaveError(GameError):
    """Its text is one line that names the cause."""


class Contents(NamedTuple):
    condition: Condition
    save: Save | None  # after damage, the last state that could be read
    bank: Bank | None


def read_save(image: bytes) -> Contents:
    condition, bank = scan(image)
    if condition is Condition.NEWER:
        raise SaveError("this EEPROM holds a save from a newer version: upgrade to open it")
    if condition is Condition.FOREIGN and (game := read_original(image)):
        return Contents(Condition.ORIGINAL, Save(zlib.crc32(image[:256]), game=game), None)
    save = None
    try:
        if bank:
            save = read_snapshot(bank.snapshot, bank.version)
            for record in bank.records:
                save = changed(save, read_change(record, bank.version))
    except ValueError:
        condition = Condition.DAMAGED
    return Contents(condition, save, bank)


class Store:
    """Opening writes nothing. `back_up` is given any unreadable image before it is written over."""

    def __init__(
        self, eeprom: Eeprom, first_seed: int, back_up: Callable[[bytes], None] | None = None
    ) -> None:
        self._eeprom = eeprom
        self.condition, save, bank = read_save(eeprom.read())
        self._back_up = None if self.condition in (Condition.SOUND, Condition.BLANK) else back_up
        self.save = save or Save(first_seed)
        self._banks = BankWriter(eeprom, bank, resume=self.condition is Condition.SOUND)
        self._listeners: list[Callable[[Save, Change, Save], None]] = []

    def subscribe(self, listener: Callable[[Save, Change, Save], None]) -> None:
        """It is given the saves before and after each change, before the change is written."""
        self._listeners.append(listener)

    def commit(self, change: Change) -> None:
        save = changed(self.save, change)
        if save == self.save:
            return
        for listener in self._listeners:
            listener(self.save, change, save)
        if self._back_up:
            self._back_up(self._eeprom.read())
            self._back_up = None
        record = pack_change(change)
        game_changed = save.game is not self.save.game
        if record is None or not self._banks.append(record):
            save = self._write_snapshot(save)
        # What was wrong stays worth telling until the player has moved on to a game.
        if game_changed:
            self.condition = Condition.SOUND
        self.save = save

    def _write_snapshot(self, save: Save) -> Save:
        """Returns what was written. If a bank cannot hold it all, the undo history gives way."""
        snapshot = pack_snapshot(save)
        while len(snapshot) > SNAPSHOT_LIMIT and save.game and save.game.history:
            save = replace(save, game=save.game.with_shorter_history())
            snapshot = pack_snapshot(save)
        self._banks.replace(snapshot)
        return save
