"""What users have stored must open in every later version. These files are never regenerated."""

from pathlib import Path

from lafortuna.game.formats.reader import read_file
from lafortuna.game.storage.banks import Condition
from lafortuna.game.storage.save import Settings
from lafortuna.game.storage.store import read_save
from lafortuna.game.sudoku.game import Details
from lafortuna.game.ui.graphics.themes import read_theme
from tests.support.puzzles import KILLER, PUZZLE

FIXTURES = Path(__file__).parents[2] / "fixtures"


def test_a_save_of_version_1():
    condition, save, _ = read_save((FIXTURES / "save-v1.eeprom").read_bytes())
    assert (condition, save.seed) == (Condition.SOUND, 15074714826142052246)
    changed = {"cell_size": 24, "show_clashes": False, "wheel_reversed": True, "wheel_edges": 3}
    assert save.settings == Settings("Night", **changed)
    assert save.statistics == {(None, False): (1, 83, 83, 0)}
    assert save.drafts[False].givens == b"\4\7" + bytes(79)
    assert save.drafts[True].cages == ((10, (0, 1)),)
    game = save.game
    assert (game.puzzle, game.level, game.seconds, game.open) == (KILLER, 7, 37, True)
    assert (game.position, len(game.history)) == (358, 360)
    assert (game.board.cells, game.board.notes[:4]) == (b"\5" + KILLER.givens[1:], (19, 3, 3, 358))
    assert game.seek(0).board.notes[:4] == (108, 3, 3, 358)
    assert (game.seek(360).board.notes[1], game.seek(360).board.cells[52]) == (511, 3)


def test_a_save_of_version_2():
    condition, save, bank = read_save((FIXTURES / "save-v2.eeprom").read_bytes())
    assert (condition, bank.version, save.seed) == (Condition.SOUND, 2, 2**64 - 2)
    switches = [True, *[False] * 6, True]
    assert save.settings == Settings("Night", 7, 24, *switches, 3, 9, *[True] * 5, False)
    assert save.statistics == {(3, False): (1, 83, 83, 0), (8, True): (1, 100, 100, 0)}
    assert save.drafts[False].givens == b"\4\7" + bytes(79)
    assert save.drafts[True].cages == ((10, (0, 1)),)
    game = save.game
    assert (game.puzzle, game.level, game.seconds, game.open) == (KILLER, None, 37, True)
    assert game.details == Details("Café", 45, 2, 740000, b"12345678")
    assert (game.position, len(game.history), game.seek(359).board.cells[80]) == (358, 360, 3)
    origin = game.origin
    assert (origin.cells[:3], origin.notes[:4]) == (b"\0\2\0", (17, 3, 1, 100))
    assert (origin.hidden[:4], origin.eliminated[:4]) == ((2, 0, 2, 2), (0, 0, 0, 256))
    assert (origin.colourings, origin.crossed_out) == ({(4, 0, 2), (5, 9, 3)}, {(78, 131)})
    assert game.board.colourings - origin.colourings == {(10, 0, 4)}
    assert game.board.crossed_out - origin.crossed_out == {(39, 289)}


def test_a_save_of_version_3():
    condition, save, bank = read_save((FIXTURES / "save-v3.eeprom").read_bytes())
    assert (condition, bank.version) == (Condition.SOUND, 3)
    assert save.statistics == {(3, False): (300, 83, 70_000, 200), (None, False): (0, 0, 0, 1)}
    game = save.game
    assert game.details == Details("Café", 45, 2, 740000, b"12345678", True)
    assert (game.puzzle, game.seconds, game.outcome.name) == (KILLER, 37, "REVEALED")
    assert (game.board.solved, game.seek(1).board.notes[0]) == (True, 16)


def test_a_win_with_a_hint_in_a_journal_of_version_2_stays_the_best_time():
    save = read_save((FIXTURES / "hinted-win-v2.eeprom").read_bytes()).save
    assert (save.statistics, save.game.assisted) == ({(None, False): (1, 4, 4, 0)}, True)


def test_a_theme_of_version_1():
    theme = read_theme(FIXTURES / "theme-v1.toml")
    assert (theme.name, theme.entry, theme.clash) == ("Every key", (0, 0, 255), (255, 0, 0))
    assert (theme.note, theme.clash_fill) == ((66, 65, 66), (255, 255, 0))


def test_a_pulled_collection_of_version_1():
    (entry,) = read_file(FIXTURES / "collection-v1.txt")
    assert (entry.puzzle, entry.title) == (PUZZLE, "1f0c22aa")
