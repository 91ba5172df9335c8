"""The self-test's picture, in which swapped colours, a mirror image or a lost edge would show."""

from lafortuna.device import Frame, Orientation
from lafortuna.game.ui.graphics.canvas import Canvas

_BLACK, _WHITE, _LIT = (0, 0, 0), (255, 255, 255), (0, 255, 0)
_BARS = {"red": (255, 0, 0), "green": (0, 255, 0), "blue": (0, 0, 255), "white": _WHITE}


def draw_pattern(controls: dict[str, bool], edges: int) -> Frame:
    canvas = Canvas(Orientation.LANDSCAPE)
    canvas.outline(canvas.box, _WHITE)
    title, rest = canvas.box.inset(6).split_top(26)
    bars, rest = rest.split_top(110)
    lights, count = rest.split_top(-24)
    canvas.text("LaFortuna self-test", title, 26, _WHITE)
    for (name, (red, green, blue)), bar in zip(_BARS.items(), bars.tiles(4, 1, 4), strict=True):
        ramp, label = bar.split_top(-22)
        for step, band in enumerate(ramp.tiles(1, 8)):
            canvas.fill(
                band, (red * (8 - step) // 8, green * (8 - step) // 8, blue * (8 - step) // 8)
            )
        canvas.text(name, label, 18, _WHITE)
    for (name, seen), box in zip(controls.items(), lights.tiles(4, 2, 4), strict=False):
        (canvas.fill if seen else canvas.outline)(box, _LIT if seen else _WHITE)
        canvas.text(name, box, 20, _BLACK if seen else _WHITE)
    canvas.text(f"Try every control. Wheel: {edges:+} edges", count, 18, _WHITE, "left")
    return canvas.frame()
