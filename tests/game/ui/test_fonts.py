import pytest

from lafortuna.device import Orientation
from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas

WHITE = (255, 255, 255)


def drawn(text, size, **options):
    """The rows of pixels of a line of text."""
    canvas = Canvas(Orientation.LANDSCAPE)
    canvas.text(text, Box(0, 0, 320, 40), size, WHITE, "right", **options)
    pixels = memoryview(canvas.frame().pixels).cast("H")
    return [list(pixels[y * 320 : (y + 1) * 320]) for y in range(40)]


@pytest.mark.parametrize("size", [14, 16, 19, 30])
@pytest.mark.parametrize("bold", [False, True])
def test_a_glyph_has_the_same_four_shades_wherever_it_stands(size, bold):
    alone = drawn("8", size, bold=bold)
    left = min(x for row in alone for x, pixel in enumerate(row) if pixel)
    for before in ("1", "Wavy 7", "iii "):
        rows = drawn(f"{before}8", size, bold=bold)
        assert [row[left:] for row in rows] == [row[left:] for row in alone]
        assert len({pixel for row in rows for pixel in row}) == 4


def test_a_running_clock_stands_still():
    early, late = drawn("8:11", 26), drawn("8:40", 26)
    assert [row[:298] for row in early] == [row[:298] for row in late]
    assert any(any(row[:298]) for row in early)


def test_a_character_that_the_typeface_lacks_is_a_question_mark():
    assert drawn("a中\0😀\ud800", 17) == drawn("a????", 17) != drawn("aé???", 17)
