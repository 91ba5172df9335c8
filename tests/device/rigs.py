"""For each back end, a way to work its controls and to see its panel and EEPROM from outside."""

from contextlib import contextmanager

from lafortuna.device import Button, MemoryDevice, Press, Release, Wheel, open_board
from lafortuna.device.picture import pygame, to_frame
from lafortuna.emulator import EepromFile, open_emulator
from lafortuna.emulator.geometry import Geometry


class MemoryRig:
    def __init__(self, device):
        self.device = device

    def tap(self, button):
        self.device.send(Press(self.device.now(), button), Release(self.device.now(), button))

    def turn(self, steps):
        self.device.send(Wheel(self.device.now(), steps))

    def panel(self, orientation):
        return self.device.shown()

    def backlight(self):
        return self.device.backlight

    def stored(self):
        return self.device.eeprom.read()


class EmulatorRig:
    def __init__(self, device, path):
        self.device, self.path = device, path

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, fields))

    def key(self, key, scancode=0, mod=0):
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            self.post(kind, key=key, scancode=scancode, mod=mod)

    def tap(self, button):
        self.key(pygame.K_RETURN if button is Button.CENTRE else pygame.key.key_code(button.value))

    def turn(self, steps):
        self.post(pygame.MOUSEWHEEL, y=steps)

    def geometry(self, size=(320, 240)):
        return Geometry(pygame.display.get_surface().get_size(), size)

    def lcd(self, size):
        geometry = self.geometry(size)
        area = geometry.lcd_corner, [side * geometry.scale for side in size]
        return pygame.transform.scale(pygame.display.get_surface().subsurface(area), size)

    def panel(self, orientation):
        return to_frame(self.lcd(orientation.size), orientation)

    def backlight(self):
        return self.lcd((320, 240)).get_at((0, 0)).g

    def stored(self):
        return self.path.read_bytes()


SWITCHES = dict(zip(Button, ("north", "east", "south", "west", "centre"), strict=True))


class BoardRig:
    def __init__(self, device, board):
        self.device, self.board = device, board

    def tap(self, button):
        self.board.tap(SWITCHES[button])

    def turn(self, steps):
        self.board.turn(2 * steps)

    def panel(self, orientation):
        return self.board.panel(orientation)

    def backlight(self):
        self.board.wait(20)
        return self.board.backlight

    def stored(self):
        return self.board.eeprom()


@contextmanager
def bridge(request, folder):
    board = request.getfixturevalue("board")
    with open_board(board.port) as device:
        yield BoardRig(device, board)


@contextmanager
def memory(request, folder):
    with MemoryDevice() as device:
        yield MemoryRig(device)


@contextmanager
def emulator(request, folder):
    request.getfixturevalue("monkeypatch").setenv("SDL_VIDEODRIVER", "dummy")
    path = folder / "eeprom.bin"
    with EepromFile(path) as eeprom, open_emulator(eeprom, scale=2, screenshots=folder) as device:
        device.poll()
        yield EmulatorRig(device, path)


RIGS = {"memory": memory, "emulator": emulator, "bridge": bridge}
