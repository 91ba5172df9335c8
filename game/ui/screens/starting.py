"""The ways into a game, each of which asks before it replaces an unfinished one."""

from collections.abc import Callable
from functools import partial

from lafortuna.game.sudoku.puzzle import Puzzle
from lafortuna.game.ui.screen import Stage
from lafortuna.game.ui.views.widgets import clock_text

from .busy import await_job
from .dialog import Dialog
from .menu import Item
from .play import PlayScreen


def new_game(stage: Stage, *, killer: bool = False) -> None:
    session = stage.session
    level = session.settings.level

    def start(puzzle: Puzzle) -> None:
        session.start(puzzle, level)
        resume(stage)

    _ask_first(
        stage,
        lambda: await_job(stage, "Making a puzzle", session.next_puzzle(killer=killer), start),
    )


def play_puzzle(stage: Stage, puzzle: Puzzle, *, solved: bool = False) -> None:
    def start() -> None:
        stage.session.start(puzzle)
        screen = resume(stage)
        if solved:
            screen.solve(watch=puzzle.killer)

    _ask_first(stage, start)


def resume(stage: Stage) -> PlayScreen:
    stage.clear()
    stage.push(screen := PlayScreen(stage))
    return screen


def _ask_first(stage: Stage, start: Callable[[], None]) -> None:
    game = stage.session.store.save.game
    if game is None or not game.open:
        start()
        return
    text = f"The unfinished one ({game.category.name}, {clock_text(game.seconds)}) will be lost."
    choices = [
        Item("New Game", start),
        Item("Resume the old one", partial(resume, stage)),
        Item("Back"),
    ]
    stage.push(Dialog(stage, "Start a new game?", text, choices))
