"""Settings, with a sample of the grid that shows their effect."""

from lafortuna.game.storage.save import CELL_SIZES, WHEEL_EDGES, SetStatistics
from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas, Handler
from lafortuna.game.ui.screen import Stage
from lafortuna.game.ui.widgets.dialog import Dialog
from lafortuna.game.ui.widgets.grid.cell import draw_digit
from lafortuna.game.ui.widgets.menu import Item, Menu

_AIDS = (
    ("show_clashes", "Clashes", "Mark a repeated digit at once."),
    ("highlight_peers", "Cross-hair", "Tint the cursor's row, column and box."),
    ("highlight_digit", "Same digit", "Mark the cursor's digit everywhere, in notes too."),
    ("show_counts", "Counts", "Show how many of each digit remain."),
    ("sweep_notes", "Tidy notes", "A placed digit is taken out of the notes that see it."),
    ("show_clock", "Clock", "Show the time. It is kept either way."),
    ("highlight_pairs", "Two candidates", "Tint the cells that have just two candidates."),
    ("show_wrong_digits", "Wrong digits", "Strike out a wrong digit. A win is then assisted."),
    ("show_impossible_notes", "Wrong notes", "Strike out a note that a digit or a sum rules out."),
    ("guard_entries", "Guard", "Keep a stray key or wheel click from overwriting an entry."),
    ("digit_first", "Digit first", "Pick a digit, then put it into one cell after another."),
    ("centre_places_lone_note", "Lone note", "Centre writes a cell's only note as its digit."),
    ("offer_finish", "Offer finish", "Offer to fill the board when only singles remain."),
)


class SettingsScreen(Menu):
    title = "Settings"

    def __init__(self, stage: Stage, open_help: Handler) -> None:
        super().__init__(stage)
        self._open_help = open_help

    def items(self) -> list[Item]:
        session, settings = self.session, self.session.settings
        return [
            Item("Theme", None, session.theme.name, self._change_theme, help="The colours."),
            Item(
                "Aids",
                lambda: self.stage.push(_AidsScreen(self.stage, self._open_help)),
                help="What the game marks and does for you.",
            ),
            Item("Help", self._open_help, help="The controls, and how to read a hint."),
            Item(
                "Cell size",
                value=f"{settings.cell_size} px",
                adjust=self._resize,
                select=lambda: self._resize(1 if settings.cell_size < CELL_SIZES[-1] else -99),
                help=f"From {CELL_SIZES[0]} to {CELL_SIZES[-1]} pixels.",
            ),
            Item(
                "Screen",
                value="Portrait" if settings.portrait else "Landscape",
                adjust=lambda steps: session.configure(portrait=settings.portrait != steps % 2),
                help="In portrait, the panel is below the grid.",
            ),
            Item(
                "Wheel",
                value="Reversed" if settings.wheel_reversed else "Normal",
                adjust=lambda _: session.configure(wheel_reversed=not settings.wheel_reversed),
                help="For a real board: clockwise should count up.",
            ),
            Item(
                "Wheel click",
                value=f"{settings.wheel_edges} edge" + "s" * (settings.wheel_edges > 1),
                adjust=lambda steps: session.configure(
                    wheel_edges=(settings.wheel_edges - 1 + steps) % len(WHEEL_EDGES) + 1
                ),
                help="For a real board: one click should be one step.",
            ),
            Item("Reset statistics", self._ask_to_reset, help="Forget the wins and best times."),
            Item("Back", self.back, help="Holding centre also goes back."),
        ]

    def _change_theme(self, steps: int) -> None:
        themes = self.session.themes
        theme = themes[(themes.index(self.session.theme) + steps) % len(themes)]
        self.session.configure(theme=theme.name)

    def _ask_to_reset(self) -> None:
        def reset() -> None:
            self.session.commit(SetStatistics({}), self.session.archive.history.forget_best_times)

        text = "Every count and best time goes back to none. Your games stay in History."
        choices = [Item("Keep them"), Item("Reset them", reset)]
        self.stage.push(Dialog(self.stage, "Reset statistics?", text, choices))

    def _switch(self, name: str, label: str, words: str) -> Item:
        on = getattr(self.session.settings, name)
        return Item(
            label,
            None,
            "On" if on else "Off",
            lambda _: self.session.configure(**{name: not on}),
            help=words,
        )

    def _resize(self, steps: int) -> None:
        size = self.session.settings.cell_size + steps
        self.session.configure(cell_size=min(max(size, CELL_SIZES[0]), CELL_SIZES[-1]))

    def draw(self, canvas: Canvas) -> None:
        theme = self.session.theme
        canvas.fill(canvas.box, theme.panel)
        heading, rest = canvas.box.split_top(44)
        rows, footer = rest.split_top(-34)
        title, sample = heading.centred(224, 44).split_left(-84)
        arrow, words = title.split_left(18)
        canvas.arrow(arrow, (-1, 0), theme.entry)
        canvas.text(self.title, words, 30, theme.text, "left")
        canvas.hotspot(title, self.back)  # The Back row may be scrolled out of sight.
        self._draw_sample(canvas, sample)
        self.draw_items(canvas, rows.centred(224, rows.height))
        self.draw_help(canvas, footer)

    def _draw_sample(self, canvas: Canvas, area: Box) -> None:
        theme, size = self.session.theme, self.session.settings.cell_size
        box = area.centred(3 * size + 6, size + 4)
        canvas.fill(box, theme.frame)
        for index, cell in enumerate(box.inset(2).tiles(3, 1, 1)):
            canvas.fill(cell, theme.paper)
            draw_digit(canvas, cell, 4 + index, theme.entry if index else theme.given, not index)


class _AidsScreen(SettingsScreen):
    title = "Aids"

    def items(self) -> list[Item]:
        back = Item("Back", self.back, help="Holding centre also goes back.")
        return [*(self._switch(*aid) for aid in _AIDS), back]
