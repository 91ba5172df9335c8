"""The sentences for single links, from which the proofs of all chains are made."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from string import ascii_uppercase

from lafortuna.game.sudoku.grid import UNIT_NAMES
from lafortuna.game.sudoku.logic.cellsets import cells_in, cells_of, digits_of, unit_holding
from lafortuna.game.sudoku.logic.claims import Candidate, Fact, NoneOf, OneOf
from lafortuna.game.sudoku.logic.proof import Link, NamedSet, Sentence, packed, say
from lafortuna.game.sudoku.logic.wording import NUMBERS, cell_list, digit_list, unit_kind

from .either import Either, Node


def is_so(node: Node) -> str:
    return f"{cell_list(cells_of(node), 'or')} is {node[0].digit}"


def is_not(node: Node) -> str:
    return f"{cell_list(cells_of(node))} {'are' if node[1:] else 'is'} not {node[0].digit}"


def under(supposing: tuple[Fact, ...], sentences: Iterable[Sentence]) -> list[Sentence]:
    return [replace(sentence, supposing=supposing) for sentence in sentences]


def suppose(text: str, fact: Fact, outer: tuple[Fact, ...] = ()) -> Sentence:
    return say(text, fact, supposing=(*outer, fact), sets=_outlines(fact.candidates))


def weak_link(on: Node, off: tuple[Candidate, ...], *, restate: bool = True) -> Sentence:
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
        f"{is_so(on)}, so {result}." if restate else f"Then {result}.",
        NoneOf(off),
        units=[] if unit is None else [unit],
        sets=_outlines(off) if off[0].digit == on[0].digit else [],
        links=[Link.between(on, off, strong=False)],
    )
    return sentence if on[1:] else replace(sentence, marks=replace(sentence.marks, true=on))


def strong_link(link: Either, name: str = "") -> Sentence:
    """The sentence before has made `off` false. `name` is that of the link's set, if it has one."""
    digit, places = link.on[0].digit, cell_list(cells_of(link.on), "or")
    sets = _outlines(link.on)
    if link.almost_locked:
        text = f"Set {name} loses its {link.off[0].digit}, so it must hold {digit}, in {places}."
        sets = [NamedSet(name, tuple(cells_in(cells_of(link.almost_locked))))]
    elif link.unit is None:
        text = f"That leaves it only {digit}."
    else:
        text = f"In {UNIT_NAMES[link.unit]}, that leaves only {places} for {digit}."
    return say(
        text,
        OneOf(link.on),
        units=[] if link.unit is None else [link.unit],
        sets=sets,
        links=[Link.between(link.off, link.on, strong=True)],
    )


def _outlines(node: Node) -> list[NamedSet]:
    return [NamedSet("", tuple(cell for cell, _ in node))] if node[1:] else []


class Narrator:
    """Tells chains that may pass through almost locked sets, which it names A, B, C and so on."""

    def __init__(self, links: Iterable[Either]) -> None:
        sets = dict.fromkeys(link.almost_locked for link in links if link.almost_locked)
        self._names = dict(zip(sets, ascii_uppercase, strict=False))

    def introductions(self) -> Iterator[Sentence]:
        for number, (candidates, name) in enumerate(self._names.items()):
            cells, digits = cells_of(candidates), digits_of(candidates)
            outline = [NamedSet(name, tuple(cells_in(cells)))]
            unit = unit_holding(cells)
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

    def walk(self, opening: Sentence, links: Sequence[Either], on: Node = ()) -> list[Sentence]:
        """Follow the links from a supposition: that `on` is true, or else the first node false."""
        sentences = [opening]
        for number, link in enumerate(links):
            strong = strong_link(link, self._names.get(link.almost_locked, ""))
            if not number:
                weak = [weak_link(on, link.off, restate=False)] if on else []
                together = packed(under(opening.supposing, [opening, *weak, strong]))
                if len(together) == 1 or not on:
                    sentences, on = together, link.on
                    continue
            sentences += packed(under(opening.supposing, [weak_link(on, link.off), strong]))
            on = link.on
        return sentences
