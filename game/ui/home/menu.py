"""The first menu."""

from functools import partial

from lafortuna.game.sudoku.game import Game, Outcome
from lafortuna.game.sudoku.levels import EMPTY_CELLS, KILLER_NEEDS, LEVELS, level_name
from lafortuna.game.ui.editor.classic import EditorScreen
from lafortuna.game.ui.editor.killer import CageEditor
from lafortuna.game.ui.gestures import Arrow, Gesture, Typed
from lafortuna.game.ui.graphics.box import Box
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.history.games import HistoryScreen
from lafortuna.game.ui.history.statistics import show_statistics
from lafortuna.game.ui.learn.lessons import LearnScreen
from lafortuna.game.ui.library.collections import LibraryScreen
from lafortuna.game.ui.play.actions import open_help
from lafortuna.game.ui.screen import Stage
from lafortuna.game.ui.settings.menu import SettingsScreen, theme_item
from lafortuna.game.ui.widgets.menu import Item, Menu
from lafortuna.game.ui.widgets.pages import draw_preview, draw_progress, game_name
from lafortuna.game.ui.widgets.parts import clock_text
from lafortuna.game.ui.widgets.starting import new_game

from .daily import DailyScreen, describe_today
from .load_game import LoadGameRow

_LOAD_GAME, _DAILY = 1, 10
# The items from here on stand in a short column of their own, beside or above the others.
_SIDE = 9
_SIDE_ROWS = 3
_PICTURE = 104  # pixels, for a grid with cells of 10
_EMBLEM = ((5, True), (0, False), (3, False), (0, False), (9, False), (1, True), (7, True))


