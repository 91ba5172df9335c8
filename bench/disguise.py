"""The same puzzle in another form, so that nothing can be tuned to a file."""

import random


def cell_order(chance: random.Random) -> list[int]:
    """For each new cell, the old one: rows and columns reordered, and perhaps transposed."""

    def lines() -> list[int]:
        thirds = chance.sample(range(3), 3)
        return [3 * third + place for third in thirds for place in chance.sample(range(3), 3)]

    rows, columns = lines(), lines()
    down, across = chance.choice([(9, 1), (1, 9)])
    return [down * row + across * column for row in rows for column in columns]
