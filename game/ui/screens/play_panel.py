"""What the panel says and offers during a game."""

from functools import partial
from typing import TYPE_CHECKING

from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.editing import crossing_out
from lafortuna.game.sudoku.game import Game
from lafortuna.game.sudoku.ratings import rating_text
from lafortuna.game.ui.views.cage_note import CageNote, cage_note, selection_note
from lafortuna.game.ui.views.chord_guide import ChordGuide
from lafortuna.game.ui.views.panel import Panel, PanelButton
from lafortuna.game.ui.views.widgets import clock_text

from .play_actions import BY_ARROW, FINISH, HINT, NOTES_MODE, PAUSE, REDO, UNDO, PlayAction

if TYPE_CHECKING:
    from .play import PlayScreen


def play_panel(play: "PlayScreen", board: Board) -> Panel:
    settings, pause = play.session.settings, partial(PAUSE.run, play)
    offer = PanelButton("Finish?", partial(FINISH.run, play))
    labels = {arrow: action.short_label for arrow, action in BY_ARROW.items()}
    lit = next(arrow for arrow, action in BY_ARROW.items() if action is NOTES_MODE)
    guide = ChordGuide(labels, lit if play.notes_mode else None, "digit")
    clashes = board.clashes if settings.show_clashes else ()
    return Panel(
        title="Solved" if play.board.solved else _title(play.game),
        name=play.game.details.title if play.game.details.daily is None else "",
        figure=clock_text(play.session.seconds) if settings.show_clock else "",
        counted=board if settings.show_counts else None,
        clashing=frozenset(board.cells[cell] for cell in clashes),
        digit=play.current_digit(board),
        on_digit=play.press_digit,
        on_long_digit=play.press_digit_long,
        buttons=[_button(play, action) for action in (UNDO, REDO, NOTES_MODE, HINT)],
        controls=_controls(play),
        on_menu=pause,
        cage=_cage(play, board) if board.puzzle.killer else None,
        offer=offer if play.aids.offers_finish and not play.selection else None,
        guide=guide if play.stage.centre_held else None,
    )


def _title(game: Game) -> str:
    if game.details.daily is not None:
        return "Daily"
    if game.level is None and game.details.rating is not None:
        return f"Rating {rating_text(game.details.rating)}"
    return game.category.name


def _button(play: "PlayScreen", action: PlayAction) -> PanelButton:
    held = partial(action.held, play) if action.held else None
    lit = action.is_on is not None and action.is_on(play)
    return PanelButton(action.short_label, partial(action.run, play), held, lit)


def _controls(play: "PlayScreen") -> str:
    settings = play.session.settings
    if play.picking:
        return f"Wheel: pick\nCentre: {'note' if play.noting else 'place'}\nHold: more"
    places = settings.centre_places_lone_note and play.board.lone_note(play.cursor)
    return f"Wheel: digit\nCentre: {'place' if places else 'check'}\nHold: more"


def _cage(play: "PlayScreen", board: Board) -> CageNote:
    if len(play.selection) > 1:
        return selection_note(board, play.selection)
    note = cage_note(board, play.cursor, faults=play.session.settings.show_clashes)
    cage = board.puzzle.cage_of.get(play.cursor)
    return note._replace(on_click=lambda mask: cage and play.edit(crossing_out(cage, mask)))