class HomeScreen(Menu):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._own_killer = False
        self._load_game = LoadGameRow(stage)
        self._refresh(opening=True)

    def update(self) -> bool:
        game, day = self.session.store.save.game, self.session.archive.today()
        if stale := game is not self._game_seen or day != self._day_seen:
            self._refresh()
        return stale

    def _refresh(self, *, opening: bool = False) -> None:
        """After any play, the menu offers to continue it."""
        game = self.session.store.save.game
        self._game_seen, self._day_seen = game, self.session.archive.today()
        self._load_game.refresh()
        self._today = describe_today(self.session)
        picked = self._load_game.game
        if picked and picked.unfinished and (opening or picked is game):
            self.index = _LOAD_GAME
        elif self.index == _LOAD_GAME and not (picked and picked.unfinished):
            self.index = 0

    def items(self) -> list[Item]:
        stage, session = self.stage, self.session
        level, killer_level = (session.settings.level_for(killer=kind) for kind in (False, True))
        return [
            Item(
                "New Game",
                partial(new_game, stage),
                level_name(level),
                self._change_level,
                help=f"Level {level}: {EMPTY_CELLS[level]} empty cells. The wheel sets the level.",
            ),
            self._load_game.item(),
            theme_item(session),
            Item(
                "Settings",
                lambda: stage.push(SettingsScreen(stage)),
                help="Looks, aids and the wheel.",
            ),
            Item(
                "Killer",
                partial(new_game, stage, killer=True),
                level_name(killer_level),
                self._change_killer_level,
                help=f"Level {killer_level}: {KILLER_NEEDS[killer_level]}",
            ),
            Item(
                "Own Puzzle",
                self._own_puzzle,
                "Killer" if self._own_killer else "Classic",
                self._change_variant,
                help="Enter one, then play it or have it solved.",
            ),
            Item(
                "Library", lambda: stage.push(LibraryScreen(stage)), help="Collections of puzzles."
            ),
            Item("Statistics", partial(show_statistics, stage), help="Wins and times by level."),
            Item("Help", partial(open_help, stage), help="The controls, and how to read a hint."),
            Item("History", lambda: stage.push(HistoryScreen(stage)), help="Your finished games."),
            Item("Daily", lambda: stage.push(DailyScreen(stage)), help=self._today.words),
            Item("Learn", lambda: stage.push(LearnScreen(stage)), help="Lessons and practice."),
        ]

    def handle(self, gesture: Gesture) -> None:
        count = len(self.items())
        side = count - _SIDE
        beside = not self.session.settings.portrait
        match gesture:
            case Arrow(-1, 0) if beside and _SIDE - side <= self.index < _SIDE:
                self.index += side
            case Arrow(1, 0) if beside and self.index >= _SIDE:
                self.index -= side
            case Typed("delete") if self.index == _LOAD_GAME:
                self._load_game.ask_to_remove()
            case _:
                super().handle(gesture)

    def _own_puzzle(self) -> None:
        self.stage.push((CageEditor if self._own_killer else EditorScreen)(self.stage))

    def _change_level(self, steps: int) -> None:
        settings = self.session.settings
        level, killer_level = _stepped(settings.level, steps), settings.level_for(killer=True)
        self.session.configure(level=level, killer_level=killer_level)

    def _change_killer_level(self, steps: int) -> None:
        level = self.session.settings.level_for(killer=True)
        self.session.configure(killer_level=_stepped(level, steps))

    def _change_variant(self, _: int) -> None:
        self._own_killer = not self._own_killer

    def draw(self, canvas: Canvas) -> None:
        theme, items = self.session.theme, self.items()
        canvas.fill(canvas.box, theme.panel)
        if canvas.portrait:
            pitch, picture = 21, Box(6, 2, _PICTURE, _PICTURE)
            caption, side = Box(116, 4, 118, 38), Box(116, 46, 118, 0)
            rows, footer = Box(6, 109, 228, 0), Box(0, 294, 240, 26)
        else:
            pitch, picture = 23, Box(6, 7, _PICTURE, _PICTURE)
            caption, side = Box(4, 112, 108, 31), Box(6, 7 + 6 * pitch, _PICTURE, 0)
            rows, footer = Box(116, 7, 198, 0), Box(0, 216, 320, 24)
        game = self._load_game.game if self.index == _LOAD_GAME else None
        if game:
            self._draw_game(canvas, picture, caption, game)
        else:
            self._draw_emblem(canvas, picture, caption)
        side = side._replace(y=side.y + (_SIDE + _SIDE_ROWS - len(items)) * pitch)
        for index, item in enumerate(items):
            column, row = (rows, index) if index < _SIDE else (side, index - _SIDE)
            place = column._replace(y=column.y + row * pitch, height=pitch - 3)
            self._draw_item(canvas, place, item, index)
            if index == _DAILY:
                draw_progress(canvas, theme, place.split_left(-22)[1], self._today.progress)
        self.draw_help(canvas, footer)

    def _draw_game(self, canvas: Canvas, picture: Box, caption: Box, game: Game) -> None:
        theme = self.session.theme
        draw_preview(canvas, theme, picture, game.board)
        canvas.hotspot(picture, self._load_game.item().select or self.back)
        name, state = caption.centred(caption.width, 30).tiles(1, 2)
        canvas.text(game_name(game.category, game.details), name, 18, theme.text, clip=True)
        clock, left = clock_text(game.seconds), f"{game.board.empties} left"
        if game.unfinished:
            words = f"{clock}, {left}" if game.open else f"Untimed, {left}"
        else:
            words = f"Won in {clock}" if game.outcome is Outcome.WON else "Solved for you"
        canvas.text(words, state, 16, theme.muted)

    def _draw_emblem(self, canvas: Canvas, picture: Box, caption: Box) -> None:
        theme = self.session.theme
        if canvas.portrait:
            emblem, words = picture.centred(84, 84), caption
        else:
            emblem = picture.split_top(84)[0].centred(72, 72)
            words = caption._replace(y=picture.y + 86, height=44)
        canvas.fill(emblem, theme.frame, 3)
        cells = emblem.inset(2).tiles(3, 3, 1)
        for cell in cells:
            canvas.fill(cell, theme.paper)
        for cell, (digit, given) in zip(cells, _EMBLEM, strict=False):
            if digit:
                colour = theme.given if given else theme.entry
                canvas.digit(digit, cell, cell.height - 10, colour, bold=given)
        canvas.outline(cells[4].inset(-1), theme.cursor, 2)
        small, large = words.split_top(15)
        canvas.text("LaFortuna", small, 20, theme.entry)
        canvas.text("Sudoku", large, 36, theme.text, bold=True)


def _stepped(level: int, steps: int) -> int:
    return min(max(level + steps, 0), LEVELS[-1])
