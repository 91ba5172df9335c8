"""What levels 9 and 10 need, and how near a puzzle is to that.

A walk judges many puzzles. So each judge first tries only the searches that matter most, and asks
the whole engine about the few puzzles that pass.
"""

from collections.abc import Iterable, Sequence

from lafortuna.game.sudoku.logic.chains.alternating import ONE_DIGIT_LINKS, PLAIN_LINKS
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.registry import BY_NAME, Family
from lafortuna.game.sudoku.puzzle import Puzzle
from lafortuna.native.grader import (
    Basic,
    Depth,
    Links,
    PackedPosition,
    after_chain,
    basics_up_to,
    find_wing,
)

from .grading import hard_steps
from .walk import Outlook

_UP_TO_FISH = basics_up_to(Basic.HIDDEN_TRIPLE)
# These two patterns are also short chains, and the search for chains in C finds them faster.
_AS_CHAINS = {"Skyscraper": (ONE_DIGIT_LINKS, 2), "XY-Wing": (Links.IN_CELLS, 3)}

_MOST_CHAINS = 2
_OTHER_CHAINS = 1  # extra chains to allow, since the engine may see one as a W-Wing or the like
_SHORT_CHAIN, _MOST_LINKS = 7.3, 6  # the rating of a chain with five or six strong links
_BIG_WINGS = range(3, 6)  # cells beside the tip, in those that the engine tries before chains


def hardest_patterns(puzzle: Puzzle) -> set[str]:
    """The techniques with the top rating. Empty if it takes more than the common fish and wings."""
    steps = []
    for _, step in hard_steps(puzzle, "W-Wing"):
        if step is None:
            return set()
        steps.append(step)
    top = max(step.rating for step in steps)
    return {step.technique for step in steps if step.rating == top}


def judge_fish(name: str, givens: bytes, stuck: PackedPosition) -> Outlook:
    (kind,) = BY_NAME[name].basics
    if not stuck.find(kind):
        return Outlook.TOO_HARD
    finished = 0 not in stuck.after_all(Depth.SUBSETS | basics_up_to(kind)).grid()
    return _by_engine([name], Puzzle(givens)) if finished else Outlook.NEAR


def judge_pattern(names: Sequence[str], givens: bytes, stuck: PackedPosition) -> Outlook:
    """`names` are wings or turbots, from easiest to hardest."""
    rating = BY_NAME[names[0]].ratings[0]
    easier = [chain for name, chain in _AS_CHAINS.items() if BY_NAME[name].ratings[0] < rating]
    puzzle, used = Puzzle(givens), False
    while 0 in (stuck := _after_chains(stuck, easier)).grid():
        position = Position.unpack(puzzle, stuck, unique=True)
        step = next(filter(None, (BY_NAME[name].find(position) for name in names)), None)
        if step is None:
            return Outlook.NEAR if used else Outlook.TOO_HARD
        stuck, used = position.after(step).packed.after_all(_UP_TO_FISH), True
    return _by_engine(names, puzzle) if used else Outlook.TOO_EASY


def _after_chains(position: PackedPosition, kinds: Iterable[tuple[Links, int]]) -> PackedPosition:
    while 0 in position.grid():
        left = next(filter(None, (after_chain(position, *kind) for kind in kinds)), None)
        if left is None:
            break
        position = left.after_all(_UP_TO_FISH)
    return position


def _by_engine(names: Sequence[str], puzzle: Puzzle) -> Outlook:
    hardest = hardest_patterns(puzzle)
    return Outlook.FITTING if hardest and hardest.issubset(names) else Outlook.TOO_EASY


def judge_chains(givens: bytes, stuck: PackedPosition) -> Outlook:
    if 0 not in (stuck := _after_chains(stuck, _AS_CHAINS.values())).grid():
        return Outlook.TOO_EASY
    if any(find_wing(stuck, size) for size in _BIG_WINGS):
        return Outlook.TOO_HARD
    for _ in range(_MOST_CHAINS + _OTHER_CHAINS):
        if not (left := after_chain(stuck, PLAIN_LINKS, _MOST_LINKS)):
            break
        stuck = _after_chains(left.after_all(_UP_TO_FISH), _AS_CHAINS.values())
        if 0 not in stuck.grid():
            return Outlook.FITTING if needs_short_chains(Puzzle(givens)) else Outlook.NEARLY_FITTING
    return Outlook.NEAR


def needs_short_chains(puzzle: Puzzle) -> bool:
    """Beside its chains it may use the common fish and wings, and Unique Rectangles."""
    chains, common = 0, BY_NAME["W-Wing"].ratings[0]
    for _, step in hard_steps(puzzle, "Alternating chain"):
        if step is None or step.rating > _SHORT_CHAIN:
            return False
        if step.rating > common and step.technique != "Unique Rectangle":
            chains += 1
            if BY_NAME[step.technique].family is not Family.CHAIN or chains > _MOST_CHAINS:
                return False
    return chains > 0
