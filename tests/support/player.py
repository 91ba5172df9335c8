"""A player at a game that runs in memory, who acts through scripts and reads the screen."""

from lafortuna.device import MemoryDevice, MemoryEeprom, PointerDown, Quit
from lafortuna.device.scripting.parser import parse_script
from lafortuna.device.scripting.player import ScriptedDevice
from lafortuna.game.storage.store import Store, read_save
from lafortuna.game.ui.app import App, Loop
from lafortuna.game.ui.graphics.themes import load_themes
from lafortuna.game.ui.script_view import ScriptView
from lafortuna.game.ui.session import Session
from lafortuna.game.ui.widgets.menu import Menu
from tests.support.jobs import LateRunner

THEMES, _ = load_themes(None)


class _Script(ScriptedDevice):
    """A script whose end leaves the game running, so that the test can go on."""

    ended = False

    def poll(self, timeout=0):
        events = super().poll(timeout)
        self.ended = any(isinstance(event, Quit) for event in events)
        return [] if self.ended else events


class _UnseenLoop(Loop):
    """Draws every picture, but converts none for the LCD, which takes time and nobody reads."""

    def show(self):
        return self._app.canvas


class Player:
    """Drives the real loop. Jobs end late, and the player waits for each before going on.

    `session` holds more arguments for `Session`, and `overrides` are settings.
    """

    def __init__(self, puzzle=None, *, image=None, seed=None, jobs=None, session=None, **overrides):
        self.device = MemoryDevice(MemoryEeprom(image) if image else MemoryEeprom())
        self.backups, self.copied = [], []
        self._late = LateRunner()
        self._session = session or {}
        session = {"back_up": self.backups.append, **self._session}
        session = Session(
            Store(self.device.eeprom, 1),
            THEMES,
            jobs or self._late,
            seed=seed,
            overrides=overrides,
            copy=lambda text: self.copied.append(text) or True,
            **session,
        )
        self.app = App(session, 0)
        if puzzle:
            self.app.start(puzzle)

    def do(self, actions):
        """Play script actions, separated by semicolons."""
        script = _Script(self.device, parse_script(actions.replace(";", "\n")))
        script.screen = ScriptView(self.app)
        loop = _UnseenLoop(self.app, script)
        while not script.ended:
            loop.run_once()
            while self._late.finish():
                _UnseenLoop(self.app, self.device).run_once()
        return self

    def send(self, kind, *fields):
        self.device.send(kind(self.device.now(), *fields))
        return self.do("")

    def click(self, text):
        (x, y, width, height) = [
            label.box for label in self.app.canvas.labels if label.text == text
        ][-1]
        return self.do(f"click {x + width // 2} {y + height // 2}")

    def choose(self, label, press="centre"):
        """Pick a row with the buttons alone, opening the game's menu and its tools if need be."""
        if not isinstance(self.app.stage.top, Menu):
            self.do("hold centre")
        labels = [choice.label for choice in ScriptView(self.app).choices()]
        if label not in labels and "Tools" in labels:
            self.do("choose Tools")
        return self.do(f"choose {label}" if press == "centre" else f"find {label}; {press}")

    def hint(self):
        """Ask for a hint, and apply it."""
        return self.do("key h; down; centre")

    def point(self, cell):
        """Click a cell of a grid of the largest size."""
        return self.do("click {} {}".format(*middle(cell)))

    def right_click(self, x, y):
        return self.send(PointerDown, x, y, True)

    def write(self, cell, digit):
        return self.point(cell).do(f"key {digit}")

    def restart(self):
        """Cut the power, and start again with the same EEPROM."""
        return Player(image=self.image, session=self._session)

    def resumed(self):
        """The same, and go on with the game."""
        return self.restart().choose("Load Game")

    @property
    def image(self):
        return self.device.eeprom.read()

    @property
    def save(self):
        return read_save(self.image).save

    @property
    def cells(self):
        return self.save.game.board.cells

    @property
    def words(self):
        return ScriptView(self.app).words()

    @property
    def pixels(self):
        return self.app.canvas.frame().pixels

    def cell_pixels(self, cell):
        row, column = divmod(cell, 9)
        left, top = 2 + column * 26 + column // 3, 2 + row * 26 + row // 3
        pixels = memoryview(self.pixels).cast("H")
        return [pixels[(top + y) * 320 + left + x] for y in range(25) for x in range(25)]


def middle(cell):
    """A pixel near the middle of a cell, in a grid of the largest size."""
    return 14 + cell % 9 * 26, 14 + cell // 9 * 26


def chord(actions):
    return f"press centre; {actions}; release centre"


def walk(start, end):
    """The arrow presses from one cell to another."""
    return ";".join(["down"] * ((end // 9 - start // 9) % 9) + ["right"] * ((end - start) % 9))


def winning_script(givens, solution):
    """A whole game with buttons and wheel alone, from r1c1."""
    cells = [cell for cell in range(81) if not givens[cell]]
    moves = (f"{walk(a, b)};wheel {solution[b]}" for a, b in zip([0, *cells], cells, strict=False))
    return (";".join(moves) + ";centre").replace(";", "\n")
