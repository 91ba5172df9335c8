"""Measures a long document with no Python work for each value, so as to refuse a huge one early.

The parsers check the same limits, but would take several seconds to reach them.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, islice, takewhile, tee
from operator import attrgetter, itemgetter

from lafortuna.game.formats.limits import DOCUMENT_LIMIT, check_document

from .lines import Lines

SKIM_AFTER = 20_000  # values that a parser has taken; most documents end long before

# In each pattern the first group opens a level, the second closes one, and the third is a value.
# Strings and short lists are passed over, so the count is never above the parser's own.
LITERAL = re.compile(
    rb"""[^"'\[\]{}(),/#]*+(?:
      "(?:[^"\\\n]++|\\.)*+" | '(?:[^'\\\n]++|\\.)*+' | (?://|\#).* | /\*(?s:.*?)(?:\*/|\Z)
    | [\[{(][^"'\[\]{}()]{0,2000}+[\]})] | ([\[{(]) | ([\]})]) | (,) | .|\Z)""",
    re.VERBOSE,
)
XML = re.compile(
    rb"""[^</=]*+(?:
      <!--(?s:.*?)(?:-->|\Z) | <!\[CDATA\[(?s:.*?)(?:]]>|\Z)
    | (<\w) | (</|/>) | (="[^"<]*+"|='[^'<]*+') | .|\Z)""",
    re.VERBOSE,
)
_OPEN, _CLOSE, _VALUE = 1, 2, 3
_STEPS = {None: 0, _OPEN: 1, _CLOSE: -1, _VALUE: 0}


def skim(marks: re.Pattern[bytes], lines: Lines, rest: bytes, depth: int, where: str) -> None:
    """`rest` is what is left of the current line, at whose start `depth` levels are open."""
    text = rest + b"\n" + lines.peek(DOCUMENT_LIMIT)
    kinds: Iterator[int | None] = map(attrgetter("lastindex"), marks.finditer(text))
    depth = depth or int(_OPEN in kinds)  # the search also passes over all before the first level
    kinds, copy = tee(kinds)
    depths = takewhile(bool, accumulate(map(_STEPS.__getitem__, copy), initial=depth))
    inside, count = map(itemgetter(0), zip(kinds, depths, strict=False)), 0
    while some := list(islice(inside, SKIM_AFTER)):
        count += some.count(_VALUE) + (some.count(_OPEN) if marks is XML else 0)
        check_document(where, nodes=count)
    if not list(islice(kinds, 1)):  # the document takes up all the text, and perhaps more
        characters = len(text.decode(errors="replace")) - text.count(b"\r")
        check_document(where, size=max(characters, 8 * text.count(b"\n")))
