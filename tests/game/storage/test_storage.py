import random
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

from lafortuna.device import MemoryEeprom
from lafortuna.game.storage.banks import VERSION, Condition, scan
from lafortuna.game.storage.save import (
    Configure,
    Play,
    Reveal,
    Seek,
    SetClock,
    SetDetails,
    SetDraft,
    SetStatistics,
)
from lafortuna.game.storage.store import SaveError, Store, read_save
from lafortuna.game.sudoku.hints import solving_move
from tests.support.saves import RecordingEeprom, random_move, random_start


def random_change(save, chance):
    """Any kind of change, most often a move."""
    roll, game = chance.random(), save.game
    if game is None or roll < 0.01:
        return random_start(chance)
    if roll < 0.02:
        return Configure(replace(save.settings, cell_size=chance.randint(8, 25)))
    if roll < 0.03:
        return SetDraft(random_start(chance).puzzle, chance.random() < 0.5)
    if roll < 0.05 and not game.board.solved:
        move = solving_move(game.board)
        return Play(move) if roll < 0.04 else Reveal(move)
    if roll < 0.06:
        return SetDetails({"hints": game.details.hints + 1})
    if roll < 0.065:
        return SetDetails({"assisted": True}) if roll < 0.063 else SetStatistics({})
    if roll < 0.10:
        return SetClock(game.seconds + 60)
    if roll < 0.15:
        return Seek(chance.randint(0, len(game.history)))
    return random_move(save, chance)


def cuts(image, writes, chance):
    """The image after a cut at each byte: before it, and with rubbish in it."""
    image = bytearray(image)
    for address, value in writes:
        for rubbish in {image[address], 0xFF, chance.randrange(256)}:
            image[address] = rubbish
            yield bytes(image)
        image[address] = value


def commit(image, chance):
    """One random change to an image: the saves before and after, and the bytes written."""
    eeprom = RecordingEeprom(image)
    store = Store(eeprom, 0)
    before = store.save
    store.commit(random_change(before, chance))
    return before, store.save, eeprom


def test_a_cut_at_any_byte_leaves_the_state_before_or_after():
    opened = {}

    def reopen(image):
        """Most cuts leave the same bytes to be read, and those need replaying only once."""
        found = scan(image)
        if found not in opened:
            opened[found] = Store(MemoryEeprom(image), 0).save
        assert found[0] in (Condition.SOUND, Condition.BLANK)
        return opened[found]

    chance, image, second_cuts = random.Random(0), b"\xff" * 4096, 0
    banks_begun = 0
    while banks_begun < 3:
        before, after, eeprom = commit(image, chance)
        banks_begun += any(address % 2048 == 0 for address, _ in eeprom.writes)
        for cut in cuts(image, eeprom.writes, chance):
            assert reopen(cut) in (before, after)
            if chance.random() < 0.0005:
                recovered, following, again = commit(cut, chance)
                second_cuts += 1
                for second in cuts(cut, again.writes, chance):
                    assert reopen(second) in (recovered, following)
                assert reopen(again.read()) == following
        image = eeprom.read()
        assert reopen(image) == after
    assert second_cuts


@pytest.mark.parametrize("name", ["won", "both-banks"])
def test_an_upgrade_from_version_1_survives_a_cut_at_any_byte(name):
    old = (Path(__file__).parents[2] / "released" / "saves" / f"{name}.eeprom").read_bytes()
    eeprom = RecordingEeprom(old)
    store = Store(eeprom, 0)
    before, old_bank = store.save, scan(old)[1]
    assert (old_bank.version, eeprom.writes) == (1, [])
    store.commit(Configure(replace(before.settings, killer_level=9)))
    assert {address // 2048 for address, _ in eeprom.writes} == {1 - old_bank.index}
    new_bank = scan(eeprom.read())[1]
    assert (new_bank.version, read_save(eeprom.read()).save) == (VERSION, store.save)
    for cut in cuts(old, eeprom.writes, random.Random(0)):
        assert scan(cut) in ((Condition.SOUND, old_bank), (Condition.SOUND, new_bank))


def test_a_flipped_bit_gives_an_earlier_state_and_never_a_made_up_one():
    chance, eeprom = random.Random(3), MemoryEeprom()
    store = Store(eeprom, 0)
    states = [None]
    for _ in range(40):
        store.commit(random_change(store.save, chance))
        states.append(store.save)
    used, noticed = len(eeprom.read()[2048:].rstrip(b"\xff")), 0
    for address in range(2048, 2048 + used):
        image = bytearray(eeprom.read())
        image[address] ^= 4
        condition, save, _ = read_save(bytes(image))
        assert save in states
        noticed += condition is Condition.DAMAGED
    assert noticed > 0.9 * used


def test_a_newer_save_is_refused_untouched():
    _, _, eeprom = commit(b"\xff" * 4096, random.Random(0))
    image = bytearray(eeprom.read()[2048:] + eeprom.read()[:2048])
    image[4] = VERSION + 1
    length = int.from_bytes(image[9:11], "little")
    image[11:15] = zlib.crc32(image[4:11] + image[15 : 15 + length]).to_bytes(4, "little")
    newer = RecordingEeprom(bytes(image))
    with pytest.raises(SaveError, match="newer version"):
        Store(newer, 0)
    assert newer.writes == []
