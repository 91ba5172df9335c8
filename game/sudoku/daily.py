"""The daily puzzle, which depends on nothing but the date."""

import hashlib
from datetime import date

from .generate import make_for_level
from .levels import Category
from .puzzle import CancelCheck, Puzzle

FIRST_DAY, LAST_DAY = date(2000, 1, 1), date(2999, 12, 31)

# From Monday. The week gets harder, as a newspaper's does, and Saturday's is a Killer.
_WEEK = (
    *(Category(level) for level in (3, 5, 6, 7, 8)),
    Category(5, killer=True),
    Category(9),
)


def daily_category(day: date) -> Category:
    return _WEEK[day.weekday()]


def daily_puzzle(day: date, check_cancelled: CancelCheck = lambda: None) -> Puzzle:
    level, killer = daily_category(day)
    assert level is not None
    digest = hashlib.sha256(f"daily {day.isoformat()}".encode()).digest()
    seed = int.from_bytes(digest[:8], "little")
    return make_for_level(level, seed, check_cancelled, killer=killer)
