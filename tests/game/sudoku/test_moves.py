"""A corrected digit gives back the notes that it hid, and only those."""

from hypothesis import given, settings
from hypothesis import strategies as st

from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.editing import with_tidying
from lafortuna.game.sudoku.game import HISTORY_LIMIT, Game
from lafortuna.game.sudoku.generate.classic import make_puzzle
from lafortuna.game.sudoku.generate.samples import SAMPLES
from lafortuna.game.sudoku.grid import CELLS, digits_in, mask_of
from lafortuna.game.sudoku.moves import Action, Edit, apply

PUZZLES = [make_puzzle(10, 1), SAMPLES[3]]
FILL = (Edit(Action.FILL_NOTES),)
# The cells come from the first rows, so that the digits get in each other's way.
STEPS = st.lists(
    st.tuples(
        st.sampled_from(["place", "place", "place", "erase", "eliminate", "fill"]),
        st.integers(0, 13),
        st.integers(1, 9),
    ),
    max_size=30,
)


def placed(board, cell, digit):
    return apply(board, with_tidying(board, (Edit(Action.PLACE, cell, digit),)))


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(PUZZLES), STEPS)
def test_no_run_of_digits_loses_a_note_or_revives_an_elimination(puzzle, steps):
    free = [cell for cell in CELLS if not puzzle.givens[cell]]
    board = apply(Board.start(puzzle), FILL)
    solution, kept = puzzle.solution(), list(board.notes)
    for kind, index, digit in steps:
        cell = free[index]
        if kind == "fill":
            board = apply(board, FILL)
        elif kind != "eliminate":
            board = placed(board, cell, digit if kind == "place" else 0)
        elif digit in digits_in(board.notes[cell]) and not board.cells[cell]:
            sound = digit != solution[cell] and solution[cell] in digits_in(board.notes[cell])
            if sound:
                board = apply(board, [Edit(Action.TOGGLE_NOTE, cell, digit)])
                kept[cell] &= ~mask_of(digit)
        candidates = board.candidates_within_sums()
        for each in free:
            assert board.cells[each] or not kept[each] & candidates[each] & ~board.notes[each]
            assert not board.notes[each] & ~kept[each]
    for cell in free:
        board = placed(board, cell, 0)
    assert list(board.notes) == kept


def test_undo_reaches_the_same_boards_whether_they_were_kept_or_replayed():
    puzzle = PUZZLES[1]
    game, boards = Game.start(puzzle), []
    for number in range(HISTORY_LIMIT + 20):
        game = game.play((Edit(Action.TOGGLE_NOTE, number % 81, number % 7 + 1),))
        boards.append(game.board)
    loaded = Game(None, game.origin, game.history, game.position)
    for start in (game, loaded, loaded.seek(100)):
        assert [start.seek(at).board for at in (0, 1, 200, 360)] == [
            boards[at + 19] for at in (0, 1, 200, 360)
        ]
        branched = start.seek(50).play(FILL).play((Edit(Action.CLEAR_BOARD),))
        assert branched.seek(51).board == apply(boards[69], FILL)
