"""Redraw the pictures in this folder from the running game: `make pictures`."""

import os
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from lafortuna import game
from lafortuna.device import Frame, MemoryDevice
from lafortuna.device.picture import pygame, to_surface
from lafortuna.device.scripting.parser import parse_script
from lafortuna.device.scripting.player import ScriptedDevice
from lafortuna.emulator import open_emulator
from lafortuna.game.storage.store import Store
from lafortuna.game.sudoku.generate.samples import SAMPLES
from lafortuna.game.sudoku.learn.lessons import lessons
from lafortuna.game.ui.app import App, run
from lafortuna.game.ui.graphics.themes import load_themes
from lafortuna.game.ui.job import BlockingRunner
from lafortuna.game.ui.session import Session

HERE = Path(__file__).parent
THEMES, _ = load_themes(None)
CLASSIC = game.generate(9, seed=3)


def played(puzzle: game.Puzzle | None, script: str, theme: str = "Paper") -> Frame:
    """The screen at the end of a script whose actions are parted by semicolons."""
    device = ScriptedDevice(MemoryDevice(), parse_script(script.replace(";", "\n")))
    session = Session(
        Store(device.eeprom, 1),
        THEMES,
        BlockingRunner(),
        seed=1,
        overrides={"theme": theme},
        scripted=True,
    )
    if puzzle:
        session.start(puzzle)
    run(App(session, 0, playing=puzzle is not None), device)
    frame = device.shown()
    assert frame
    return frame


def click(cell: int) -> str:
    return f"click {14 + cell % 9 * 26} {14 + cell // 9 * 26};"


def opening(puzzle: game.Puzzle) -> str:
    """Fills in the notes, and gets some cells right."""
    solution = game.solve(puzzle)
    cells = [cell for cell in range(81) if not puzzle.givens[cell]][:36:3]
    return "key f;" + "".join(f"{click(c)} key {solution[c]}; wait 23000;" for c in cells)


def scenes() -> Iterator[tuple[Frame, int]]:
    """Frames, each with its milliseconds."""
    script = opening(CLASSIC)
    yield played(CLASSIC, script), 1500
    for action in (
        click(CLASSIC.givens.index(0, 40)),
        "wheel 1;",
        "wheel 1;",
        "wheel 1;",
        "key 0;",
    ):
        yield played(CLASSIC, script := script + action), 500
    singles = next(n for n, step in enumerate(game.explain(CLASSIC)) if step.rating > 3)
    script = "key f;" + "key h;" * 3 * singles
    yield played(CLASSIC, script + "key h"), 1800
    yield played(CLASSIC, script + "key h; key h"), 4000
    yield played(SAMPLES[3], opening(SAMPLES[3]) + "down; down", "Night"), 2500
    watch = "key escape; up; up; up; up; up; centre; down; centre;"
    for steps in (2, 40):
        yield played(SAMPLES[3], f"{watch} wheel {steps}", "Night"), 2500


def draw_animation() -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    images, durations = [], []
    with open_emulator(scale=2) as emulator:
        window = pygame.display.get_surface()
        assert window
        for frame, milliseconds in scenes():
            emulator.present(frame)
            pixels = pygame.image.tobytes(window, "RGB")
            images.append(Image.frombytes("RGB", window.get_size(), pixels))
            durations.append(milliseconds)
    first, *rest = images
    first.save(HERE / "play.gif", save_all=True, append_images=rest, duration=durations, loop=0)


def draw_themes() -> None:
    sheet = pygame.Surface((3 * 324 - 4, 3 * 244 - 4))
    sheet.fill("grey50")
    clash = f"{click(CLASSIC.givens.index(0, 40))} key {max(CLASSIC.givens[36:45])}"
    for index, theme in enumerate(THEMES):
        frame = played(CLASSIC, opening(CLASSIC) + clash, theme.name)
        sheet.blit(to_surface(frame), (index % 3 * 324, index // 3 * 244))
    pygame.image.save(sheet, HERE / "themes.png")


def draw_learning() -> None:
    def lesson(name: str) -> str:
        killer = lessons()[name].killer
        names = [each.technique for each in lessons().values() if each.killer == killer]
        return "click 50 200;" + "right;" * killer + "down;" * names.index(name) + "centre;"

    scripts = (
        lesson("XY-Chain") + "wheel 5; wait 400",
        lesson("Outie") + "wheel 4",
        "click 50 200",
        lesson("X-Wing") + "down; wheel 5",
    )
    sheet = pygame.Surface((2 * 324 - 4, 2 * 244 - 4))
    sheet.fill("grey50")
    for index, script in enumerate(scripts):
        sheet.blit(to_surface(played(None, script)), (index % 2 * 324, index // 2 * 244))
    pygame.image.save(sheet, HERE / "learning.png")


draw_animation()
draw_learning()
draw_themes()
