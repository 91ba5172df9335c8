"""Every technique, easiest first. docs/techniques.md says how to add one."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from . import chains
from .classic.fish import finned_fish, fish
from .classic.locked import claiming, pointing
from .classic.singles import full_house, hidden_single, naked_single
from .classic.subsets import hidden_subset, naked_subset
from .classic.turbots import turbot
from .classic.uniqueness import bug, unique_rectangle
from .classic.wings import big_wing, w_wing, xy_wing, xyz_wing
from .deduction import Deduction
from .killer.rule_of_45 import rule_of_45
from .killer.steps import (
    cage_claiming,
    cage_pointing,
    cage_single,
    cage_squeeze,
    last_in_cage,
    unit_squeeze,
)
from .position import Position


class Family(IntEnum):
    """The classes by which levels are graded."""

    SINGLE = 0
    LOCKED = 1
    SUBSET = 2
    FISH_OR_WING = 3
    ADVANCED = 4  # no level's hardest step, though one that needs a chain may use it
    CHAIN = 5
    CAGE = 6  # Killer's own, which `cage_grading` grades


def _always(_: Position) -> bool:
    return True


def _unique(position: Position) -> bool:
    """Digits that could swap in a classic grid may be held in place by a cage."""
    return position.unique and not position.puzzle.killer


def _killer(position: Position) -> bool:
    return position.puzzle.killer


class Technique(NamedTuple):
    find: Callable[[Position], Deduction | None]
    family: Family
    applies: Callable[[Position], bool] = _always


TECHNIQUES = (
    Technique(full_house, Family.SINGLE),
    Technique(last_in_cage, Family.CAGE, _killer),
    Technique(hidden_single, Family.SINGLE),
    Technique(naked_single, Family.SINGLE),
    Technique(cage_squeeze, Family.CAGE, _killer),
    Technique(cage_single, Family.CAGE, _killer),
    Technique(pointing, Family.LOCKED),
    Technique(cage_pointing, Family.CAGE, _killer),
    Technique(claiming, Family.LOCKED),
    Technique(cage_claiming, Family.CAGE, _killer),
    Technique(partial(rule_of_45, sizes=range(1, 2)), Family.CAGE, _killer),
    Technique(partial(rule_of_45, sizes=range(2, 3)), Family.CAGE, _killer),
    Technique(partial(naked_subset, size=2), Family.SUBSET),
    Technique(partial(fish, size=2), Family.FISH_OR_WING),
    Technique(partial(hidden_subset, size=2), Family.SUBSET),
    Technique(partial(naked_subset, size=3), Family.SUBSET),
    Technique(partial(rule_of_45, sizes=range(3, 4)), Family.CAGE, _killer),
    Technique(partial(fish, size=3), Family.FISH_OR_WING),
    Technique(partial(hidden_subset, size=3), Family.SUBSET),
    Technique(partial(rule_of_45, sizes=range(4, 6)), Family.CAGE, _killer),
    Technique(turbot, Family.FISH_OR_WING),
    Technique(xy_wing, Family.FISH_OR_WING),
    Technique(partial(finned_fish, size=2), Family.FISH_OR_WING),
    Technique(partial(rule_of_45, sizes=range(2, 5), mixed=True), Family.CAGE, _killer),
    Technique(unit_squeeze, Family.CAGE, _killer),
    Technique(xyz_wing, Family.FISH_OR_WING),
    Technique(w_wing, Family.FISH_OR_WING),
    Technique(unique_rectangle, Family.ADVANCED, _unique),
    Technique(partial(naked_subset, size=4), Family.ADVANCED),
    Technique(partial(fish, size=4), Family.FISH_OR_WING),
    Technique(partial(hidden_subset, size=4), Family.ADVANCED),
    Technique(partial(finned_fish, size=3), Family.FISH_OR_WING),
    Technique(partial(big_wing, size=4), Family.ADVANCED),
    Technique(bug, Family.ADVANCED, _unique),
    Technique(partial(finned_fish, size=4), Family.FISH_OR_WING),
    Technique(partial(big_wing, size=5), Family.ADVANCED),
    Technique(chains.colouring, Family.CHAIN),
    Technique(chains.x_chain, Family.CHAIN),
    Technique(partial(big_wing, size=6), Family.ADVANCED),
    Technique(chains.xy_chain, Family.CHAIN),
    Technique(chains.alternating_chain, Family.CHAIN),
    Technique(partial(big_wing, size=7), Family.ADVANCED),
)
