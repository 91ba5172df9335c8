"""A visit to every screen, for the layout test and for looking at."""

from lafortuna.device import Paste
from lafortuna.game.formats.collections import text_collection
from lafortuna.game.sudoku.generate.classic import make_puzzle
from lafortuna.game.sudoku.generate.samples import SAMPLES
from tests.support.player import Player
from tests.support.puzzles import DUPLICATE, SOLUTION, SOLUTION_TEXT, TEXT

HARD = make_puzzle(10, 1)
SHELF = [
    text_collection("A collection", f"{TEXT} # A puzzle with a rather long title\n{DUPLICATE}")
]


def tour(**settings):
    """Yields a player at each screen in turn."""
    player = Player(session={"collections": lambda: SHELF}, **settings)
    yield player
    yield player.choose("Load Game")
    yield player.choose("Back").choose("Settings")
    yield player.choose("More aids")
    yield player.choose("Back").choose("Back").choose("Help")
    for _ in range(6):
        yield player.do("wheel 1")
    yield player.do("centre").choose("Library")
    yield player.do("centre")
    yield player.do("wheel 1; centre")
    yield (player.do("centre; hold centre; hold centre").choose("Own Puzzle").do("key 4; key 4"))
    yield (
        player.choose("Main menu")
        .choose("Own Puzzle", "wheel 1; centre")
        .do("centre; right; down; right; wheel 4")
    )
    yield player.do("centre; hold centre")
    yield (
        player.do("hold centre")
        .send(Paste, "." + SOLUTION_TEXT[1:])
        .do(f"key {SOLUTION[0]}; wait 600")
    )
    yield player.choose("Main menu", "wait 1000; centre").choose("Statistics")
    for puzzle in (HARD, SAMPLES[3]):
        player = Player(puzzle, **settings).do("key f").do("; ".join(["key h"] * 18))
        player.app.session.run_clock(3_599_000)
        cell = player.cells.index(0)
        player.app.stage.top.cursor = cell
        yield player.do("wheel 9; centre")
        yield player.do("key delete; key n; wait 3000")
        yield player.do("key h")
        yield player.do("centre")
        yield player.do("left").choose("Solve").choose("Watch it solve").do("wheel 30")
    yield player.do("hold centre; hold centre")
    for puzzle in (HARD, SAMPLES[3]):
        player = Player(puzzle, **settings).do("key f")
        yield player.do("press centre; up; wait 200")
        yield player.do("release centre; key b; centre")
        yield player.do("key b; press shift; right; down; release shift")
        yield player.choose("Tools")
        yield player.choose("Select cells")
        yield player.do("hold centre; key k")
