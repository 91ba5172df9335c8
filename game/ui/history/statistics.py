"""The wins and their times, by level."""

from lafortuna.game.storage.statistics import Tally
from lafortuna.game.sudoku.levels import LEVELS, Category, level_name
from lafortuna.game.ui.screen import Stage
from lafortuna.game.ui.widgets.parts import clock_text
from lafortuna.game.ui.widgets.tables import Page, TableScreen


def show_statistics(stage: Stage) -> None:
    statistics = stage.session.store.save.statistics

    def row(level: int | None, killer: bool) -> tuple[str, ...]:
        tally = statistics.get(Category(level, killer), Tally())
        times = (clock_text(tally.best), clock_text(tally.average)) if tally.won else ("-", "-")
        return level_name(level), str(tally.won), *times, str(tally.assisted)

    heading = "", "Won", "Best", "Mean", "Assisted"
    pages = [
        Page(title, [heading, *(row(level, killer) for level in (*LEVELS, None))])
        for title, killer in (("Statistics", False), ("Killer statistics", True))
    ]
    stage.push(TableScreen(stage, pages))
