"""All that the game remembers, and the changes that can be made to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from lafortuna.game.sudoku.game import NO_DETAILS, Details, Game, Outcome
from lafortuna.game.sudoku.levels import LEVELS
from lafortuna.game.sudoku.moves import IllegalMove, Move
from lafortuna.game.sudoku.puzzle import Puzzle

from .statistics import Statistics, Tally

CELL_SIZES = range(8, 26)
WHEEL_EDGES = range(1, 5)
THEME_NAME_LIMIT = 10
SECONDS_LIMIT = 100 * 3600 - 1


@dataclass(frozen=True)
class Settings:
    """These declarations are also the stored format (see fields.py), so new ones go at the end."""

    theme: Annotated[str, range(4 * THEME_NAME_LIMIT + 1)] = "Paper"
    level: Annotated[int, LEVELS] = 3
    cell_size: Annotated[int, CELL_SIZES] = 25
    portrait: bool = False
    show_clashes: bool = True
    highlight_peers: bool = True
    highlight_digit: bool = True
    show_counts: bool = True
    show_clock: bool = True
    sweep_notes: bool = True
    wheel_reversed: bool = False
    wheel_edges: Annotated[int, WHEEL_EDGES] = 2  # to a click of a real board's wheel
    killer_level: Annotated[int | None, LEVELS] = None  # None follows `level`
    guard_entries: bool = False
    show_wrong_digits: bool = False
    show_impossible_notes: bool = False
    digit_first: bool = False
    centre_places_lone_note: bool = False
    offer_finish: bool = True
    highlight_pairs: bool = False

    def level_for(self, *, killer: bool) -> int:
        return self.killer_level if killer and self.killer_level is not None else self.level


@dataclass(frozen=True)
class Save:
    seed: int  # of the next puzzle
    settings: Settings = field(default_factory=Settings)
    game: Game | None = None
    statistics: Statistics = field(default_factory=dict)
    # The puzzles being entered, by whether they are Killers.
    drafts: Mapping[bool, Puzzle] = field(default_factory=dict)


@dataclass(frozen=True)
class Configure:
    settings: Settings


@dataclass(frozen=True)
class Start:
    puzzle: Puzzle
    level: int | None
    seed: int  # of the puzzle after this one
    details: Details = NO_DETAILS


@dataclass(frozen=True)
class Restore:
    """Puts back a whole game that was kept elsewhere."""

    game: Game


@dataclass(frozen=True)
class SetDetails:
    values: Mapping[str, Any]  # new values for some fields of the game's `Details`


@dataclass(frozen=True)
class Play:
    move: Move
    seconds: int = 0  # since the clock was last stored


@dataclass(frozen=True)
class SetClock:
    seconds: int


@dataclass(frozen=True)
class Seek:
    position: int


@dataclass(frozen=True)
class Reveal:
    move: Move
    keeps_clock: bool = True  # In the journals of versions 1 and 2, Solve put it back to 0.


@dataclass(frozen=True)
class SetDraft:
    puzzle: Puzzle
    killer: bool = False  # it may have no cages yet


@dataclass(frozen=True)
class SetStatistics:
    statistics: Statistics


_GameChange = Start | Restore | SetDetails | Play | SetClock | Seek | Reveal
Change = _GameChange | Configure | SetDraft | SetStatistics


def changed(save: Save, change: Change) -> Save:
    """The one way in which a save changes, both in play and when its journal is read."""
    match change, save.game:
        case Configure(settings), _:
            return replace(save, settings=settings)
        case Start(puzzle, level, seed, details), _:
            return replace(save, seed=seed, game=Game.start(puzzle, level, details))
        case Restore(game), _:
            return replace(save, game=game)
        case SetDetails(values), Game() as game:
            return replace(save, game=replace(game, details=replace(game.details, **values)))
        case Play(move, seconds), Game() as game:
            after = _timed(game, game.seconds + seconds).play(move)
            # The winning move also counts the win, so a power cut cannot keep only one of them.
            if game.open and not after.open:
                tally = save.statistics.get(game.category, Tally())
                helped = after.details.assisted or after.details.repeat
                tally = tally.with_win(after.seconds, assisted=helped)
                save = replace(save, statistics={**save.statistics, game.category: tally})
            return replace(save, game=after)
        case Seek(position), Game() as game:
            return replace(save, game=game.seek(position))
        case Reveal(move, keeps_clock), Game() as game:
            game = replace(game, outcome=Outcome.REVEALED, seconds=game.seconds * keeps_clock)
            return replace(save, game=game.play(move))
        case SetStatistics(statistics), _:
            return replace(save, statistics=statistics)
        case SetDraft(puzzle, killer), _:
            return replace(save, drafts={**save.drafts, killer: puzzle})
        case SetClock(seconds), Game() as game:
            return replace(save, game=_timed(game, seconds))
    raise IllegalMove("there is no game to change")


def _timed(game: Game, seconds: int) -> Game:
    if not game.open:
        return game
    return replace(game, seconds=min(seconds, SECONDS_LIMIT))
