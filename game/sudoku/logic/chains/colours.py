"""Simple colouring: a digit's linked places fall into two colours, of which one is true."""

from collections import defaultdict
from collections.abc import Iterator

from lafortuna.game.sudoku.grid import cell_name
from lafortuna.game.sudoku.logic.deduction import Finding, Link, summary
from lafortuna.game.sudoku.logic.position import Position

from .bits import CANDIDATES, OF_DIGIT, candidates_in, cells_in, indices, live_in, rivals_for
from .links import in_units
from .wording import for_length, removal


def colouring(position: Position) -> Finding | None:
    live, rivals = live_in(position), rivals_for(position.puzzle.peers)
    partners: dict[int, int] = defaultdict(int)
    for first, second in in_units(live):
        partners[first.bit_length() - 1] |= second
        partners[second.bit_length() - 1] |= first
    steps = []
    left = sum(1 << index for index in partners)
    while left:
        start = left.bit_length() - 1
        colours, seen, links = [1 << start, 0], [rivals[start], 0], []
        for side, before, index in _spread(start, partners):
            colours[side] |= 1 << index
            seen[side] |= rivals[index]
            links.append(Link(CANDIDATES[before], CANDIDATES[index], True))
        left &= ~(colours[0] | colours[1])
        if len(links) >= 3 and (step := _step(colours, seen, live & OF_DIGIT[start // 81], links)):
            steps.append(step)
    return min(steps, key=lambda step: len(step.prove().sentences[0].marks.links), default=None)


def _spread(start: int, partners: dict[int, int]) -> Iterator[tuple[int, int, int]]:
    """Each candidate linked to the start, after its colour and the one that it is reached from."""
    queue, reached = [(0, start)], 1 << start
    for side, before in queue:
        for index in indices(partners[before] & ~reached):
            reached |= 1 << index
            queue.append((1 - side, index))
            yield 1 - side, before, index


def _step(colours: list[int], seen: list[int], places: int, links: list[Link]) -> Finding | None:
    digit = links[0].start.digit
    if victims := next((c for c, sees in zip(colours, seen, strict=True) if c & sees), 0):
        cell = min(cells_in(victims & seen[colours.index(victims)]))
        reason = f"{cell_name(cell)} sees its own colour, so that colour is false"
    elif victims := places & seen[0] & seen[1]:
        reason = f"A cell that sees both colours cannot be {digit}"
    else:
        return None
    return summary(
        where=f"Try colouring the {digit}s that have just two places in a unit.",
        why=(
            f"Where a row, column or box has just two places for {digit}, give them opposite "
            f"colours. One colour is all true, the other all false. {reason}: {removal(victims)}."
        ),
        region=cells_in(places),
        eliminations=candidates_in(victims),
        cells=cells_in(colours[0] | colours[1]),
        pattern=candidates_in(colours[0]),
        contrast=candidates_in(colours[1]),
        links=tuple(links),
        difficulty=0 if len(links) < 7 else for_length(len(links) + 1) - 1,
    )
