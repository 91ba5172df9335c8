"""The words of a chain: a sentence for each link, and the proofs that are made of those."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import NamedTuple

from lafortuna.game.sudoku.grid import ALL_DIGITS, UNIT_NAMES, UNITS, cell_name
from lafortuna.game.sudoku.logic.cellsets import (
    IN_UNIT,
    UNITS_OF,
    box_of,
    cells_in,
    cells_of,
    digits_of,
    marks_among,
    unit_holding,
)
from lafortuna.game.sudoku.logic.claims import Candidate, Fact, Impossible, NoneOf, OneOf
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.proof import Link, NamedSet, Proof, Sentence, packed, say
from lafortuna.game.sudoku.logic.wording import (
    NUMBERS,
    alike,
    cannot_be,
    cell_list,
    conclusion,
    digit_list,
    seen_from,
    unit_kind,
)
from lafortuna.native.grader import LARGEST_SET, Trial, refutation, sets_in

from .bits import CANDIDATES, CHOICES, candidates_in, indices, live_in, rivals_for, unit_of

Node = tuple[Candidate, ...]  # one digit in one or more cells; it is true when one of them is
Victims = tuple[Candidate, ...]


class StrongLink(NamedTuple):
    """If `off` is false, `on` is true. Without a unit or a set, they are all that a cell has."""

    off: Node
    on: Node
    unit: int | None = None  # it has no other place for their digit
    almost_locked: tuple[Candidate, ...] = ()  # the candidates of a set that has both nodes

    def reversed(self) -> "StrongLink":
        return self._replace(off=self.on, on=self.off)


Case = tuple[Candidate, Sequence[StrongLink]]  # a candidate to suppose, and the chain that follows
_SetNames = dict[tuple[Candidate, ...], str]


def explained(position: Position, nodes: Sequence[int]) -> list[StrongLink]:
    """The strong links between the first and second nodes, the third and fourth, and so on."""
    pairs = zip(nodes[::2], nodes[1::2], strict=True)
    return [_explained(position, off, on) for off, on in pairs]


def _explained(position: Position, off: int, on: int) -> StrongLink:
    link = StrongLink(candidates_in(off), candidates_in(on))
    both = link.off + link.on
    cells, (cell, digit) = cells_of(both), both[0]
    if digit == link.on[0].digit:
        places = position.places[digit]
        return link._replace(unit=next(u for u in UNITS_OF[cell] if places & IN_UNIT[u] == cells))
    if cells.bit_count() == 1 and position.candidates[cell].bit_count() == 2:
        return link
    return link._replace(almost_locked=marks_among(position, ALL_DIGITS, _set_with(position, link)))


def _set_with(position: Position, link: StrongLink) -> int:
    """The smallest almost locked set whose places for the link's two digits are its two nodes."""
    nodes = [(position.places[node[0].digit], cells_of(node)) for node in (link.off, link.on)]
    fitting = (
        cells
        for unit in UNITS_OF[link.off[0].cell]
        for cells, _ in sets_in(position.packed, unit, LARGEST_SET)
        if all(places & cells == node for places, node in nodes)
    )
    return min(fitting, key=int.bit_count)


def _is_so(node: Node) -> str:
    return f"{cell_list(cells_of(node), 'or')} is {node[0].digit}"


def _is_not(node: Node) -> str:
    return f"{cell_list(cells_of(node))} {'are' if node[1:] else 'is'} not {node[0].digit}"


def suppose(lead: str, fact: Fact, tail: str = "", outer: tuple[Fact, ...] = ()) -> Sentence:
    """The fact in words, between `lead` and `tail`. It may lie within `outer` suppositions."""
    words = (_is_so if isinstance(fact, OneOf) else _is_not)(fact.candidates)
    sets = _outlines(fact.candidates)
    return say(f"{lead} {words}{tail}.", fact, supposing=(*outer, fact), sets=sets)


def _under(supposing: tuple[Fact, ...], sentences: Iterable[Sentence]) -> list[Sentence]:
    return [replace(sentence, supposing=supposing) for sentence in sentences]


