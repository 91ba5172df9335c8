"""A trial in words. Of all that followed from the supposition, it keeps only what is needed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import and_

from lafortuna.game.sudoku.cages import Cage
from lafortuna.game.sudoku.grid import (
    ALL_DIGITS,
    UNIT_NAMES,
    UNITS,
    cell_name,
    digits_in,
    mask_of,
)
from lafortuna.game.sudoku.logic.cellsets import cells_in
from lafortuna.game.sudoku.logic.claims import Candidate, Impossible, NoneOf, is_false, is_true
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.proof import Link, Marks, Proof, Sentence, say
from lafortuna.game.sudoku.logic.wording import aside, cage_words, digit_list, listed

from .narrowing import cage_name, candidates_of, first_fitting, in_pages, marked, names
from .regions import RegionSum
from .rule_of_45 import region_name, region_total
from .supposing import Needed, Placed, Reason, Removal, Supposing
from .totals import fit_total


def prove_trial(position: Position, supposing: Supposing, broken: Reason) -> Proof:
    tried = supposing.tried
    name, supposed = cell_name(tried.cell), is_true(*tried)
    opening = f"No technique helps here, so try a digit.\nSuppose {name} is {tried.digit}."
    sentences = [say(opening, supposed, supposing=(supposed,))]
    masks = list(position.masks)
    masks[tried.cell] = mask_of(tried.digit)
    story = _Story(position, masks)
    for removal in _needed(position, supposing, broken):
        sentences += story.tell(removal)
    sentences += story.contradiction(broken)
    sentences[1:] = [replace(sentence, supposing=(supposed,)) for sentence in sentences[1:]]
    ending, claims = f"So {name} cannot be {tried.digit}.", [is_false(*tried)]
    if len(left := digits_in(position.candidates[tried.cell] ^ mask_of(tried.digit))) == 1:
        sentences.append(
            say(f"{ending}\nThat leaves only {left[0]}.", *claims, is_true(tried.cell, left[0]))
        )
    else:
        sentences.append(say(ending, *claims))
    where = f"No technique helps here. Try one of the candidates of {name}."
    return Proof(where, frozenset({tried.cell}), tuple(sentences))


def _needed(position: Position, supposing: Supposing, broken: Reason) -> list[Removal]:
    """Works back from the contradiction, keeping each removal that a later one rests on."""
    masks = list(supposing.masks)
    if isinstance(broken, Placed):
        wanted = dict.fromkeys([masks.index(0)], ALL_DIGITS)
    else:
        wanted = _premises(position, broken, masks, None)
    kept = []
    for reason, gone in reversed(supposing.removals()):
        for cell, mask in gone.items():
            masks[cell] |= mask
        useful = {c: mask & wanted[c] for c, mask in gone.items() if mask & wanted.get(c, 0)}
        if reason and useful:
            kept.append(Removal(reason, gone if isinstance(reason, Needed) else useful))
            for cell, mask in _premises(position, reason, masks, useful).items():
                wanted[cell] = wanted.get(cell, 0) | mask & ~masks[cell]
    return kept[::-1]


def _premises(
    position: Position, reason: Reason, masks: list[int], gone: dict[int, int] | None
) -> dict[int, int]:
    """The missing candidates that a removal rests on. If `gone` is None, a contradiction does."""
    if isinstance(reason, Placed):
        return {reason.cell: ALL_DIGITS}
    if isinstance(reason, Needed):
        return dict.fromkeys(UNITS[reason.unit], mask_of(reason.digit))
    cells = _cells(reason)
    wider, lost = [masks[cell] for cell in cells], [(gone or {}).get(cell, 0) for cell in cells]

    def still_follows() -> bool:
        left = _fitted(reason, tuple(wider))
        return not all(left) if gone is None else not any(map(and_, left, lost))

    for index, cell in enumerate(cells):
        for bit in map(mask_of, digits_in(position.masks[cell] & ~wider[index])):
            wider[index] |= bit
            if not still_follows():
                wider[index] ^= bit
    return {cell: position.masks[cell] & ~mask for cell, mask in zip(cells, wider, strict=True)}


def _cells(reason: Cage | RegionSum) -> Sequence[int]:
    return reason.cells if isinstance(reason, Cage) else cells_in(reason.cells)


def _fitted(reason: Cage | RegionSum, masks: tuple[int, ...]) -> tuple[int, ...]:
    return fit_total(masks, reason.total)[0] if isinstance(reason, Cage) else reason.fit(masks)


class _Story:
    """Tells the removals in order, keeping track of what the reader knows."""

    def __init__(self, position: Position, masks: list[int]) -> None:
        self._position, self._masks = position, masks
        self._told: set[RegionSum] = set()

    def tell(self, removal: Removal) -> Iterator[Sentence]:
        reason, gone = removal
        for cell, mask in gone.items():
            self._masks[cell] &= ~mask
        match reason:
            case Placed(cell):
                yield from in_pages(list(gone), partial(self._peers_sentence, cell))
            case Needed(unit, digit):
                (cell,) = gone
                self._masks[cell] = mask_of(digit)
                text = f"In {UNIT_NAMES[unit]}, {digit} can only go in {cell_name(cell)} now."
                yield say(text, is_true(cell, digit), units=[unit], cells=self._open(UNITS[unit]))
            case Cage() | RegionSum():
                yield from self._introduction(reason)
                yield from in_pages(list(gone), partial(self._sum_sentence, reason, gone))

    def contradiction(self, broken: Reason) -> Iterator[Sentence]:
        match broken:
            case Placed():
                cell = self._masks.index(0)
                yield say(f"Now {cell_name(cell)} has no digit left.", Impossible(), cells=[cell])
            case Needed(unit, digit):
                text = f"Now {UNIT_NAMES[unit]} has no place for {digit}."
                yield say(text, Impossible(), units=[unit], cells=self._open(UNITS[unit]))
            case Cage():
                text = f"Now {cage_words(broken)} cannot be filled."
                yield marked(say(text, Impossible()), self._marks(broken))
            case RegionSum():
                yield from self._introduction(broken)
                text = f"Now {names(_cells(broken))} cannot keep to the rule of 45."
                yield marked(say(text, Impossible()), self._marks(broken))

    def _open(self, cells: Sequence[int]) -> tuple[int, ...]:
        return tuple(cell for cell in cells if not self._position.cells[cell])

    def _marks(self, reason: Cage | RegionSum) -> Marks:
        if isinstance(reason, Cage):
            return Marks(cages=(reason,), cells=self._open(reason.cells))
        return Marks(units=reason.units, cells=tuple(_cells(reason)))

    def _singles(self, cells: Sequence[int]) -> list[Candidate]:
        masks = self._masks
        return [Candidate(c, masks[c].bit_length()) for c in cells if masks[c].bit_count() == 1]

    def _peers_sentence(self, cell: int, peers: Sequence[int]) -> Sentence:
        source, singles = Candidate(cell, self._masks[cell].bit_length()), self._singles(peers)
        victims = candidates_of(peers, self._masks[cell])
        text = f"{cell_name(cell)} is {source.digit}, so {names(peers)} cannot be {source.digit}."
        if singles:
            text += f"\nSo {listed(f'{cell_name(c)} is {digit}' for c, digit in singles)}."
        results = (is_true(*single) for single in singles)
        links = [Link(source, victim, strong=False) for victim in victims]
        return say(text, is_true(*source), NoneOf(victims), *results, links=links)

    def _introduction(self, reason: Cage | RegionSum) -> Iterator[Sentence]:
        if isinstance(reason, Cage) or reason in self._told:
            return
        self._told.add(reason)
        total = region_total(reason.innies, reason.outies, reason.total)
        if total.minus:
            inside = reason.innies >> total.cells[0] & 1
            one, other = ("innies", "outies") if inside else ("outies", "innies")
            more, less = f"the {one}{aside(total.cells)}", f"the {other}{aside(total.minus)}"
            result = (
                f"{more} exceed {less} by {total.total}" if total.total else f"{more} equal {less}"
            )
        else:
            cells, verb = ("cells", "make") if total.cells[1:] else ("cell", "is")
            result = f"the marked {cells}{aside(total.cells)} {verb} {total.total}"
        text = first_fitting(
            f"By the rule of 45 on {region_name(reason.units)}, {result}.",
            f"By the rule of 45, {result}.",
        )
        cages = reason.counted(self._position.puzzle.cages)
        yield say(text, total, units=reason.units, cages=cages, cells=_cells(reason))

    def _sum_sentence(
        self, reason: Cage | RegionSum, gone: dict[int, int], cells: Sequence[int]
    ) -> Sentence:
        alike: dict[str, list[int]] = {}
        for cell in cells:
            left, lost = self._masks[cell], gone[cell]
            verb, mask = "cannot be", lost
            if left.bit_count() <= lost.bit_count():
                verb, mask = "must be", left
            alike.setdefault(f"{verb} {digit_list(mask, 'or')}", []).append(cell)
        results = [f"{names(group)} {words}" for words, group in alike.items()]
        start = f"To fill {cage_name(reason)}" if isinstance(reason, Cage) else "By the rule of 45"
        false = NoneOf(tuple(c for cell in cells for c in candidates_of([cell], gone[cell])))
        singles = (is_true(*single) for single in self._singles(cells))
        sentence = say(f"{start}, {', and '.join(results)}.", false, *singles)
        return marked(sentence, self._marks(reason))
