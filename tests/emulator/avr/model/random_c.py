"""Random C functions, each with the value that C's rules give it, worked out in Python."""

import operator
import random
from typing import NamedTuple


class Type(NamedTuple):
    bits: int
    signed: bool

    def __str__(self):
        return f"{'' if self.signed else 'u'}int{self.bits}_t"

    def wrap(self, value):
        value %= 1 << self.bits
        return value - (1 << self.bits) if self.signed and value >> self.bits - 1 else value


class Expression(NamedTuple):
    text: str
    type: Type
    value: int


INT = Type(16, True)
TYPES = [Type(bits, signed) for bits in (8, 8, 16, 16, 16, 32, 32, 64) for signed in (True, False)]
ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
}
COMPARISONS = {"<": operator.lt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne}


def program(seed, count):
    """The source, to be compiled with -fwrapv, and the values that it leaves in `results`."""
    rng = random.Random(seed)
    lines = ["#include <stdint.h>", f"volatile uint64_t results[{count}];"]
    calls, values = [], []
    for number in range(count):
        inputs = [_constant(rng) for _ in "abc"]
        names = [given._replace(text=name) for name, given in zip("abc", inputs, strict=True)]
        result = _expression(rng, names, rng.randint(1, 3))
        parameters = ", ".join(f"{name.type} {name.text}" for name in names)
        lines.append(
            f"__attribute__((noinline, noclone)) {result.type} f{number}({parameters})"
            f" {{ return {result.text}; }}"
        )
        calls.append(f"results[{number}] = f{number}({', '.join(i.text for i in inputs)});")
        values.append(result.value % 2**64)
    return "\n".join([*lines, "int main(void) {", *calls, "}"]), values


def _constant(rng, kind=None):
    kind = kind or rng.choice(TYPES)
    power = 1 << rng.randrange(kind.bits)
    small = 1 << rng.randrange(7)
    choices = [rng.getrandbits(kind.bits), power, power - 1, -power, small, rng.randint(-70, 70)]
    value = kind.wrap(rng.choice(choices))
    return Expression(f"(({kind}){value % 2**64}ULL)", kind, value)


def _promoted(kind):
    return INT if kind.bits < INT.bits else kind


def _common(left, right):
    """The usual arithmetic conversions: the wider type wins, and then the unsigned one."""
    return max(_promoted(left), _promoted(right), key=lambda kind: (kind.bits, not kind.signed))


def _expression(rng, names, depth):
    if depth == 0:
        return rng.choice(names)
    left = _expression(rng, names, depth - 1)
    right = _constant(rng, left.type) if rng.random() < 0.5 else _expression(rng, names, depth - 1)
    kind = _common(left.type, right.type)
    a, b = kind.wrap(left.value), kind.wrap(right.value)
    sign = rng.choice([*ARITHMETIC, *COMPARISONS, "/", "/", "%", "<<", ">>", "?", "cast"])
    text = f"({left.text} {sign} {right.text})"
    if sign in ARITHMETIC:
        return Expression(text, kind, kind.wrap(ARITHMETIC[sign](a, b)))
    if sign in COMPARISONS:
        return Expression(text, INT, int(COMPARISONS[sign](a, b)))
    if sign in "/%" and b not in (0, -1):
        quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
        return Expression(text, kind, quotient if sign == "/" else a - quotient * b)
    if sign in ("<<", ">>"):
        kind = _promoted(left.type)
        places = right.value & kind.bits - 1
        value = left.value << places if sign == "<<" else left.value >> places
        text = f"({left.text} {sign} ({right.text} & {kind.bits - 1}))"
        return Expression(text, kind, kind.wrap(value))
    if sign == "?":
        test = rng.choice(names)
        text = f"({test.text} < 0 ? {left.text} : {right.text})"
        return Expression(text, kind, a if test.value < 0 else b)
    kind = rng.choice(TYPES)
    return Expression(f"(({kind}){left.text})", kind, kind.wrap(left.value))
