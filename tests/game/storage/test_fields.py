from dataclasses import dataclass, replace
from typing import Annotated

import pytest

from lafortuna.device import MemoryEeprom
from lafortuna.game.storage.banks import SNAPSHOT_LIMIT, VERSION
from lafortuna.game.storage.binary import Reader
from lafortuna.game.storage.fields import non_defaults, pack_fields, read_fields
from lafortuna.game.storage.save import (
    SECONDS_LIMIT,
    Configure,
    Restore,
    Seek,
    SetDetails,
    SetDraft,
    Settings,
    Start,
)
from lafortuna.game.storage.statistics import MOST_SECONDS, MOST_WINS, Tally
from lafortuna.game.storage.store import Store, read_save
from lafortuna.game.sudoku.board import COLOURED_NOTES_LIMIT, Board, Colouring
from lafortuna.game.sudoku.cages import Cage
from lafortuna.game.sudoku.game import HISTORY_LIMIT, Details, Game, short_title
from lafortuna.game.sudoku.levels import LEVELS, Category
from lafortuna.game.sudoku.moves import Action, Edit
from lafortuna.game.sudoku.puzzle import Puzzle
from tests.support.puzzles import PUZZLE


@dataclass(frozen=True)
class Old:
    name: Annotated[str, range(5)] = "a"
    count: Annotated[int | None, range(1000)] = 7


@dataclass(frozen=True)
class New(Old):
    shown: bool = True
    marks: Annotated[bytes, range(300)] = b""


def reread(record, cls):
    packed = pack_fields(type(record), non_defaults(record))
    return cls(**read_fields(cls, Reader(packed, VERSION)))


@pytest.mark.parametrize("record", [New(), New("éé", None, False, bytes(299)), New("", 999)])
def test_every_kind_of_field_reads_back(record):
    assert reread(record, New) == record


def test_a_field_that_was_added_later_gets_its_default():
    assert reread(Old("b", 0), New) == New("b", 0, shown=True)


def test_an_unknown_field_is_not_dropped_silently():
    with pytest.raises(ValueError, match="field 2"):
        reread(New(shown=False), Old)


@pytest.mark.parametrize("values", [{"name": "ééé"}, {"count": 1000}, {"shown": None}])
def test_a_value_that_could_not_be_read_back_is_not_written(values):
    with pytest.raises(ValueError, match="cannot be"):
        pack_fields(New, values)


def test_a_game_keeps_its_details():
    eeprom = MemoryEeprom()
    store = Store(eeprom, 0)
    store.commit(Configure(Settings(killer_level=0)))
    store.commit(Start(PUZZLE, None, 0, Details(short_title("é" * 99 + "\ud800"), 45, daily=9)))
    store.commit(SetDetails({"hints": 2}))
    save = read_save(eeprom.read()).save
    assert save.game.details == Details("é" * 28 + "…", 45, 2, 9)
    assert [save.settings.level_for(killer=killer) for killer in (False, True)] == [3, 0]


LARGEST_TALLY = Tally(MOST_WINS, SECONDS_LIMIT, MOST_SECONDS, MOST_WINS)


def largest_save(position=0):
    """The EEPROM and the store after the largest game has been restored, and that game."""
    puzzle = Puzzle(bytes(81), tuple(Cage(1 + cell % 9, (cell,)) for cell in range(81)))
    history = ((Edit(Action.TOGGLE_NOTE, 0, 1),),) * HISTORY_LIMIT
    details = Details(short_title("x" * 999), 1, 1, 1, bytes(8))
    colourings = {Colouring(cell, 0, 4) for cell in range(81)}
    colourings |= {Colouring(80 - cell, 9, 1 + cell % 4) for cell in range(COLOURED_NOTES_LIMIT)}
    masks = (256,) * 81, (3,) * 81, (12,) * 81
    origin = Board(puzzle, bytes(81), *masks, frozenset(colourings), frozenset({(1, 2)}))
    game = Game(0, origin, history, position, details=details)
    eeprom = MemoryEeprom()
    store = Store(eeprom, 0)
    switches = {name: not on for name, on in vars(Settings()).items() if isinstance(on, bool)}
    store.commit(Configure(Settings("𝄞" * 10, 0, 8, wheel_edges=1, killer_level=0, **switches)))
    for killer in (False, True):
        store.commit(SetDraft(puzzle, killer))
    categories = [Category(level, killer) for level in (*LEVELS, None) for killer in (False, True)]
    store.save = replace(store.save, statistics=dict.fromkeys(categories, LARGEST_TALLY))
    store.commit(Restore(game))
    return eeprom, store, game


def test_the_largest_save_fits_in_a_bank_with_most_of_its_history():
    eeprom, store, _ = largest_save()
    assert read_save(eeprom.read()).save == store.save
    assert len(store.save.game.history) >= 250


@pytest.mark.parametrize("position", [0, 3, HISTORY_LIMIT])
def test_a_save_that_outgrows_its_bank_loses_only_history(monkeypatch, position):
    # As if later versions had added 30 bytes of settings.
    monkeypatch.setattr("lafortuna.game.storage.store.SNAPSHOT_LIMIT", SNAPSHOT_LIMIT - 30)
    eeprom, store, game = largest_save(position)
    kept = read_save(eeprom.read()).save.game
    assert 250 <= len(kept.history) < HISTORY_LIMIT
    assert (kept.board, kept.details) == (game.board, game.details)
    store.commit(Seek(1))
    assert read_save(eeprom.read()).save == store.save
