"""What all screens share: the save, the settings in force, and the game's clock."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from lafortuna.game.archive.archive import Archive
from lafortuna.game.formats.collections import Collection
from lafortuna.game.storage.save import Configure, Play, Restore, SetClock, Settings, Start
from lafortuna.game.storage.store import Store
from lafortuna.game.sudoku.game import NO_DETAILS, Details, Game
from lafortuna.game.sudoku.generate.seeds import next_seed
from lafortuna.game.sudoku.moves import Move
from lafortuna.game.sudoku.puzzle import Puzzle

from .graphics.themes import Theme, find_theme
from .job import Job, JobRunner
from .puzzle_cache import PuzzleCache

_CLOCK_SAVE_SECONDS = 60  # A power cut takes at most this much off the clock.


class Session:
    """One run of the game.

    `seed` and `overrides` come from the command line, and last for this run only.
    `scripted` says that a script is playing, which relies on where menus open.
    `collections` lists the Library, which tells the player to add files to `collections_folder`.
    `archive` holds the shelf and the history. `copy` puts text on the clipboard if there is one.
    """

    def __init__(
        self,
        store: Store,
        themes: list[Theme],
        jobs: JobRunner,
        *,
        seed: int | None = None,
        overrides: Mapping[str, Any] | None = None,
        scripted: bool = False,
        collections: Callable[[], list[Collection]] = list,
        collections_folder: Path | None = None,
        archive: Archive | None = None,
        copy: Callable[[str], bool] = lambda _: False,
    ) -> None:
        self.store = store
        self.themes = themes
        self.jobs = jobs
        self.scripted = scripted
        self.collections = collections
        self.collections_folder = collections_folder
        self.archive = archive or Archive()
        store.subscribe(self.archive.follow)
        self.copy = copy
        self._seed = seed
        self._overrides = dict(overrides or {})
        self._in_force: tuple[Settings, Settings] | None = None  # before and after the overrides
        self._unsaved_ms = 0
        self._flush_requested = False
        self._caches = {killer: PuzzleCache(jobs, killer=killer) for killer in (False, True)}

    @property
    def settings(self) -> Settings:
        stored = self.store.save.settings
        if self._in_force is None or self._in_force[0] is not stored:
            self._in_force = stored, replace(stored, **self._overrides)
        return self._in_force[1]

    @property
    def theme(self) -> Theme:
        return find_theme(self.themes, self.settings.theme) or self.themes[0]

    @property
    def game(self) -> Game:
        """The game in play. Only screens that are shown during a game may ask."""
        game = self.store.save.game
        if game is None:
            raise LookupError("there is no game")
        return game

    def configure(self, **changes: object) -> None:
        settings: dict[str, Any] = changes
        for name in settings:
            self._overrides.pop(name, None)
        self._in_force = None
        self.store.commit(Configure(replace(self.store.save.settings, **settings)))
        self.look_ahead()

    def next_puzzle(self, *, killer: bool = False, level: int | None = None) -> Job[Puzzle]:
        level = self.settings.level_for(killer=killer) if level is None else level
        seed = self.store.save.seed if self._seed is None else self._seed
        return self._caches[killer].prepare(level, seed)

    def look_ahead(self) -> None:
        """Begin making the next puzzles, so that New Game need not wait."""
        for killer in self._caches:
            self.next_puzzle(killer=killer)

    def start(
        self, puzzle: Puzzle, level: int | None = None, details: Details = NO_DETAILS
    ) -> None:
        """A puzzle with a level uses up the seed of `next_puzzle`, unless it is a daily one."""
        stored, seeded = self.store.save.seed, level is not None and not details.daily
        if seeded and self._seed is not None:
            self._seed = next_seed(self._seed)
        elif seeded:
            stored = next_seed(stored)
        self._unsaved_ms = 0
        self.store.commit(Start(puzzle, level, stored, details))

    def restore(self, game: Game) -> None:
        """Take up a game from the shelf."""
        self._unsaved_ms = 0
        self.store.commit(Restore(game))

    def play(self, move: Move) -> None:
        self.store.commit(Play(move, self._take_seconds()))

    def request_flush(self) -> None:
        """Ask the loop to wait for the EEPROM, which it does once the next frame is shown."""
        self._flush_requested = True

    def take_flush_request(self) -> bool:
        requested, self._flush_requested = self._flush_requested, False
        return requested

    @property
    def seconds(self) -> int:
        return self.game.seconds + self.game.open * self._unsaved_ms // 1000

    @property
    def ms_to_next_second(self) -> int:
        return 1000 - self._unsaved_ms % 1000

    def run_clock(self, milliseconds: int) -> None:
        self._unsaved_ms += milliseconds
        if self._unsaved_ms // 1000 >= _CLOCK_SAVE_SECONDS:
            self.save_clock()

    def save_clock(self) -> None:
        if seconds := self._take_seconds():
            self.store.commit(SetClock(self.game.seconds + seconds))

    def _take_seconds(self) -> int:
        seconds, self._unsaved_ms = divmod(self._unsaved_ms, 1000)
        return seconds
