"""The ways into a game. An unfinished game that is replaced goes to the shelf."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from lafortuna.game.archive.keys import puzzle_key
from lafortuna.game.archive.shelf import worth_keeping
from lafortuna.game.sudoku.game import NO_DETAILS, Details, Game
from lafortuna.game.sudoku.puzzle import Puzzle
from lafortuna.game.ui.screen import Stage
from lafortuna.game.ui.session import Session
from lafortuna.game.ui.views.pages import game_name
from lafortuna.game.ui.views.widgets import clock_text

from .busy import await_job
from .dialog import Dialog
from .menu import Item

if TYPE_CHECKING:
    from .play import PlayScreen


def new_game(stage: Stage, *, killer: bool = False, level: int | None = None) -> None:
    """Without a level, the one in the settings is used."""
    session = stage.session
    level = session.settings.level_for(killer=killer) if level is None else level

    def start(puzzle: Puzzle) -> None:
        session.start(puzzle, level)
        resume(stage)

    def make() -> None:
        await_job(stage, "Making a puzzle", session.next_puzzle(killer=killer, level=level), start)

    ask_before_replacing(stage, make)


def play_puzzle(
    stage: Stage, puzzle: Puzzle, details: Details = NO_DETAILS, *, solved: bool = False
) -> None:
    def start() -> None:
        stage.session.start(puzzle, details=details)
        screen = resume(stage)
        if solved:
            screen.solve(watch=puzzle.killer)

    # A script does not expect this dialog, and a puzzle that is to be solved has no use for it.
    begun = None if solved or stage.session.scripted else _begun(stage.session, puzzle)
    if begun is None:
        ask_before_replacing(stage, start)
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
    if game is not stage.session.store.save.game:
        stage.session.restore(game)
    resume(stage)


def resume(stage: Stage) -> "PlayScreen":
    from .play import PlayScreen  # only now, so that the first menu opens sooner

    stage.clear()
    stage.push(screen := PlayScreen(stage))
    return screen


def begun_puzzles(session: Session) -> set[bytes]:
    """The `puzzle_key` of every unfinished game."""
    current = session.store.save.game
    keys = {shelved.puzzle for shelved in session.archive.shelf.games(current)}
    return keys | {puzzle_key(current.puzzle)} if current and current.unfinished else keys


def cells_left(game: Game) -> str:
    empties = game.board.empties
    return {0: "no cell is empty", 1: "1 cell is left"}.get(empties, f"{empties} cells are left")


def _begun(session: Session, puzzle: Puzzle) -> Game | None:
    current, key = session.store.save.game, puzzle_key(puzzle)
    if current and current.unfinished and current.puzzle == puzzle:
        return current
    shelf = session.archive.shelf.games(current)
    return next((shelved.game for shelved in shelf if shelved.puzzle == key and shelved.game), None)


def ask_before_replacing(stage: Stage, start: Callable[[], None]) -> None:
    game, database = stage.session.store.save.game, stage.session.archive.database
    # A script expects no question once Solve or a win has ended the game.
    if game is None or not (game.open if stage.session.scripted else game.unfinished):
        start()
        return
    database.sync()
    title = game_name(game.category, game.details, 16)
    name = f"The unfinished one ({title}, {clock_text(game.seconds)})"
    if not worth_keeping(game):
        text = "You have made no move in the current one, so it is not kept."
    elif database.problem:
        text = (
            f"The shelf's file {database.problem.value}. After you quit,"
            " the unfinished game will be only in the backups folder."
        )
    else:
        text = f"{name} goes to the shelf, where Load Game finds it."
    choices = [
        Item("New Game", start),
        Item("Resume the old one", partial(resume, stage)),
        Item("Back"),
    ]
    stage.push(Dialog(stage, "Start a new game?", text, choices))
