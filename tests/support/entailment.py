"""Decides whether some rules and facts contradict each other, by trying every case.

It shares no code with the techniques. A variable is a bit of an integer: 9 * cell + digit - 1 for a
candidate, and bits from 729 up for anything else.
"""

from functools import lru_cache

MOST_CASES = 20_000


class TooManyCases(Exception):
    pass


def bit(cell, digit):
    return 1 << 9 * cell + digit - 1


def bits(candidates):
    return sum({bit(cell, digit) for cell, digit in candidates})


def each_bit(variables):
    while variables:
        lowest = variables & -variables
        yield lowest
        variables ^= lowest


def digits_of(mask):
    return [digit for digit in range(1, 10) if mask >> digit - 1 & 1]


class Premises:
    def __init__(self):
        self.clauses = []  # (these, those): one of these is true, or one of those is false
        self.rivals = {}  # by variable, those that are false when it is true
        self.groups = []  # (cells, narrow): narrow takes the cells' masks and gives what is left

    def refute(self, true, false):
        """Whether there is no way to complete these values."""
        self._cases = 0
        return not self._possible(true, false, 0)

    def _possible(self, true, false, spread):
        self._cases += 1
        if self._cases > MOST_CASES:
            raise TooManyCases
        while True:
            for variable in each_bit(true & ~spread):
                false |= self.rivals.get(variable, 0)
            spread, before, choices = true, (true, false), []
            for these, those in self.clauses:
                if these & true or those & false:
                    continue
                these, those = these & ~false, those & ~true
                if not these and not those:
                    return False
                if (these | those).bit_count() == 1:
                    true, false = true | these, false | those
                elif not those:
                    choices.append(these)
            for cells, narrow in self.groups:
                masks = narrow(tuple(~false >> 9 * cell & 511 for cell in cells))
                for cell, mask in zip(cells, masks, strict=True):
                    false |= (511 ^ mask) << 9 * cell
            if true & false:
                return False
            if (true, false) == before:
                break
        if not choices:
            return True  # making every other variable false satisfies all the clauses
        options = each_bit(min(choices, key=int.bit_count))
        return any(self._possible(true | option, false, spread) for option in options)


@lru_cache(maxsize=4096)
def different_digits(goals, masks):
    """What is left of the masks if the cells hold different digits that make one of the goals."""

    def moves(used, n):
        return [(d, used | 1 << d - 1) for d in digits_of(masks[n] & ~used)]

    return _narrowed(len(masks), moves, goals.__contains__)


@lru_cache(maxsize=4096)
def signed_sum(signs, total, equal, masks):
    """What is left of the masks if the sum of their digits equals the total, or if it does not."""

    def moves(so_far, n):
        return [(d, so_far + signs[n] * d) for d in digits_of(masks[n])]

    return _narrowed(len(masks), moves, lambda end: (end == total) == equal)


def _narrowed(size, moves, is_goal):
    states, layers = {0}, []
    for n in range(size):
        layers.append([(state, *move) for state in states for move in moves(state, n)])
        states = {after for _, _, after in layers[-1]}
    states, masks = set(filter(is_goal, states)), []
    for layer in reversed(layers):
        useful = [(state, digit) for state, digit, after in layer if after in states]
        states = {state for state, _ in useful}
        masks.append(sum({1 << digit - 1 for _, digit in useful}))
    return masks[::-1]


def is_combination(equation, equations):
    """Whether a linear equation follows from others. Each maps its terms to their coefficients."""
    basis = []

    def reduced(row):
        for pivot, other in basis:
            if factor := row.get(pivot):
                row = {
                    term: row.get(term, 0) * other[pivot] - other.get(term, 0) * factor
                    for term in row.keys() | other.keys()
                }
        return {term: value for term, value in row.items() if value}

    for each in equations:
        if row := reduced(each):
            basis.append((next(iter(row)), row))
    return not reduced(equation)
