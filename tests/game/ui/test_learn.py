import pytest

from lafortuna.device import Orientation
from lafortuna.game.archive.archive import Archive
from lafortuna.game.sudoku.generate.by_technique import make_for_technique
from lafortuna.game.sudoku.learn.lessons import lessons
from lafortuna.game.sudoku.logic.engine import next_step
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.widgets.caption import Caption, draw_caption
from lafortuna.game.ui.widgets.panel.layout import PanelButton
from tests.support.layout import layout_faults
from tests.support.player import THEMES, Player, walk
from tests.support.puzzles import PUZZLE


def practising(name, **settings):
    player = Player(**settings).choose("Learn")
    return player.do("right" * lessons()[name].killer).choose(name).do("down; centre")


def answer(player):
    return player.app.stage.top.exercise.answers[0]


def scores(player):
    return player.app.session.archive.practice()


@pytest.mark.parametrize("name", ["Hidden Single", "X-Wing", "Outie", "Cage Squeeze"])
def test_a_lesson_and_its_practice_by_buttons_and_wheel_alone(name):
    player = Player().choose("Learn").do("right" * lessons()[name].killer).choose(name)
    for page in lessons()[name].pages:
        assert page in player.words
        player.do("centre")
    for sentence in next_step(lessons()[name].example).proof.sentences:
        assert sentence.text.replace("\n", " ") in player.words
        player.do("centre")
    cell, digit = answer(player)
    cells = player.app.stage.top.exercise.position.cells
    empty = [c for c in range(81) if not cells[c]]  # The cursor starts on the most central one.
    nearest = min(empty, key=lambda c: abs(c // 9 - 4) + abs(c % 9 - 4))
    assert "Right!" in player.do(f"{walk(nearest, cell)}; wheel {digit}; centre").words
    assert "1/1" in player.choose("All lessons").words
    assert ": 1 of " in player.words


def test_the_same_by_mouse_alone():
    def page_on():
        while "Try" not in player.words.split():
            player.click("Next")
        return player.click("Try")

    player = Player().click("Learn").click("Pointing")
    page_on()
    first = player.app.stage.top.exercise
    cell, digit = answer(player)
    row, column = divmod(digit - 1, 3)
    player.point(cell).do(f"click {254 + 26 * column} {115 + 24 * row}").click("Check")
    assert first.step.proof.sentences[0].text in player.click("See why").words
    assert page_on().app.stage.top.exercise != first
    assert player.click("Menu").click("Next lesson").words.startswith("Claiming")


def test_progress_is_kept_and_the_list_opens_at_the_first_lesson_not_yet_right(tmp_path):
    player = practising("Full House", session={"archive": Archive(tmp_path / "a.sqlite")})
    seen = player.app.stage.top.exercise
    player.write(*answer(player)).do("centre")
    player = Player(session={"archive": Archive(tmp_path / "a.sqlite")}).choose("Learn")
    assert "Classic: 1 of" in player.words
    assert lessons()["Hidden Single"].gist in player.words
    assert player.choose("Full House").do("down; centre").app.stage.top.exercise != seen


def test_only_the_first_answer_to_a_position_counts():
    player = practising("Naked Single")
    cell, digit = answer(player)
    assert "Wrong" in player.write(cell, digit % 9 + 1).do("centre; centre").words
    assert "Right!" in player.write(cell, digit).do("centre").words
    assert scores(player) == {"Naked Single": (0, 1)}


def test_a_nudge_is_free_but_seeing_the_answer_counts_as_a_miss():
    player = practising("Naked Pair")
    step = player.app.stage.top.exercise.step
    assert step.where in player.choose("Where to look").words
    assert not scores(player)
    assert step.proof.sentences[0].text.replace("\n", " ") in player.do("key h").words
    assert scores(player) == {"Naked Pair": (0, 1)}


def test_half_an_answer_is_explained_and_not_counted():
    player = practising("Pointing")
    position = player.app.stage.top.exercise.position
    empty, filled = position.cells.index(0), position.candidates.index(0)
    absent = next(d for d in range(1, 10) if not position.candidates[empty] >> d - 1 & 1)
    assert "Choose a digit" in player.point(empty).do("centre").words
    assert f"has no note {absent}" in player.write(empty, absent).do("centre").words
    assert "Choose an empty cell" in player.point(filled).do("centre").words
    assert not scores(player)


def test_the_win_screen_leads_to_the_lesson_on_the_hardest_step():
    puzzle = make_for_technique("Hidden Pair", 1)
    player = Player(puzzle)
    for cell, digit in enumerate(puzzle.solution()):
        if not puzzle.givens[cell]:
            player.write(cell, digit)
    player.do("wait 1500").choose("Learn: Hidden Pair")
    assert lessons()["Hidden Pair"].pages[0] in player.words
    assert "Solved!" in player.do("hold centre; hold centre").words


def test_a_hint_leads_to_its_lesson_and_to_the_key_to_its_names_and_back():
    player = Player(PUZZLE).do("key h; centre")
    hint, name = player.words, player.app.canvas.labels[0].text
    assert "Done" in player.do("key l; down").words
    assert player.do("centre").words == hint
    assert "Done" in player.click(name).do("down").words
    assert "r4c3 is the cell in row 4 and column 3" in player.do("key escape; key f1").words
    assert player.do("centre").words == hint
    assert player.cells == PUZZLE.givens


@pytest.mark.parametrize("orientation", [Orientation.LANDSCAPE, Orientation.PORTRAIT])
def test_every_page_of_every_lesson_fits(orientation):
    buttons = [PanelButton("Back", print)]
    for name, lesson in lessons().items():
        sentences = next_step(lesson.example).proof.sentences
        for text in [*lesson.pages, *(sentence.text for sentence in sentences)]:
            canvas = Canvas(orientation)
            draw_caption(canvas, THEMES[0], Caption(name, text, buttons, ("", "")))
            assert layout_faults(canvas) == []


@pytest.mark.parametrize("portrait", [False, True])
def test_the_list_and_the_practice_screen_fit(portrait):
    player = practising("Innies and Outies", portrait=portrait)
    for action in "", "key h", "hold centre":
        assert layout_faults(player.do(action).app.canvas) == []
    player.choose("All lessons")
    for _ in range(2):
        for _ in player.do("right").app.stage.top.items():
            assert layout_faults(player.do("down").app.canvas) == []
