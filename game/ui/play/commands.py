"""The commands that concern the whole board, and need no solution."""

from dataclasses import replace

from lafortuna.game.archive.events import Kind
from lafortuna.game.formats.killer_json import puzzle_line
from lafortuna.game.sudoku.finishing import finishing_move
from lafortuna.game.sudoku.game import Outcome
from lafortuna.game.sudoku.moves import Action, Edit
from lafortuna.game.sudoku.pencil_marks import pencil_marks
from lafortuna.game.sudoku.puzzle import cage_name
from lafortuna.game.ui.widgets.pages import counted
from lafortuna.game.ui.widgets.parts import clock_text

from .editing import Editing


def fill_notes(editing: Editing) -> None:
    editing.play((Edit(Action.FILL_NOTES),))
    pairs = zip(editing.board.eliminated, editing.board.candidates_within_sums(), strict=True)
    if any(eliminated & candidates for eliminated, candidates in pairs):
        editing.stage.remark = "Your eliminations are kept"


def clear_board(editing: Editing) -> None:
    if editing.edit((Edit(Action.CLEAR_BOARD),)):
        editing.stage.remark = "Cleared. Undo brings it back"


def finish(editing: Editing) -> None:
    """It works only while it is offered, so that a stray key cannot end an easy puzzle."""
    move = finishing_move(editing.board) if editing.aids.offers_finish else ()
    editing.edit(move, otherwise="Too early to finish")


def toggle_digit_first(editing: Editing) -> None:
    editing.pick(editing.current_digit(editing.board) or editing.picked)
    on = not editing.session.settings.digit_first
    editing.session.configure(digit_first=on)
    editing.stage.remark = f"Digit first is {'on' if on else 'off'}"


def toggle_pairs(editing: Editing) -> None:
    editing.session.configure(highlight_pairs=not editing.session.settings.highlight_pairs)


def toggle_checkpoint(editing: Editing) -> None:
    editing.session.note(Kind.CHECKPOINT)
    is_set = editing.session.keeper.log.here.checkpoint
    editing.stage.remark = "Checkpoint set" if is_set else "Checkpoint taken away"


def return_to_checkpoint(editing: Editing) -> None:
    checkpoint = editing.session.keeper.log.checkpoint()
    editing.stage.remark = "Back at the checkpoint" if checkpoint else "No earlier checkpoint"
    if checkpoint:
        editing.go_to(checkpoint)


def restart(editing: Editing) -> None:
    game, stage = editing.game, editing.stage
    kept = "under Load Game" if game.unfinished else "in History"
    worked = editing.session.keeper.begun

    def restarted() -> None:
        stage.resume()
        stage.say("Started again", f"The earlier attempt is {kept}." if worked else "")

    editing.session.start(
        game.puzzle, game.level, replace(game.details, notes_mode=False), restarted
    )


def check(editing: Editing) -> None:
    session, say, board = editing.session, editing.stage.say, editing.board
    session.save_clock()
    session.note(Kind.CHECK)
    session.request_flush()
    if board.clashes:
        say("Wrong", f"Saved. {len(board.clashes)} cells clash.")
    elif board.impossible_sums:
        say("Wrong", f"Saved. The sum of {cage_name(min(board.impossible_sums))} is impossible.")
    elif board.empties:
        say("Unfinished", f"Saved. {counted(board.empties, 'cell')} to go.")
    elif session.game.outcome is Outcome.WON:
        say("Solved", f"Saved. Your time is {clock_text(session.seconds)}.")
    else:
        say("Solved", "Saved. Solve was used, so it is no win.")


def copy(editing: Editing, *, with_notes: bool = False) -> None:
    board = editing.board
    if with_notes:
        text = f"{puzzle_line(board.puzzle)}\n{pencil_marks(board)}\n"
    else:
        text = puzzle_line(replace(board.puzzle, givens=board.cells))
    editing.stage.say("Copied" if editing.session.copy(text) else "There is no clipboard here")
