"""Whole proofs for chains, loops and forcing chains."""

from collections.abc import Sequence

from lafortuna.game.sudoku.grid import cell_name
from lafortuna.game.sudoku.logic.cellsets import cells_of
from lafortuna.game.sudoku.logic.claims import Candidate, NoneOf, OneOf
from lafortuna.game.sudoku.logic.proof import Link, Sentence, packed, say
from lafortuna.game.sudoku.logic.wording import alike, cannot_be, cell_list, conclusion, seen_from

from .either import Either, Node
from .narrator import Narrator, is_not, is_so, suppose, under, weak_link

Victims = tuple[Candidate, ...]
Case = tuple[Candidate, Sequence[Either]]  # a candidate to suppose, and the chain that follows


def tell_chain(links: Sequence[Either], victims: Victims) -> list[Sentence]:
    """If the first node is false, the last is true. The victims clash with both."""
    narrator, first, last = Narrator(links), links[0].off, links[-1].on
    walk = narrator.walk(suppose(f"Suppose {is_not(first)}.", NoneOf(first)), links)
    if first == last:
        text = f"The supposition has led to its opposite, so it was wrong: {is_so(first)}."
        ending = [say(text, OneOf(first)), *_clashing(first, last, victims)]
    else:
        # A set can lead back to a group that includes the start, which is supposed false.
        others = tuple(candidate for candidate in last if candidate not in first) or last
        text = f"So if {is_not(first)}, then {is_so(others)}."
        recap = say(text, pattern=first + last)
        ending = packed([recap, _one_is_true("That means", first, last)])
        ending += _clashing(first, last, victims)
    return [*narrator.introductions(), *walk, *ending]


def tell_loop(links: Sequence[Either], victims: Sequence[Victims]) -> list[Sentence]:
    """The last node clashes with the first. Each link has the victims of the weak link after it."""
    narrator, first = Narrator(links), links[0].off
    backwards = [link.reversed() for link in reversed(links)]
    other_way = suppose(f"Now suppose {is_so(first)}, and go round the other way.", OneOf(first))
    sentences = [
        *narrator.walk(suppose(f"First suppose {is_not(first)}.", NoneOf(first)), links),
        say(
            "The chain's two ends rule each other out, which closes it into a loop.",
            pattern=first + links[-1].on,
            links=[Link.between(links[-1].on, first, strong=False)],
        ),
        *narrator.walk(other_way, backwards[:-1], on=first),
    ]
    for link, following, gone in zip(links, [*links[1:], links[0]], victims, strict=True):
        if gone:
            sentences.append(_one_is_true("Both times,", link.on, following.off))
            sentences += _clashing(link.on, following.off, gone)
    return sentences


def tell_cases(opening: Sentence, cases: Sequence[Case], victims: Victims) -> list[Sentence]:
    """The opening shows that one of the cases holds. Each leads to a clash with the victims."""
    narrator = Narrator(link for _, links in cases for link in links)
    cases = sorted(cases, key=lambda case: not case[1])  # those with no chain go last
    ends = [links[-1].on if links else (start,) for start, links in cases]
    holders = tuple(sorted({candidate for end in ends for candidate in end}))
    one_digit = len({digit for _, digit in holders + victims}) == 1 and len(holders) <= 6
    sentences = [opening, *narrator.introductions()]
    for number, ((start, links), end) in enumerate(zip(cases, ends, strict=True)):
        order = "First" if not number else "Lastly," if 1 < number == len(cases) - 1 else "Now"
        text = f"{order} suppose {is_so((start,))}{' itself' * (one_digit and not links)}."
        supposition = suppose(text, OneOf((start,)))
        walk = narrator.walk(supposition, links, on=(start,))
        if not one_digit:
            clashes = [weak_link(end, part, restate=bool(links)) for part in _parts(end, victims)]
            walk += under(supposition.supposing, clashes)
        sentences += walk if links else packed(walk)
    lead = "Either way," if len(cases) == 2 else "In every case,"
    if one_digit:
        sentences.append(say(f"{lead} {is_so(holders)}.", OneOf(holders)))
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
        text = f"{lead} {is_so(first)} or {last[0].digit}."
    else:
        text = f"{lead} either {is_so(first)}, or else {is_so(last)}."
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
