"""Beginning and ending games."""

from lafortuna.game.storage.banks import Condition
from lafortuna.game.storage.store import read_save
from lafortuna.game.sudoku.game import Outcome
from tests.support.player import Player, winning_script
from tests.support.puzzles import PUZZLE, SOLUTION


def win(player, thought):
    puzzle = player.choose("New Game").do(f"wait {thought}").save.game.puzzle
    return player.do(winning_script(puzzle.givens, puzzle.solution()))


def test_statistics_count_each_win_once():
    first = win(Player().do("wheel -9"), 100_000)
    second = win(first.restart(), 20_000)
    times = first.save.game.seconds, second.save.game.seconds
    assert second.save.statistics == {(0, False): (2, times[1], sum(times), 0)}
    cell = second.save.game.puzzle.givens.index(0)
    second.do("choose See the board; key home; key end").write(cell, 0).write(
        cell, second.save.game.puzzle.solution()[cell]
    )
    assert second.save.game.board.solved
    assert second.save.statistics == {(0, False): (2, times[1], sum(times), 0)}
    average = round(sum(times) / 2)
    assert (
        f"Baby 2 00:{times[1]} 01:{average - 60:02}"
        in second.restart().choose("History").click("Statistics").words
    )


def test_solve_fills_the_board_keeps_the_clock_and_is_no_win():
    player = Player(PUZZLE).do("key 1; wait 9000").choose("Solve").choose("Solve").do("wait 3000")
    assert (player.cells, player.save.game.seconds) == (SOLUTION, 9)
    player.write(0, 0).write(0, SOLUTION[0])
    assert (player.save.game.outcome, player.save.statistics) == (Outcome.REVEALED, {})


def test_solve_is_not_the_default_answer_to_its_question():
    player = Player(PUZZLE).choose("Solve")
    assert ("Solve it?" in player.words, player.do("centre").cells) == (True, PUZZLE.givens)


def entered():
    player = Player().choose("Library").choose("Own Puzzle")
    assert "Several" in player.words
    for cell, digit in enumerate(PUZZLE.givens):
        player.write(cell, digit)
    return player


def test_entering_a_puzzle_says_how_many_solutions_it_has():
    player = entered()
    assert "Solutions One" in player.words
    assert "Solutions None" in player.point(0).do(f"wheel {PUZZLE.givens[2]}").words
    assert "twice in row 1" in player.click("Play").words
    assert player.click("Back").click("Undo").click("Play").save.game.puzzle == PUZZLE


def test_an_entered_puzzle_survives_a_restart_and_can_be_solved():
    player = entered().restart().choose("Library").choose("Own Puzzle").do("centre").choose("Solve")
    assert (player.cells, player.save.statistics) == (SOLUTION, {})


def test_a_save_of_the_original_game_opens():
    cells = bytes([SOLUTION[0], PUZZLE.givens[2]]) + PUZZLE.givens[2:]
    image = (b"\3\0" + cells + PUZZLE.givens + b"\2\0").ljust(4096, b"\xff")
    player = Player(image=image).choose("Load Game")
    assert (player.save.game.puzzle, player.cells) == (PUZZLE, cells)
    player.write(1, SOLUTION[1])
    assert (read_save(player.image).condition, player.cells[:2]) == (Condition.SOUND, SOLUTION[:2])
    assert player.backups == [image]
    assert player.image[:2048] == image[:2048], "so a cut in that first save would lose nothing"


def test_zeros_are_not_taken_for_the_original_game():
    assert read_save(bytes(4096)).condition is Condition.FOREIGN


def test_a_puzzle_is_typed_as_it_is_read():
    player = (
        Player()
        .choose("Library")
        .choose("Own Puzzle")
        .do(";".join(f"key {digit}" for digit in PUZZLE.givens))
    )
    assert player.save.drafts[False] == PUZZLE
