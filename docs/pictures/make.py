"""Redraw the pictures in this folder from the running game: `make pictures`."""

import os
from pathlib import Path

from lafortuna.device import Device, MemoryDevice
from lafortuna.device.picture import pygame, to_surface
from lafortuna.device.script import parse_script
from lafortuna.device.scripted import ScriptedDevice
from lafortuna.emulator import open_emulator
from lafortuna.game.storage.store import Store
from lafortuna.game.sudoku.grid import grid_from_text
from lafortuna.game.sudoku.puzzle import Puzzle
from lafortuna.game.ui.app import App, run
from lafortuna.game.ui.session import Session
from lafortuna.game.ui.themes import load_themes

HERE = Path(__file__).parent
THEMES, _ = load_themes(None)
PUZZLE = Puzzle(
    grid_from_text(
        "56.3..87....5..6...4..6...1....9....65327...9.1..3.7854..95.........6.9..9..81..4"
    )
)


def opening() -> str:
    """A script that gets a few cells right, and then one wrong."""
    solution, script = PUZZLE.solution(), ""
    for cell in [cell for cell in range(81) if not PUZZLE.givens[cell]][:22:2]:
        script += (
            f"click {14 + cell % 9 * 26} {14 + cell // 9 * 26}\nkey {solution[cell]}\nwait 23000\n"
        )
    cell = PUZZLE.givens.index(0, 40)
    return (
        script
        + f"click {14 + cell % 9 * 26} {14 + cell // 9 * 26}\nkey {max(PUZZLE.givens[36:45])}"
    )


def played(script: str, **settings: object) -> Device:
    device = ScriptedDevice(MemoryDevice(), parse_script(script))
    session = Session(Store(device.eeprom, 1), THEMES, 1, settings)
    session.start(PUZZLE)
    run(App(session, 0, playing=True), device)
    return device


def main() -> None:
    sheet = pygame.Surface((3 * 324 - 4, 3 * 244 - 4))
    sheet.fill("grey50")
    for index, theme in enumerate(THEMES):
        frame = played(opening(), theme=theme.name).shown()
        assert frame
        sheet.blit(to_surface(frame), (index % 3 * 324, index // 3 * 244))
    pygame.image.save(sheet, HERE / "themes.png")

    os.environ["SDL_VIDEODRIVER"] = "dummy"
    frame = played(opening()).shown()
    with open_emulator(scale=2) as emulator:
        window = pygame.display.get_surface()
        assert frame and window
        emulator.present(frame)
        pygame.image.save(window, HERE / "emulator.png")


main()
