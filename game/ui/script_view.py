"""The game as a script sees it: the words on the screen, and the way to each row and button."""

from lafortuna.device.scripting import Choice, ScriptScreen

from .app import App
from .widgets.menu import Menu


class ScriptView(ScriptScreen):
    def __init__(self, app: App) -> None:
        self._app = app

    def words(self) -> str:
        return " ".join(label.text for label in self._app.canvas.labels)

    def choices(self) -> list[Choice]:
        menu, rows = self._app.stage.top, []
        if isinstance(menu, Menu):
            items = menu.items()
            rows = [
                Choice(item.label, (index - menu.index) % len(items), ready=menu.takes_centre)
                for index, item in enumerate(items)
            ]
        spots = [spot for spot in self._app.canvas.hotspots if spot.label]
        return rows + [Choice(spot.label, pixel=spot.box.middle) for spot in spots]
