"""Suppose a candidate, and follow the singles that come of it. Nothing here makes words."""

from dataclasses import dataclass, field

from lafortuna.game.sudoku.puzzle import CancelCheck

from .bits import CHOICES, indices

_CHOICES_OF: list[list[int]] = [[] for _ in range(729)]
for _number, _choice in enumerate(CHOICES):
    for _index in indices(_choice):
        _CHOICES_OF[_index].append(_number)


@dataclass
class Trial:
    """What follows from one supposition."""

    start: int  # the candidate that is supposed
    before: int  # the candidates that were live then
    live: int  # those that are left, the true ones among them
    forced: dict[int, int]  # in order, each true candidate and the choice that left only it
    refuted: dict[int, "Trial"] = field(default_factory=dict)  # by a trial within this one
    clash: int | None = None  # a choice with no candidate left


class Supposer:
    def __init__(self, live: int, rivals: tuple[int, ...], check_cancelled: CancelCheck) -> None:
        self.live, self._rivals, self._check_cancelled = live, rivals, check_cancelled
        self._touched: dict[int, list[tuple[int, int]]] = {}

    def follow(self, start: int, live: int) -> Trial:
        self._check_cancelled()
        trial = Trial(start, live, live, {start: -1})
        self._spread(trial, [start])
        return trial

    def refute(self, outer: Trial, inner: Trial) -> None:
        """Remove the candidate that the inner trial has shown false, and follow the singles."""
        outer.refuted[inner.start] = inner
        outer.live ^= 1 << inner.start
        queue = []
        for number in _CHOICES_OF[inner.start]:
            if not (left := outer.live & CHOICES[number]):
                outer.clash = number
                return
            if left.bit_count() == 1 and (single := left.bit_length() - 1) not in outer.forced:
                outer.forced[single] = number
                queue.append(single)
        self._spread(outer, queue)

    def _spread(self, trial: Trial, queue: list[int]) -> None:
        """Breadth first, so that the nearest clash is the one found."""
        live, forced = trial.live, trial.forced
        for index in queue:
            lost = live & self._rivals[index]
            if not lost:
                continue
            live ^= lost
            for number, choice in self._touched_by(index):
                if choice & lost:
                    left = live & choice
                    if not left:
                        trial.live, trial.clash = live, number
                        return
                    if left.bit_count() == 1 and (single := left.bit_length() - 1) not in forced:
                        forced[single] = number
                        queue.append(single)
        trial.live = live

    def _touched_by(self, index: int) -> list[tuple[int, int]]:
        """The choices that lose a candidate when this one is true, with their numbers."""
        if index not in self._touched:
            lost = indices(self._rivals[index] & self.live)
            numbers = {n for other in lost for n in _CHOICES_OF[other]} - {*_CHOICES_OF[index]}
            self._touched[index] = [(number, CHOICES[number]) for number in sorted(numbers)]
        return self._touched[index]

    def cause(self, trial: Trial, false: int) -> int:
        """The true candidate that removed this one."""
        return next(index for index in trial.forced if self._rivals[index] >> false & 1)

    def support(self, trial: Trial) -> tuple[int, int]:
        """What the clash rests on: how many candidates, and which were false before the trial."""
        assert trial.clash is not None
        true, false, inner_size = 1 << trial.start, 0, 0
        pending = CHOICES[trial.clash] & self.live
        while pending := pending & ~false:
            index = pending.bit_length() - 1
            false |= 1 << index
            if index in trial.refuted:
                size, inherited = self.support(trial.refuted[index])
                inner_size, pending = inner_size + size, pending | inherited
            elif trial.before >> index & 1 and not true >> (cause := self.cause(trial, index)) & 1:
                true |= 1 << cause
                pending |= CHOICES[trial.forced[cause]] & self.live ^ 1 << cause
        return inner_size + (true | false).bit_count(), false & ~trial.before
