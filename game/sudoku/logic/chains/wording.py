"""Words for sets of candidates, and what a chain's length adds to its rating."""

from lafortuna.game.sudoku.grid import UNIT_NAMES, cell_name

from .bits import candidates_in


def name(bits: int) -> str:
    """Such as "5 in r1c2", or "5 in r1c2/r1c3" for a group, of which one is meant."""
    group = candidates_in(bits)
    return f"{group[0].digit} in " + "/".join(cell_name(cell) for cell, _ in group)


def removal(bits: int) -> str:
    victims = candidates_in(bits)
    if len(victims) > 3:
        return f"remove the {len(victims)} marked candidates"
    if len({digit for _, digit in victims}) == 1:
        return f"remove {victims[0].digit} from " + ", ".join(cell_name(c) for c, _ in victims)
    return "remove " + ", ".join(f"{digit} from {cell_name(cell)}" for cell, digit in victims)


def box_of(cell: int) -> int:
    """Its number among the units."""
    return 18 + cell // 27 * 3 + cell % 9 // 3


def nothing_left(choice: int) -> str:
    if choice < 81:
        return f"{cell_name(choice)} has no digit left"
    layer, unit = divmod(choice - 81, 27)
    return f"{UNIT_NAMES[unit]} has no place for {layer + 1}"


def for_length(length: int) -> int:
    """Sudoku Explainer adds 0.1 for each of 4, 6, 8, 12, 16, 24... that the length exceeds."""
    tenths = 0
    while length > (6 if tenths % 2 else 4) << tenths // 2:
        tenths += 1
    return tenths
