import pytest

from lafortuna.device import Orientation
from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.job import BlockingRunner
from lafortuna.game.ui.widgets.menu import Menu
from tests.support.layout import layout_faults
from tests.support.player import Player
from tests.support.tour import HARD, SAMPLES, tour


@pytest.mark.parametrize("portrait", [False, True])
@pytest.mark.parametrize("cell_size", [8, 16, 25])
def test_no_text_leaves_its_box_on_any_screen(portrait, cell_size):
    for name, player in tour(portrait=portrait, cell_size=cell_size, theme="Colourfast"):
        menu = player.app.stage.top
        for _ in menu.items() if isinstance(menu, Menu) else ():
            assert layout_faults(player.do("down").app.canvas) == [], name
        assert layout_faults(player.app.canvas) == [], name


@pytest.mark.parametrize("portrait", [False, True])
@pytest.mark.parametrize("puzzle", [HARD, SAMPLES[-1]], ids=["classic", "killer"])
def test_every_reason_fits(puzzle, portrait):
    player = Player(puzzle, jobs=BlockingRunner(), portrait=portrait)
    player.choose("Solve").choose("Watch it solve")
    while "Done" not in player.do("wheel 1").words:
        assert layout_faults(player.app.canvas) == []


def test_the_check_sees_text_that_is_cut_too_tall_or_overlapping():
    canvas = Canvas(Orientation.LANDSCAPE)
    canvas.text("far too many words", Box(0, 0, 30, 20), 20, (0, 0, 0))
    canvas.text("Tall", Box(0, 50, 90, 4), 30, (0, 0, 0))
    canvas.text("One", Box(0, 100, 90, 20), 20, (0, 0, 0))
    canvas.text("Two", Box(0, 102, 90, 20), 20, (0, 0, 0))
    assert [fault.split()[0] for fault in layout_faults(canvas)] == ["cut", "outside", "overlap"]