def _weak_link(on: Node, off: tuple[Candidate, ...], *, restate: bool = True) -> Sentence:
    """`on` is true, so these are false: other digits of its cell, or its digit where it sees.

    Unless asked to restate it, this takes the sentence before to have said that `on` is true.
    """
    cells, verb = cells_of(off), "are" if off[1:] else "is"
    unit = unit_holding(cells_of(on) | cells)
    if off[0].digit != on[0].digit:
        result, unit = f"it is not {digit_list(digits_of(off), 'or')}", None
    else:
        if unit is not None:
            relation = f"in the same {unit_kind(unit)}"
        elif on[1:]:
            relation = "seeing each of those"
        else:
            relation = "seeing it"
        result = f"{cell_list(cells)}, {relation}, {verb} not"
        result += "" if restate else f" {on[0].digit}"
    sentence = say(
        f"{_is_so(on)}, so {result}." if restate else f"Then {result}.",
        NoneOf(off),
        units=_units(unit),
        sets=_outlines(off) if off[0].digit == on[0].digit else [],
        links=[Link.between(on, off, strong=False)],
    )
    return sentence if on[1:] else replace(sentence, marks=replace(sentence.marks, true=on))


def _strong_link(link: StrongLink, name: str = "") -> Sentence:
    """The sentence before has made `off` false. `name` is that of the link's set, if it has one."""
    digit, places = link.on[0].digit, cell_list(cells_of(link.on), "or")
    sets = _outlines(link.on)
    if link.almost_locked:
        text = f"Set {name} loses its {link.off[0].digit}, so it must hold {digit}, in {places}."
        sets = _outlines(link.almost_locked, name)
    elif link.unit is None:
        text = f"That leaves it only {digit}."
    else:
        text = f"In {UNIT_NAMES[link.unit]}, that leaves only {places} for {digit}."
    arrow = Link.between(link.off, link.on, strong=True)
    return say(text, OneOf(link.on), units=_units(link.unit), sets=sets, links=[arrow])


def _units(unit: int | None) -> list[int]:
    return [] if unit is None else [unit]


def _outlines(candidates: Sequence[Candidate], name: str = "") -> list[NamedSet]:
    """A line round a group or a named set. A lone candidate has none."""
    return [NamedSet(name, tuple(cells_in(cells_of(candidates))))] if candidates[1:] else []


def _set_names(links: Iterable[StrongLink]) -> _SetNames:
    """The almost locked sets that these links pass through are A, B, C and so on."""
    sets = dict.fromkeys(link.almost_locked for link in links if link.almost_locked)
    return dict(zip(sets, ascii_uppercase, strict=False))


def _introductions(names: _SetNames) -> Iterator[Sentence]:
    for number, (candidates, name) in enumerate(names.items()):
        cells, digits = cells_of(candidates), digits_of(candidates)
        unit, outline = unit_holding(cells), _outlines(candidates, name)
        assert unit is not None
        texts = [
            f"Set {name} is {cell_list(cells)}, in {UNIT_NAMES[unit]}.",
            f"Its {NUMBERS[cells.bit_count()]} cells have {NUMBERS[digits.bit_count()]} "
            f"digits between them: {digit_list(digits)}.",
        ]
        if not number:
            texts.append(
                "The cells must differ. So if the set loses one digit, it needs all the others."
            )
        yield from packed(
            say(text, units=[unit], sets=outline, pattern=candidates) for text in texts
        )


def follow(
    opening: Sentence, links: Sequence[StrongLink], on: Node = (), names: _SetNames | None = None
) -> list[Sentence]:
    """Follow the links from a supposition: that `on` is true, or else the first node false."""
    sentences = [opening]
    for number, link in enumerate(links):
        strong = _strong_link(link, names.get(link.almost_locked, "") if names else "")
        if not number:
            weak = [_weak_link(on, link.off, restate=False)] if on else []
            together = packed(_under(opening.supposing, [opening, *weak, strong]))
            if len(together) == 1 or not on:
                sentences, on = together, link.on
                continue
        sentences += packed(_under(opening.supposing, [_weak_link(on, link.off), strong]))
        on = link.on
    return sentences


def tell_chain(links: Sequence[StrongLink], victims: Victims) -> list[Sentence]:
    """If the first node is false, the last is true. The victims clash with both."""
    names, first, last = _set_names(links), links[0].off, links[-1].on
    walk = follow(suppose("Suppose", NoneOf(first)), links, names=names)
    if first == last:
        text = f"The supposition has led to its opposite, so it was wrong: {_is_so(first)}."
        ending = [say(text, OneOf(first))]
    else:
        # A set can lead back to a group that includes the start, which is supposed false.
        others = tuple(candidate for candidate in last if candidate not in first) or last
        text = f"So if {_is_not(first)}, then {_is_so(others)}."
        recap = say(text, pattern=first + last)
        ending = packed([recap, _one_is_true("That means", first, last)])
    return [*_introductions(names), *walk, *ending, *_clashing(first, last, victims)]


