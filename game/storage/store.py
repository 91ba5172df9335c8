"""Opening a save, and keeping the EEPROM in step with it."""

import zlib
from dataclasses import replace
from typing import NamedTuple, Protocol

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


class Keeper(Protocol):
    """Keeps what is about to leave the EEPROM. If it cannot, it raises, and nothing is written."""

    def keep_image(self) -> object:
        """The EEPROM holds bytes that its save does not account for."""

    def keep(self, change: Change | None, after: Save) -> None:
        """This save is about to replace the store's. Without a change, it comes from an image."""

    def follow(self, change: Change | None, before: Save) -> None:
        """The store has made the change."""


class Store:
    """The only writer of a save. Opening writes nothing."""

    def __init__(self, eeprom: Eeprom, first_seed: int) -> None:
        self.eeprom = eeprom
        self.keeper: Keeper | None = None
        self._open(first_seed)

    def _open(self, first_seed: int) -> None:
        self.condition, save, bank = read_save(self.eeprom.read())
        self._unreadable = self.condition not in (Condition.SOUND, Condition.BLANK)
        self.save = save or Save(first_seed)
        self._banks = BankWriter(self.eeprom, bank, resume=self.condition is Condition.SOUND)

    def commit(self, change: Change) -> None:
        before, after = self.save, changed(self.save, change)
        if after == before:
            return
        record, snapshot = pack_change(change), b""
        if record is None or not self._banks.has_room(record):
            after, snapshot = _fitted(after)
        if self.keeper:
            if self._unreadable:
                self.keeper.keep_image()
            self.keeper.keep(change, after)
        if record is None or snapshot:
            self._banks.replace(snapshot)
        else:
            self._banks.append(record)
        self.save, self._unreadable = after, False
        # What was wrong stays worth telling until the player has moved on to a game.
        if after.game is not before.game:
            self.condition = Condition.SOUND
        if self.keeper:
            self.keeper.follow(change, before)

    def overwrite(self, image: bytes) -> None:
        """Put another EEPROM's whole image in place of this one's."""
        before, after = self.save, read_save(image).save or Save(self.save.seed)
        if self.keeper:
            if self.condition is not Condition.BLANK:
                self.keeper.keep_image()
            self.keeper.keep(None, after)
        self.eeprom.write(0, image)
        self._open(after.seed)
        if self.keeper:
            self.keeper.follow(None, before)


def _fitted(save: Save) -> tuple[Save, bytes]:
    """A save and its snapshot. If a bank cannot hold it all, the undo history gives way."""
    snapshot = pack_snapshot(save)
    while len(snapshot) > SNAPSHOT_LIMIT and save.game and save.game.history:
        save = replace(save, game=save.game.with_shorter_history())
        snapshot = pack_snapshot(save)
    return save, snapshot
