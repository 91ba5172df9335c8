"""A player with an archive and a Library, and a quick way to win."""

from datetime import date
from pathlib import Path

from lafortuna.game.archive.archive import Archive
from lafortuna.game.sudoku.hints import solving_move
from tests.support.player import Player

TODAY = date(2026, 3, 25)


def person(archive=None, collections=(), image=None, **settings):
    session = {
        "archive": archive or Archive(today=lambda: TODAY),
        "collections": lambda: list(collections),
        "collections_folder": Path.home() / ".local/share/lafortuna/collections",
    }
    return Player(image=image, session=session, **settings)


def win(player, seconds=0):
    """Finish the game that is on the screen, and wait until the win screen listens."""
    session = player.app.session
    session.run_clock(1000 * seconds)
    *others, last = solving_move(session.game.board)
    if others:
        session.play(tuple(others))
    player.app.stage.top.editing.move_to(last.cell)
    return player.do(f"key {last.digit}; wait 1000")
