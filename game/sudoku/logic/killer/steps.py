"""Killer's steps within a cage or a unit: what `cage_rules` finds, put into words."""

from collections.abc import Iterable

from lafortuna.game.sudoku.cages import UNSTATED, Cage, combinations_for
from lafortuna.game.sudoku.grid import UNIT_NAMES, UNITS, cell_name, digits_in, mask_of
from lafortuna.game.sudoku.logic.cellsets import marks_among, set_of
from lafortuna.game.sudoku.logic.deduction import LONGEST_WHY, Candidate, Finding, summary
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.logic.wording import cage_words, cell_list, digit_list, listed

from . import rules
from .rules import Narrowing
from .totals import each_set, in_every


def last_in_cage(position: Position) -> Finding | None:
    for cage in position.puzzle.cages:
        empty = [cell for cell in cage.cells if not position.cells[cell]]
        if len(empty) != 1 or cage.total == UNSTATED:
            continue
        held = [position.cells[cell] for cell in cage.cells if position.cells[cell]]
        digit = cage.total - sum(held)
        sum_shown = " - ".join(map(str, [cage.total, *held])) + f" = {digit}" if held else digit
        return summary(
            f"Look at {cage_words(cage)}: it is nearly full.",
            f"{cell_name(empty[0])} is the only empty cell in {cage_words(cage)}, "
            f"so it is {sum_shown}.",
            frozenset(cage.cells),
            placements=(Candidate(empty[0], digit),),
            cells=frozenset(cage.cells) - {empty[0]},
        )
    return None


def cage_squeeze(position: Position) -> Finding | None:
    """The cage that is left with the least choice: it is the easiest to see, and the most use."""
    found = rules.squeezes(position.puzzle.cages, position.masks)
    if not (best := min(found, key=lambda each: _choice(each[0]), default=None)):
        return None
    narrowing, cage = best
    return narrowing_step(
        position,
        narrowing,
        f"Which digits can fill {cage_words(cage)}?",
        f"{_ways(position, cage)}.",
        cage.cells,
    )


def cage_single(position: Position) -> Finding | None:
    for cage in position.puzzle.cages:
        for digit in digits_in(in_every(rules.sets_for(cage, position.masks))):
            if (places := position.places[digit] & set_of(cage.cells)).bit_count() == 1:
                return summary(
                    f"One digit has just one place left in {cage_words(cage)}.",
                    f"{_ways(position, cage)}. So it must hold {digit}, "
                    f"and only {cell_list(places)} can.",
                    frozenset(cage.cells),
                    placements=(Candidate(places.bit_length() - 1, digit),),
                    cells=frozenset(cage.cells),
                )
    return None


def cage_pointing(position: Position) -> Finding | None:
    for narrowing, cage, needed in rules.pointings(position.puzzle.cages, position.masks):
        which = "it" if needed.bit_count() == 1 else "one"
        return narrowing_step(
            position,
            narrowing,
            f"Which digits must {cage_words(cage)} hold?",
            f"{_ways(position, cage)}. It must hold {digit_list(needed)}, and no cell that sees "
            f"all the places for {which} can have it.",
            cage.cells,
            pattern=marks_among(position, needed, set_of(cage.cells)),
        )
    return None


def cage_claiming(position: Position) -> Finding | None:
    for narrowing, cage, unit, needed in rules.claimings(position.puzzle.cages, position.masks):
        name, digits = UNIT_NAMES[unit], digit_list(needed)
        return narrowing_step(
            position,
            narrowing,
            f"In {name}, one digit's places all lie in one cage.",
            f"In {name}, {digits} can only go in {cage_words(cage)}. The cage must be filled "
            f"with {digits} there.",
            UNITS[unit],
            cells=cage.cells,
            pattern=marks_among(position, needed, set_of(cage.cells) & set_of(UNITS[unit])),
        )
    return None


def unit_squeeze(position: Position) -> Finding | None:
    for narrowing, unit, cages in rules.unit_squeezes(position.puzzle.cages, position.masks):
        name, totals = UNIT_NAMES[unit], [cage.total for cage in cages]
        rest = 45 - sum(totals)
        others = f", and its other cells make 45 - {sum(totals)} = {rest}" if rest else ""
        return narrowing_step(
            position,
            narrowing,
            f"How can the cages in {name} share out its digits?",
            f"{name.capitalize()} holds {'cages' if totals[1:] else 'a cage'} of {listed(totals)}"
            f"{others}. Keep only the ways to make those sums that use no digit twice.",
            UNITS[unit],
            cells=[cell for cage in cages for cell in cage.cells],
        )
    return None


def narrowing_step(
    position: Position,
    narrowing: Narrowing,
    where: str,
    reason: str,
    region: Iterable[int],
    *,
    cells: Iterable[int] = (),
    pattern: tuple[Candidate, ...] = (),
) -> Finding:
    """Does all that the reason allows, and says as much of that as there is room for."""
    placements, eliminations, placed, cut = [], [], [], []
    for cell, left in sorted(zip(*narrowing, strict=True)):
        if not (gone := position.candidates[cell] & ~left):
            continue
        if left.bit_count() == 1:
            placements.append(Candidate(cell, left.bit_length()))
            placed.append(f"{cell_name(cell)} is {left.bit_length()}")
        else:
            eliminations += [Candidate(cell, digit) for digit in digits_in(gone)]
            cut.append((cell, gone, left))
    alike: dict[str, int] = {}
    for cell, gone, left in cut:
        fewer = gone.bit_count() < left.bit_count()
        words = (
            f"cannot be {digit_list(gone, 'or')}" if fewer else f"must be {digit_list(left, 'or')}"
        )
        alike[words] = alike.get(words, 0) | 1 << cell
    results = placed + [f"{cell_list(group)} {words}" for words, group in alike.items()]
    endings = [f" So {'; '.join(results)}."]
    if placed and cut:
        endings.append(f" So {listed(placed)}, and the marked candidates go.")
    endings += [" So the marked candidates go." if cut else " That settles the marked cells.", ""]
    region = frozenset(region)
    return summary(
        where,
        next(reason + ending for ending in endings if len(reason + ending) <= LONGEST_WHY),
        region,
        tuple(placements),
        tuple(eliminations),
        frozenset(cells) or region,
        pattern,
    )


def _choice(narrowing: Narrowing) -> float:
    counts = [mask.bit_count() for mask in narrowing.masks]
    return sum(counts) / len(counts)


def _ways(position: Position, cage: Cage) -> str:
    """What the cage's empty cells can hold between them."""
    held = sum(mask_of(position.cells[cell]) for cell in cage.cells)
    sets = sorted(digits_in(mask ^ held) for mask in each_set(rules.sets_for(cage, position.masks)))
    size, start = len(sets[0]), "T" + cage_words(cage)[1:]
    if cage.total == UNSTATED:
        return f"{start} needs {size} different digits from its candidates"
    if held:
        start += f" needs {cage.total} - {rules.TOTAL_OF[held]} = {sum(sets[0])} more. That"
    if len(sets) < len(combinations_for(size, sum(sets[0]))):
        start += ", with the candidates left,"
    if len(sets) * (size + 1) > 18:
        return f"{start} can be made in {len(sets)} ways"
    return f"{start} can only be {listed(('+'.join(map(str, each)) for each in sets), 'or')}"
