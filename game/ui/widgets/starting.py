"""The ways into a game. None asks a question, since the game that is replaced is kept."""

from functools import partial

from lafortuna.game.archive.keys import puzzle_key
from lafortuna.game.sudoku.game import NO_DETAILS, Details, Game
from lafortuna.game.sudoku.puzzle import Puzzle
from lafortuna.game.ui.screen import Stage
from lafortuna.game.ui.session import Session

from .busy import await_job
from .dialog import Dialog
from .menu import Item
from .parts import clock_text


def new_game(stage: Stage, *, killer: bool = False, level: int | None = None) -> None:
    """Without a level, the one in the settings is used."""
    session = stage.session
    level = session.settings.level_for(killer=killer) if level is None else level

    def start(puzzle: Puzzle) -> None:
        session.start(puzzle, level, then=stage.resume, uses_seed=True)

    await_job(stage, "Making a puzzle", session.next_puzzle(killer=killer, level=level), start)


def play_puzzle(stage: Stage, puzzle: Puzzle, details: Details = NO_DETAILS) -> None:
    start = partial(stage.session.start, puzzle, details=details, then=stage.resume)
    begun = _begun(stage.session, puzzle)
    if begun is None:
        start()
        return
    text = f"You have played it for {clock_text(begun.seconds)}, and {cells_left(begun)}."
    choices = [
        Item("Continue", partial(continue_game, stage, begun)),
        Item("Start again", start),
        Item("Back"),
    ]
    stage.push(Dialog(stage, "Already begun", text, choices))


def continue_game(stage: Stage, game: Game) -> None:
    """Go on with the current game, or with one from the shelf, which changes places with it."""
    if game is stage.session.store.save.game:
        stage.resume()
    else:
        stage.session.restore(game, stage.resume)


def begun_puzzles(session: Session) -> set[bytes]:
    """The `puzzle_key` of every unfinished game."""
    current = session.store.save.game
    keys = session.archive.shelf.puzzles(current)
    return keys | {puzzle_key(current.puzzle)} if current and current.unfinished else keys


def cells_left(game: Game) -> str:
    empties = game.board.empties
    return {0: "no cell is empty", 1: "1 cell is left"}.get(empties, f"{empties} cells are left")


def _begun(session: Session, puzzle: Puzzle) -> Game | None:
    current = session.store.save.game
    if current and current.unfinished and current.puzzle == puzzle:
        return current
    shelved = session.archive.shelf.of_puzzle(puzzle, current)
    return shelved and shelved.game
