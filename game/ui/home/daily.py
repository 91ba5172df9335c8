"""A calendar of the daily puzzles."""

import calendar
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from lafortuna.game.sudoku.daily import FIRST_DAY, daily_category, daily_puzzle
from lafortuna.game.sudoku.game import Details, Game
from lafortuna.game.sudoku.puzzle import Puzzle
from lafortuna.game.ui.gestures import Arrow, Gesture, Select, Turn, Typed
from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.screen import Screen, Stage
from lafortuna.game.ui.session import Session
from lafortuna.game.ui.widgets.busy import compute
from lafortuna.game.ui.widgets.pages import Progress, draw_heading, draw_progress, draw_stepper
from lafortuna.game.ui.widgets.parts import RADIUS, clock_text, draw_button, draw_key
from lafortuna.game.ui.widgets.starting import continue_game


class Today(NamedTuple):
    mark: str
    words: str


class _Calendar:
    """What the player has done with each day's puzzle."""

    def __init__(self, session: Session, first: date = FIRST_DAY) -> None:
        self.today = session.archive.today()
        self.solved = session.archive.history.solved_dailies(first)
        self._current = session.store.save.game
        self._shelf = session.archive.shelf
        self._shelved = self._shelf.days(self._current)

    def begun(self, day: date) -> Game | None:
        current = self._current
        if current and current.unfinished and current.details.daily == day.toordinal():
            return current
        shelved = self._shelf.of_day(day, current) if day in self._shelved else None
        return shelved and shelved.game

    def progress(self, day: date) -> Progress:
        if day in self.solved:
            return Progress.SOLVED
        return Progress.BEGUN if day in self._shelved or self.begun(day) else Progress.NEW

    def state(self, day: date) -> str:
        if day in self.solved:
            return f"Solved in {clock_text(self.solved[day])}"
        game = self.begun(day)
        return f"Begun, {clock_text(game.seconds)}" if game else "Not begun"


def describe_today(session: Session) -> Today:
    days = _Calendar(session, session.archive.today())
    words = f"Today's puzzle: {daily_category(days.today).name}. {days.state(days.today)}."
    streak = session.archive.history.streak()
    marks = {Progress.SOLVED: "solved", Progress.BEGUN: "begun", Progress.NEW: ""}
    return Today(f"streak of {streak}" if streak > 1 else marks[days.progress(days.today)], words)


class DailyScreen(Screen):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._days = _Calendar(self.session)
        self._streak = self.session.archive.history.streak()
        self._day = self._days.today

    def handle(self, gesture: Gesture) -> None:
        match gesture:
            case Turn(days):
                self._go_to(self._day + timedelta(days))
            case Arrow(days, weeks):
                self._go_to(self._day + timedelta(days + 7 * weeks))
            case Typed("home" | "end"):
                self._go_to(self._days.today)
            case Select(False):
                self._play()
            case Select(True) | Typed("escape" | "backspace"):
                self.stage.pop()

    def _go_to(self, day: date) -> None:
        self._day = min(max(day, FIRST_DAY), self._days.today)

    def _click(self, day: date) -> None:
        if day == self._day:
            self._play()
        self._day = day

    def _play(self) -> None:
        stage, day = self.stage, self._day
        if begun := self._days.begun(day):
            continue_game(stage, begun)
            return

        def start(puzzle: Puzzle) -> None:
            details = Details(f"Daily {day.day} {day:%b %Y}", daily=day.toordinal())
            stage.session.start(puzzle, daily_category(day).level, details, stage.resume)

        compute(stage, "Making a puzzle", partial(daily_puzzle, day), start)

    def draw(self, canvas: Canvas) -> None:
        theme = self.session.theme
        canvas.fill(canvas.box, theme.panel)
        heading, rest = canvas.box.inset(6, 0).split_top(36)
        rest, footer = rest.split_top(-18)
        title, month = heading.split_left(-140)
        draw_heading(canvas, theme, title, "Daily", self.stage.pop)
        self._draw_month_name(canvas, month.inset(0, 7))
        if canvas.portrait:
            days, panel = rest.split_top(190)
        else:
            days, panel = rest.split_left(204)
            panel = panel.split_left(5)[1]
        self._draw_days(canvas, days)
        self._draw_panel(canvas, panel)
        canvas.text("Arrows: day   Centre: play   Hold: back", footer, 15, theme.muted)

    def _draw_month_name(self, canvas: Canvas, box: Box) -> None:
        first = self._day.replace(day=1)
        before, after = first - timedelta(1), (first + timedelta(31)).replace(day=1)
        less = partial(self._go_to, before) if before >= FIRST_DAY else None
        more = partial(self._go_to, after) if after <= self._days.today else None
        draw_stepper(canvas, self.session.theme, box, f"{first:%B %Y}", less, more)

    def _draw_days(self, canvas: Canvas, box: Box) -> None:
        theme = self.session.theme
        names, box = box.split_top(14)
        for name, place in zip("MTWTFSS", names.tiles(7, 1, 2), strict=True):
            canvas.text(name, place, 15, theme.muted)
        offset, length = calendar.monthrange(self._day.year, self._day.month)
        weeks = max(5, -(-(offset + length) // 7))
        for number, place in enumerate(box.tiles(7, weeks, 2)[offset : offset + length], 1):
            day = self._day.replace(day=number)
            digits, mark = place.centred(place.width, 22).split_top(14)
            if day > self._days.today:
                canvas.text(str(number), digits, 17, theme.muted)
                continue
            draw_key(canvas, theme, place, chosen=day == self._day)
            today = day == self._days.today
            canvas.text(str(number), digits, 17, theme.entry if today else theme.text, bold=today)
            draw_progress(canvas, theme, mark, self._days.progress(day))
            canvas.hotspot(place, partial(self._click, day))

    def _draw_panel(self, canvas: Canvas, box: Box) -> None:
        theme, day, days = self.session.theme, self._day, self._days
        if canvas.portrait:
            card, rest = box.inset(0, 3).split_left(120)
            streak, button = rest.split_left(5)[1].split_top(-24)
        else:
            card, rest = box.split_top(15)[1].split_top(76)
            streak, button = rest.inset(0, 2).split_top(-26)
        canvas.fill(card, theme.paper, RADIUS)
        name, level, state = card.inset(3, 6).tiles(1, 3)
        canvas.text("Today" if day == days.today else f"{day:%A}", name, 17, theme.muted)
        canvas.text(daily_category(day).name, level, 24, theme.text, bold=True)
        canvas.text(days.state(day), state, 16, theme.entry)
        number, words = streak.centred(streak.width, 38).split_top(24)
        canvas.text(str(self._streak), number, 34, theme.text, bold=True)
        canvas.text(f"day{'s' * (self._streak != 1)} in a row", words, 16, theme.muted)
        label = "Continue" if days.begun(day) else "Play again" if day in days.solved else "Play"
        draw_button(canvas, theme, button, label, self._play, chosen=True)