def tell_loop(links: Sequence[StrongLink], victims: Sequence[Victims]) -> list[Sentence]:
    """The last node clashes with the first. Each link has the victims of the weak link after it."""
    first = links[0].off
    backwards = [link.reversed() for link in reversed(links)]
    other_way = suppose("Now suppose", OneOf(first), ", and go round the other way")
    sentences = [
        *follow(suppose("First suppose", NoneOf(first)), links),
        say(
            "The chain's two ends rule each other out, which closes it into a loop.",
            pattern=first + links[-1].on,
            links=[Link.between(links[-1].on, first, strong=False)],
        ),
        *follow(other_way, backwards[:-1], on=first),
    ]
    for link, following, gone in zip(links, [*links[1:], links[0]], victims, strict=True):
        if gone:
            sentences.append(_one_is_true("Both times,", link.on, following.off))
            sentences += _clashing(link.on, following.off, gone)
    return sentences


def tell_cases(opening: Sentence, cases: Sequence[Case], victims: Victims) -> list[Sentence]:
    """The opening shows that one of the cases holds. Each leads to a clash with the victims."""
    names = _set_names(link for _, links in cases for link in links)
    cases = sorted(cases, key=lambda case: not case[1])  # those with no chain go last
    ends = [links[-1].on if links else (start,) for start, links in cases]
    holders = tuple(sorted({candidate for end in ends for candidate in end}))
    one_digit = len({digit for _, digit in holders + victims}) == 1 and len(holders) <= 6
    sentences = [opening, *_introductions(names)]
    for number, ((start, links), end) in enumerate(zip(cases, ends, strict=True)):
        order = "First" if not number else "Lastly," if 1 < number == len(cases) - 1 else "Now"
        itself = " itself" * (one_digit and not links)
        supposition = suppose(f"{order} suppose", OneOf((start,)), itself)
        walk = follow(supposition, links, (start,), names)
        if not one_digit:
            clashes = [_weak_link(end, part, restate=bool(links)) for part in _parts(end, victims)]
            walk += _under(supposition.supposing, clashes)
        sentences += walk if links else packed(walk)
    lead = "Either way," if len(cases) == 2 else "In every case,"
    if one_digit:
        sentences.append(say(f"{lead} {_is_so(holders)}.", OneOf(holders)))
        return sentences + seen_from(holders, victims)
    results = (say(f"{lead} {cannot_be(group)}.", NoneOf(group)) for group in alike(victims))
    return sentences + packed(results)


def _parts(end: Node, victims: Victims) -> list[Victims]:
    """The victims that have the node's digit, and those that share its cell."""
    same_digit = tuple(victim for victim in victims if victim.digit == end[0].digit)
    same_cell = tuple(victim for victim in victims if victim.digit != end[0].digit)
    return [*alike(same_digit), *alike(same_cell)]


def _one_is_true(lead: str, first: Node, last: Node) -> Sentence:
    both = tuple(dict.fromkeys(first + last))
    if first[0].digit == last[0].digit:
        text = f"{lead} at least one of {cell_list(cells_of(both))} is {first[0].digit}."
    elif cells_of(both).bit_count() == 1:
        text = f"{lead} {_is_so(first)} or {last[0].digit}."
    else:
        text = f"{lead} either {_is_so(first)}, or else {_is_so(last)}."
    return say(text, OneOf(both))


def _clashing(first: Node, last: Node, victims: Victims) -> list[Sentence]:
    """Remove the candidates that would make both of these nodes false."""
    both = tuple(sorted({*first, *last}))
    if cells_of(both).bit_count() == 1:
        inside = tuple(victim for victim in victims if victim.cell == both[0].cell)
        reason = say("That leaves no room for another digit.", pattern=both)
        outside = seen_from(both, set(victims) - set(inside))
        return outside + (conclusion(reason, inside) if inside else [])
    if first[0].digit == last[0].digit:
        return seen_from(both, victims)
    sentences = []
    for victim in victims:
        # The victim shares its cell with one of the nodes, and its digit with the other.
        own, seen = (last, first) if victim.digit == first[0].digit else (first, last)
        name, digit = cell_name(victim.cell), victim.digit
        text = (
            f"If {name} were {digit}, it would not be {own[0].digit}, "
            f"and {cell_list(cells_of(seen))}, which it sees, could not be {digit}."
        )
        sentences.append(say(text, pattern=both, contrast=[victim]))
        sentences += conclusion(say("That would leave neither choice.", pattern=both), [victim])
    return sentences


