"""The one tree that every kind of document is parsed into, and what its keys mean."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple


class Node(NamedTuple):
    """A value. Numbers stay text, so that leading zeros survive and 5, 5.0 and "5" are alike."""

    text: str = ""
    children: "Sequence[Node] | None" = None  # for a list or an object
    key: str = ""
    line: int = 0  # 0 for a short value, which takes its parent's
    comment: str = ""
    bracket: str = ""  # the one that opened it, in a literal
    fault: str = ""  # a syntax error within it

    @property
    def items(self) -> "Sequence[Node]":
        return self.children or ()

    @property
    def is_object(self) -> bool:
        return bool(self.children and self.children[0].key)

    @property
    def is_flat(self) -> bool:
        return self.children is not None and all(item.children is None for item in self.children)

    @property
    def is_set(self) -> bool:
        """Whether it is neither empty, zero nor false."""
        return bool(self.children) or self.text.strip().lower() not in _UNSET

    def get(self, meaning: str) -> "Node | None":
        """The first child whose key has one of the meanings in `KEYS`."""
        return next((i for i in self.items if i.key and meaning in meanings(i.key)), None)

    def get_text(self, meaning: str) -> str:
        texts = (i.text for i in self.items if i.key and meaning in meanings(i.key))
        return next((text for text in texts if text not in ("", "null", "None")), "")


_UNSET = {"", "0", "0.0", "false", "f", "no", "off", "none", "null", "nan"}

# Grids and cages are found by their shape, under any key. A key only says what one is for.
# Each pattern must match the whole key, in lower case and without punctuation.
KEYS = {
    "puzzle": "(the)?(givens?|puzzles?|quiz(zes)?|question|sudoku|board|grid|mission|problem)"
    "|.*(initial|original|starting|unsolved).*|(start|puzzle|given)(board|grid|string)",
    "solution": "(?!.*unsolved).*(solution|solved|answer).*",
    "progress": ".*(current|progress|state|user|player|entries|saved|guess).*",
    "notes": ".*(notes|candidates|pencil|marks|history|moves|undo|redo|error|select|conflict).*",
    "cages": ".*cage.*",
    "boxes": "(box|block|subgrid)(e?s|id|index)?",
    "title": "title|name",
    "id": "id|uid|key|number|no",
    "rating": "rating|difficulty.*|level|grade",
    "size": "size|gridsize|order",
    "kind": ".*type|variants?|kind|mode|rules?|ruleset|constraints?",
    "fixed": "(is)?(fixed|given|locked|clue|original|initial|readonly|preset|prefilled)s?"
    "(cells|mask)?",
    "editable": "(is)?(editable|mutable|modifiable)(cells|mask)?",
    "value": "value|val|v|digit|number|num|text",
    "sum": ".*(sum|total)s?|value|v|result|target|clue",
    "label": "cage(id|index|number|no)?",  # of the cage that a cell belongs to
    "total": ".*(sum|total)",
    "cells": ".*(cells|indices|indexes|squares|coords|coordinates|positions|members)",
    "row": "row|r|y",
    "column": "col|column|c|x",
    "position": "position|pos|index|idx|cell",
}


@lru_cache(maxsize=1024)
def meanings(key: str) -> frozenset[str]:
    word = re.sub(r"[\W_]", "", key[:60].lower())
    return frozenset(meaning for meaning, pattern in KEYS.items() if re.fullmatch(pattern, word))


def whole_number(node: Node) -> int | None:
    text = node.text.strip()
    return int(float(text)) if re.fullmatch(r"-?[0-9]{1,6}(\.0*)?", text) else None
