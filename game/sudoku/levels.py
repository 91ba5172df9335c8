"""The levels: their numbers, names and counts of empty cells."""

from typing import NamedTuple

EMPTY_CELLS = (20, 24, 27, 30, 35, 40, 44, 47, 50, 55, 60)
LEVELS = range(len(EMPTY_CELLS))
NAMES = {0: "Baby", 3: "Easy", 5: "Medium", 8: "Hard", 10: "Expert"}


class Category(NamedTuple):
    level: int | None  # None for the player's own puzzle
    killer: bool = False

    @property
    def name(self) -> str:
        if not self.killer:
            return level_name(self.level)
        return "Killer" if self.level is None else f"Killer {NAMES.get(self.level, self.level)}"


def level_name(level: int | None) -> str:
    return "Custom" if level is None else NAMES.get(level, f"Level {level}")
