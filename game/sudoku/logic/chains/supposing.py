"""Suppose a candidate, and follow the singles that come of it."""

from collections.abc import Callable
from typing import NamedTuple

from .bits import CHOICES, indices

_CHOICES_OF: list[list[int]] = [[] for _ in range(729)]
for _number, _choice in enumerate(CHOICES):
    for _index in indices(_choice):
        _CHOICES_OF[_index].append(_number)


class Trial(NamedTuple):
    forced: dict[int, int]  # in order, each true candidate and the choice that left only it
    live: int  # the candidates left, the true ones among them
    clash: int | None  # a choice with no candidate left


class Proof(NamedTuple):
    """The part of a trial that its clash rests on."""

    order: tuple[int, ...]  # the true candidates as they were forced, the supposed one first
    clash: int
    true: int
    false: int
    links: tuple[tuple[int, int, bool], ...]

    @property
    def length(self) -> int:
        return (self.true | self.false).bit_count()


class Supposer:
    def __init__(
        self,
        live: int,
        rivals: tuple[int, ...],
        check_cancelled: Callable[[], object],
        widest: int = 9,
    ) -> None:
        """Only a choice that has up to `widest` candidates at the outset may force one."""
        self.live, self._rivals, self._check_cancelled = live, rivals, check_cancelled
        self._forcing = [(live & choice).bit_count() <= widest for choice in CHOICES]
        self._touched: dict[int, list[tuple[int, int]]] = {}

    def _touched_by(self, index: int) -> list[tuple[int, int]]:
        """The choices that lose a candidate when this one is true, with their numbers."""
        if index not in self._touched:
            lost = indices(self._rivals[index] & self.live)
            numbers = {n for other in lost for n in _CHOICES_OF[other]} - {*_CHOICES_OF[index]}
            self._touched[index] = [(number, CHOICES[number]) for number in sorted(numbers)]
        return self._touched[index]

    def follow(self, start: int, live: int, cells_count: bool = True) -> Trial:
        """Breadth first, so that the nearest clash is the one found."""
        self._check_cancelled()
        forced, queue = {start: -1}, [start]
        for index in queue:
            lost = live & self._rivals[index]
            if not lost:
                continue
            live ^= lost
            for number, choice in self._touched_by(index):
                if choice & lost and (cells_count or number >= 81):
                    left = live & choice
                    if not left:
                        return Trial(forced, live, number)
                    if left.bit_count() == 1 and self._forcing[number]:
                        single = left.bit_length() - 1
                        if single not in forced:
                            forced[single] = number
                            queue.append(single)
        return Trial(forced, live, None)

    def emptied(self, index: int, live: int) -> int | None:
        """A choice that had this candidate, and now has none."""
        return next((n for n in _CHOICES_OF[index] if not live & CHOICES[n]), None)

    def proof(self, trial: Trial, clash: int) -> Proof:
        order = list(trial.forced)
        true, false, links = 1 << order[0], 0, []
        pending = [(clash, -1)]
        for choice, single in pending:
            for other in indices(CHOICES[choice] & self.live):
                if other == single:
                    continue
                if single >= 0:
                    links.append((other, single, True))
                if not false >> other & 1:
                    false |= 1 << other
                    cause = next(index for index in order if self._rivals[index] >> other & 1)
                    links.append((cause, other, False))
                    if not true >> cause & 1:
                        true |= 1 << cause
                        pending.append((trial.forced[cause], cause))
        needed = tuple(index for index in order if true >> index & 1)
        return Proof(needed, clash, true, false, tuple(reversed(links)))
