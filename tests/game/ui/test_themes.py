import pytest

from lafortuna.game.ui.graphics.colours import on_panel
from lafortuna.game.ui.graphics.themes import load_themes
from lafortuna.game.ui.widgets.grid.cages import shaded, tints
from tests.support.player import THEMES, Player
from tests.support.puzzles import PUZZLE


def contrast(*colours):
    """As WCAG 2 defines it."""

    def luminance(colour):
        shares = [channel / 255 for channel in on_panel(colour)]
        linear = [s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def test_there_are_at_least_eight():
    assert len({theme.name for theme in THEMES}) >= 8
    assert len({Player(PUZZLE, theme=theme.name).pixels for theme in THEMES}) == len(THEMES)


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.name)
def test_digits_and_words_stand_out_from_all_that_can_be_behind_them(theme):
    fills = ["paper", "peer_fill", "match_fill", "clash_fill"]
    pairs = [(ink, fill) for ink in ("given", "entry", "note") for fill in fills]
    pairs += [("clash", "clash_fill"), ("text", "panel"), ("muted", "panel"), ("muted", "paper")]
    ratios = {pair: contrast(*(getattr(theme, role) for role in pair)) for pair in pairs}
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < 4.5} == {}
    cages = [*tints(theme), *(shaded(theme, tint) for tint in tints(theme))]
    assert (
        min(
            contrast(ink, fill)
            for ink in (theme.given, theme.entry, theme.note, theme.cage_sum)
            for fill in cages
        )
        >= 4.5
    )
    assert contrast(theme.cursor, theme.paper) >= 3


def test_an_entry_differs_from_a_given_in_shape():
    given = PUZZLE.givens[2]
    player = Player(PUZZLE).write(0, given).point(80)
    ink = [sum(pixel != cell[-25] for pixel in cell) for cell in map(player.cell_pixels, (0, 2))]
    assert ink[0] < 0.9 * ink[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_small_file_adds_a_theme(tmp_path, encoding):
    text = 'name = "Crème"\r\npaper\xa0= "Navy"\r\nentry = "#0f0"\r\ngiven = "ffffff"\r\n'
    (tmp_path / "mine.toml").write_bytes(text.encode(encoding))
    (*_, theme), problems = load_themes(tmp_path)
    assert (theme.name, theme.paper, theme.entry) == ("Crème", (0, 0, 132), (0, 255, 0))
    assert problems == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name = ", "not valid TOML"),
        ('paper = "red"', "needs a name"),
        ('name = "Elevenchars"', "longer than 10"),
        ('name = "paper"', "already a theme"),
        ('name = "A"\npapre = "red"', "did you mean paper"),
        ('name = "A"\npaper = "reddish"', "'reddish'"),
        ('name = "A"\npaper = 5', "paper is '5'"),
        ("name = " + "[" * 5000, "nested too deeply"),
        ("#" * 20000, "16 KiB"),
    ],
    ids=range(9),
)
def test_a_broken_file_is_named_with_its_cause(tmp_path, text, cause):
    (tmp_path / "bad.toml").write_text(text)
    themes, (problem,) = load_themes(tmp_path)
    assert themes == THEMES
    assert "bad.toml" in str(problem)
    assert cause in str(problem)
