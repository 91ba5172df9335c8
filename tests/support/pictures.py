"""The reference picture of each screen of the tour. `make pictures` redraws them all."""

import shutil
from pathlib import Path

from lafortuna.device.picture import pygame, save_png
from tests.support.tour import tour

# isort: split
from pygame import freetype

FOLDER = Path(__file__).parents[1] / "pictures"
LOOKS = {"landscape": {}, "portrait": {"portrait": True, "theme": "Night"}}
# Another version of these may shade the edges of letters and round corners differently.
RENDERER = f"pygame {pygame.version.ver}, FreeType {'.'.join(map(str, freetype.get_version()))}"


def pictures(look):
    """Yields the path and the frame of each screen."""
    for name, player in tour(**LOOKS[look]):
        yield FOLDER / look / f"{name}.png", player.app.canvas.frame()


if __name__ == "__main__":
    shutil.rmtree(FOLDER, ignore_errors=True)
    for look in LOOKS:
        for path, frame in pictures(look):
            save_png(frame, path)
    (FOLDER / "renderer.txt").write_text(f"{RENDERER}\n")