def prove_trial(position: Position, start: int) -> Proof:
    """The proof of a contradiction: every single on the way from the supposition to the clash."""
    outer, *inner = refutation(position.packed, start)
    live, rivals = live_in(position), rivals_for(position.puzzle.peers)
    steps = _TrialSteps(live, rivals, outer, inner, ())
    box = box_of(CANDIDATES[start].cell)
    where = f"Suppose a candidate in {UNIT_NAMES[box]}, and see if it leads to a clash."
    return Proof(where, frozenset(UNITS[box]), tuple(steps.tell()))


class _TrialSteps:
    """Works back from the clash, and tells each fact after the facts that it rests on."""

    def __init__(
        self,
        live: int,
        rivals: tuple[int, ...],
        trial: Trial,
        inner: Sequence[Trial],
        outer: tuple[Fact, ...],
    ) -> None:
        self._live, self._rivals, self._trial, self._outer = live, rivals, trial, outer
        self._refuted = {each.start: each for each in inner}
        self._start = (CANDIDATES[trial.start],)
        self._supposing = *outer, OneOf(self._start)
        self._true, self._false = 1 << trial.start, trial.inherited  # what has been told

    def _cause(self, false: int) -> int:
        """The true candidate that removed this one."""
        return next(index for index in self._trial.forced if self._rivals[index] >> false & 1)

    def tell(self) -> Iterator[Sentence]:
        opening = "Within that, suppose" if self._outer else "Suppose"
        yield suppose(opening, OneOf(self._start), outer=self._outer)
        yield from self._tell_choice(self._trial.clash, None)
        which = "The inner" if self._outer else "The"
        text = f"{which} supposition has led to a clash, so {_is_not(self._start)}."
        yield say(text, NoneOf(self._start), supposing=self._outer)

    def _tell_choice(self, choice: int, single: int | None) -> Iterator[Sentence]:
        """Rule out all of its candidates, or all but the single."""
        others = CHOICES[choice] & self._live & ~(0 if single is None else 1 << single)
        yield from self._tell_causes(others)
        fresh = others & ~self._false
        page = [*self._weak_links(fresh), self._result(choice, others, single, fresh == others)]
        yield from packed(_under(self._supposing, page))

    def _tell_causes(self, false: int) -> Iterator[Sentence]:
        """Tell the true candidates, and the inner trials, that make these false."""
        for index in indices(false):
            if self._false >> index & 1:
                continue
            if inner := self._refuted.get(index):
                yield from self._tell_causes(inner.inherited)
                yield from packed(_under(self._supposing, self._weak_links(inner.inherited)))
                yield from _TrialSteps(self._live, self._rivals, inner, (), self._supposing).tell()
                self._false |= 1 << index
            elif not self._true >> (cause := self._cause(index)) & 1:
                yield from self._tell_choice(self._trial.forced[cause], cause)
                self._true |= 1 << cause

    def _weak_links(self, false: int) -> list[Sentence]:
        """Candidates with one cause go together if they are its cell's, or its digit in a unit."""
        groups: list[tuple[int, int]] = []
        for index in sorted(indices(false & ~self._false)):
            cause, bit = self._cause(index), 1 << index
            for number, (other, group) in enumerate(groups):
                if other == cause and _in_one_choice(group | bit | 1 << cause):
                    groups[number] = cause, group | bit
                    break
            else:
                groups.append((cause, bit))
        self._false |= false
        return [_weak_link((CANDIDATES[cause],), candidates_in(group)) for cause, group in groups]

    def _result(self, choice: int, others: int, single: int | None, just_told: bool) -> Sentence:
        off, unit = candidates_in(others), unit_of(choice)
        if single is not None and just_told:
            return _strong_link(StrongLink(off, (CANDIDATES[single],), unit))
        name, digit = cell_name(off[0].cell), off[0].digit
        if unit is None:
            known = f"Now {name} is not {digit_list(digits_of(off), 'or')}"
            left = f"{name} has no digit left"
        else:
            known = f"Now {_is_not(off)}"
            left = f"{UNIT_NAMES[unit]} has no place for {digit}"
        if single is None:
            return say(f"{known}, so {left}.", NoneOf(off), Impossible(), units=_units(unit))
        on = (CANDIDATES[single],)
        place = "" if unit is None else f", the last place in {UNIT_NAMES[unit]}"
        link = Link.between(off, on, strong=True)
        text = f"{known}, so {_is_so(on)}{place}."
        return say(text, NoneOf(off), OneOf(on), units=_units(unit), links=[link])


def _in_one_choice(candidates: int) -> bool:
    return any(candidates & choice == candidates for choice in CHOICES)
