import random

import pytest

from tests.support.fuzz import TARGETS, seeds


@pytest.mark.parametrize("target", TARGETS.values(), ids=TARGETS)
def test_spoilt_input_gets_only_the_parsers_own_errors(target):
    chance, sound = random.Random(1), seeds(target)
    for _ in range(200):
        data = bytearray(chance.choice(sound))
        for _ in range(chance.randint(0, 3)):
            at = chance.randint(0, len(data))
            data[at : at + chance.randint(0, 2)] = chance.randbytes(chance.randint(0, 2))
        target(bytes(data))
