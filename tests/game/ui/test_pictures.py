"""What is on the screen, judged by its pixels."""

import random

import pytest

from lafortuna.device.picture import describe_difference, load_png, save_png
from lafortuna.game.sudoku.generate.samples import SAMPLES
from lafortuna.game.sudoku.grid import digits_in
from tests.support.pictures import FOLDER, LOOKS, RENDERER, pictures
from tests.support.player import Player
from tests.support.puzzles import KILLER
from tests.support.screen_reader import cells_of, read_digit, read_notes, read_sum
from tests.support.tour import HARD


@pytest.mark.parametrize("look", LOOKS)
def test_each_screen_is_its_reference_picture(look, tmp_path):
    if (made_by := (FOLDER / "renderer.txt").read_text().strip()) != RENDERER:
        pytest.skip(f"the reference pictures are from {made_by}, and this is {RENDERER}")
    faults, paths = [], set()
    for path, frame in pictures(look):
        paths.add(path)
        if difference := describe_difference(
            frame, load_png(path, frame.orientation, frame.density)
        ):
            save_png(frame, tmp_path / path.name)
            faults.append(f"{tmp_path / path.name}: {difference}")
    assert faults == [], "If these are right, run `make pictures`."
    assert paths == set((FOLDER / look).iterdir())


@pytest.mark.parametrize("portrait", [False, True])
@pytest.mark.parametrize("puzzle", [HARD, KILLER, SAMPLES[3]], ids=["classic", "givens", "killer"])
def test_the_digits_notes_and_sums_on_show_are_the_boards(puzzle, portrait):
    aids = dict.fromkeys(["show_clashes", "highlight_peers", "highlight_digit"], False)
    player, chance = Player(puzzle, portrait=portrait, **aids).do("key f"), random.Random(1)
    theme, free = player.app.session.theme, [c for c in range(81) if not puzzle.givens[c]]
    sums = {min(cage.cells): cage.total for cage in puzzle.cages}
    # Only changed cells are redrawn, so the picture is read after several rounds of moves.
    for _ in range(3):
        for digit in range(1, 10):
            player.write(chance.choice(free), digit)
            player.point(chance.choice(free)).do(f"key shift+{digit}")
        board = player.do("key u; key u").save.game.board
        for cell, pixels in enumerate(cells_of(player.app.canvas.frame())):
            given, entry = puzzle.givens[cell], board.cells[cell] - puzzle.givens[cell]
            assert read_digit(pixels, theme.given, "Bold") == given, cell
            assert read_digit(pixels, theme.entry, "Regular") == entry, cell
            notes = () if board.cells[cell] else digits_in(board.notes[cell])
            places = {digit: divmod(digit - 1, 3) for digit in notes}
            assert read_notes(pixels, theme.note, puzzle.killer) == places, cell
            assert read_sum(pixels, theme.cage_sum) == sums.get(cell, 0), cell
