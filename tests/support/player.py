"""A player at a game that runs in memory, who acts through scripts and reads the screen."""

from lafortuna.device import MemoryDevice, MemoryEeprom, Quit
from lafortuna.device.scripting.parser import parse_script
from lafortuna.device.scripting.player import ScriptedDevice
from lafortuna.game.storage.store import Store, read_save
from lafortuna.game.ui.app import App
from lafortuna.game.ui.graphics.themes import load_themes
from lafortuna.game.ui.screens.menu import Menu
from lafortuna.game.ui.session import Session

THEMES, _ = load_themes(None)


class Player:
    def __init__(self, puzzle=None, *, image=None, seed=None, **overrides):
        self.device = MemoryDevice(MemoryEeprom(image) if image else MemoryEeprom())
        self.backups = []
        store = Store(self.device.eeprom, 1, self.backups.append)
        session = Session(store, THEMES, seed, overrides)
        if puzzle:
            session.start(puzzle)
        self.app = App(session, 0, playing=puzzle is not None)

    def do(self, actions):
        """Script actions, parted by semicolons."""
        scripted = ScriptedDevice(self.device, parse_script(actions.replace(";", "\n")))
        while True:
            events = scripted.poll(max(0, self.app.due - scripted.now()))
            if events and isinstance(events[0], Quit):
                return self
            self.app.step(events, scripted.now())

    def send(self, kind, *fields):
        self.app.step([kind(self.device.now(), *fields)], self.device.now())
        return self

    def click(self, text):
        (x, y, width, height) = [
            label.box for label in self.app.canvas.labels if label.text == text
        ][-1]
        return self.do(f"click {x + width // 2} {y + height // 2}")

    def choose(self, label, press="centre"):
        """Pick an item of a menu with the buttons alone, opening the game's menu if need be."""
        if not isinstance(self.app.stage.top, Menu):
            self.do("hold centre")
        menu = self.app.stage.top
        labels = [item.label for item in menu.items()]
        return self.do("down;" * ((labels.index(label) - menu.index) % len(labels)) + press)

    def point(self, cell):
        """Click a cell of a grid of the largest size."""
        return self.do(f"click {14 + cell % 9 * 26} {14 + cell // 9 * 26}")

    def write(self, cell, digit):
        return self.point(cell).do(f"key {digit}")

    def restart(self):
        """Cut the power, and start again with the same EEPROM."""
        return Player(image=self.image)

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
        return " ".join(label.text for label in self.app.canvas.labels)

    @property
    def pixels(self):
        return self.app.canvas.frame().pixels

    def cell_pixels(self, cell):
        row, column = divmod(cell, 9)
        left, top = 2 + column * 26 + column // 3, 2 + row * 26 + row // 3
        pixels = memoryview(self.pixels).cast("H")
        return [pixels[(top + y) * 320 + left + x] for y in range(25) for x in range(25)]


def walk(start, end):
    """The arrow presses from one cell to another."""
    return ";".join(["down"] * ((end // 9 - start // 9) % 9) + ["right"] * ((end - start) % 9))


def winning_script(givens, solution):
    """A whole game with buttons and wheel alone, from r1c1."""
    cells = [cell for cell in range(81) if not givens[cell]]
    moves = (f"{walk(a, b)};wheel {solution[b]}" for a, b in zip([0, *cells], cells, strict=False))
    return (";".join(moves) + ";centre").replace(";", "\n")
