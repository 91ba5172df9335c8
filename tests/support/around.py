"""A visit to the screens around a game, by a player who has some games behind them."""

from datetime import date
from pathlib import Path

from lafortuna.device import Paste
from lafortuna.game.archive.archive import Archive
from lafortuna.game.formats.collections import text_collection
from lafortuna.game.sudoku.game import Details
from lafortuna.game.sudoku.generate.samples import SAMPLES
from lafortuna.game.sudoku.hints import solving_move
from tests.support.player import Player
from tests.support.puzzles import DUPLICATE, PUZZLE, SEVERAL, TEXT

TODAY = date(2026, 3, 25)
LONG_TITLE = "A puzzle with a title that is far too long for any panel"
MINE = text_collection("Sunday papers", f"{TEXT} # {LONG_TITLE}\n{DUPLICATE}\n{SEVERAL}")


def person(archive=None, collections=(), image=None, **settings):
    """A player who is not a script."""
    session = {
        "scripted": False,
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
    player.app.stage.top.cursor = last.cell
    return player.do(f"key {last.digit}; wait 1000")


def tour_around(**settings):
    """Yields a player at each screen in turn."""
    player = person(collections=[MINE._replace(key="mine")], **settings)
    session = player.app.session
    yield player
    yield player.choose("History")
    for days in range(14, 0, -1):
        day = date.fromordinal(TODAY.toordinal() - days)
        details = Details(f"Daily {day.day} Mar 2026", hints=days % 3, daily=day.toordinal())
        session.start(PUZZLE if days != 6 else SAMPLES[3], 8, details)
        session.run_clock(1000 * (200 + 37 * days))
        if days != 6:
            session.play(solving_move(session.game.board))
    yield player.do("hold centre").choose("Daily")
    yield player.do("left; up")
    yield win(player.do("key home; centre"), 222)
    yield player.choose("Main menu").choose("Library")
    yield player.do("centre; wheel 30")
    yield win(player.do("centre"), 3700)
    player.choose("Next puzzle").do("key f").choose("Main menu")
    yield player
    yield player.do("wheel 1")
    yield player.do("hold centre")
    yield player.do("centre").choose("New Game")
    yield player.choose("Back").choose("Library").do("centre")
    yield player.do("centre")
    yield player.choose("Back").do("key f; key f; key f; key f; key f")
    yield player.do("hold centre").choose("Sunday papers")
    yield player.do("right")
    yield player.do("right")
    yield player.do("hold centre; right; right").choose("Killer samples")
    yield player.do("hold centre; hold centre").choose("History")
    yield player.do("centre")
    yield player.send(Paste, "hello")
