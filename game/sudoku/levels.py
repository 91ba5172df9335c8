"""The levels: their numbers, names and counts of empty cells."""

from typing import NamedTuple

EMPTY_CELLS = (20, 24, 27, 30, 35, 40, 44, 47, 50, 55, 60)
LEVELS = range(len(EMPTY_CELLS))
NAMES = (
    *("Baby", "Novice", "Gentle", "Easy", "Casual", "Medium"),
    *("Tricky", "Tough", "Hard", "Severe", "Expert"),
)
# What each Killer level asks of the player, in at most 40 characters.
KILLER_NEEDS = (
    "45 givens and small cages",
    "36 givens and small cages",
    "26 givens and cage sums",
    "16 givens and cage sums",
    "7 givens and cage sums",
    "No givens; digits a cage must hold",
    "The rule of 45, for one cell",
    "The rule of 45, for two cells",
    "Pairs, or the rule of 45 for three cells",
    "The rule of 45, for four or five cells",
    "Several cages weighed together",
)


class Category(NamedTuple):
    level: int | None  # None for the player's own puzzle
    killer: bool = False

    @property
    def name(self) -> str:
        if not self.killer:
            return level_name(self.level)
        return "Killer" if self.level is None else f"Killer {NAMES[self.level]}"


def level_name(level: int | None) -> str:
    return "Custom" if level is None else NAMES[level]


def find_level(text: str) -> int:
    """From its number or its name, in any case. Raises ValueError if there is no such level."""
    levels = {str(level): level for level in LEVELS}
    levels |= {name.lower(): level for level, name in enumerate(NAMES)}
    if text.strip().lower() not in levels:
        raise ValueError(f"{text!r} is not 0 to 10, or one of {', '.join(NAMES)}")
    return levels[text.strip().lower()]
