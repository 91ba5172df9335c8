"""Telling of an error in a window, since a game that was started from an icon has no console."""

from lafortuna.device import Device, Key, Orientation, PointerDown, Press, Quit
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.graphics.themes import Theme

from .parts import draw_button

_SHOWN_MS = 30_000  # It may have been started by a program, which would wait for ever.


def show_failure(device: Device, theme: Theme, cause: str) -> None:
    """Until any key or click."""
    end = device.now() + _SHOWN_MS
    while device.now() < end:
        canvas = Canvas(Orientation.LANDSCAPE, device.density)
        canvas.fill(canvas.box, theme.panel)
        title, rest = canvas.box.inset(16).split_top(40)
        text, button = rest.split_top(-28)
        canvas.text("Sudoku has to close", title, 28, theme.text, bold=True)
        # A long path has to be able to break.
        words = [word[at : at + 36] for word in cause.split() for at in range(0, len(word), 36)]
        canvas.paragraph(" ".join(words), text, 18, theme.text, clip=True)
        draw_button(canvas, theme, button.centred(90, 24), "Close", lambda: None, chosen=True)
        device.present(canvas.frame())
        events = device.poll(end - device.now())
        if any(isinstance(event, Key | Press | PointerDown | Quit) for event in events):
            return
