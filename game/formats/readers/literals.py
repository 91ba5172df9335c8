"""A parser for bracketed data: JSON, and the literals of Python, JavaScript, C and their like.

One grammar covers them all: values in brackets, parted by commas or blanks, each perhaps after a
key and a `:` or `=`. Comments, type names and calls are passed over. Nothing is ever executed.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from lafortuna.game.formats.limits import NODE_LIMIT, check_document

from . import skim
from .lines import Line, Lines
from .tree import Node

BATCH = 200  # items of an outermost list that are handed over at a time; no puzzle has so many

_TOKEN = re.compile(
    r"""\s*+(?:
      (?P<row>[\[{(]\d(?:,\ ?\d){8,}+[\]})]) | (?P<open>[\[{(]) | (?P<close>[\]})])
    | (?P<comma>[,;]) | (?P<colon>=>|[:=]) | (?P<long>\"\"\"|'''|`|/\*)
    | (?P<string>"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+')
    | (?P<comment>//.*|(?<![:\w])\#.*) | (?P<word>[^\s,;:=\[\]{}()"'`/]++|.))""",
    re.VERBOSE,
)
_OPENING = re.compile(r"[\[{(][\[{(\s]*+")
_DATA = re.compile(
    r"""[\[{(]\s*(?:-?[\d.]+(?:e\+?\d+)?\s*(?:,|\s-?\d)|(?:null|None|NaN|nan|NA|_|Some\(\d\))\s*,
      |[\d.]{40})
    | [\[{][\s(]*(?:"[^"]*"|'[^']*')\s*(?:[,:+\]})"'/\#]|$) | \(\s*["'][\d.]{1,81}["']\s*,
    | \{\s*(?!default|public|private|protected)\w+\s*: | \(\s*(?:sum|total|cells)\s*=
    | \[\s*(?:-?[\d.]+\s*$|\"\"\"|`)""",
    re.VERBOSE,
)
# A bracket after a comment mark, or after a puzzle, belongs to a title.
_BEFORE_TITLE = re.compile(r"(?:(?!\s#|\s//|[0-9.]{40}).)*+")
_NAME = re.compile(r"([A-Za-z_]\w*)[\"']?(?:\[\w*\])*\s*(?::[^=:]{0,40}=|=|:)[^=:]{0,40}$")


class UnclosedError(Exception):
    """The text ended, or went on to something else, before a bracket was closed."""


@dataclass
class _Group:
    """A bracket that is open."""

    node: Node
    children: list[Node] = field(default_factory=list)
    tokens: list[Node] = field(default_factory=list)  # since the last comma
    key: str = ""

    def end_item(self) -> None:
        tokens, self.tokens = self.tokens, []
        if len(tokens) == 2 and tokens[0].text.isalpha() and _is_one_argument(tokens[1]):
            tokens = list(tokens[1].items)  # Some(5)
        elif len(tokens) > 1 and any(token.children is not None for token in tokens):
            # The words and the sizes in `new int[9][9] {...}` or `array([...])` are no data.
            tokens = [t for t in tokens if _holds_data(t) or (t.line and t is tokens[-1])]
        if tokens and self.key:
            tokens[0], self.key = tokens[0]._replace(key=self.key), ""
        self.children += tokens

    def add_string(self, node: Node, joined: bool) -> None:
        """Rows that stand side by side, or with a plus between them, are one string."""
        if joined and max(len(self.tokens[-1].text), len(node.text)) < 81:
            before = self.tokens.pop()
            node = before._replace(text=before.text + node.text)
        self.tokens.append(node)

    def allows(self, last: str, kind: str, text: str) -> bool:
        """Whether JSON, or a Python dictionary, could go on with this token."""
        bracket, after_value = self.node.bracket, last not in ("open", "comma", "colon")
        if kind == "colon":
            return last in ("string", "word") and not self.key and bracket != "["
        if kind in ("comma", "close"):
            paired = kind == "comma" or bracket + text in ("[]", "{}", "()")
            keyed = bracket != "{" or bool(self.key) or not after_value
            return paired and keyed and (after_value or (kind == "close" and last != "colon"))
        if kind == "word" and not re.fullmatch(r"[\w.+-]+", text):
            return False
        return not after_value or last == kind == "string" or (last == "word" and text[0] == "(")

    def closed(self) -> Node:
        self.end_item()
        node, values = self.node, [child for child in self.children if child.key != "dtype"]
        if node.bracket == "(" and len(values) == 1 and values[0].children is not None:
            return values[0]._replace(key=values[0].key or node.key)
        return Node("", values, *node[2:])


def _holds_data(node: Node) -> bool:
    return len(node.items) > 1 or any(item.key for item in node.items)


def _is_one_argument(node: Node) -> bool:
    return node.bracket == "(" and len(node.items) == 1 and node.items[0].text.isdigit()


def find_literal(line: str, start: int, lines: Lines) -> tuple[int, str] | None:
    """Where the first bracket that opens data stands, and the name that the data is given."""
    before = _BEFORE_TITLE.match(line, start, start + 4000)
    for opening in _OPENING.finditer(line, start, before.end() if before else start):
        text = line[opening.start() : opening.end() + 400]
        ahead: list[Line] = []
        while len(ahead) < 50 and not (bare := _uncommented(text)).strip("[{( \t"):
            if not (more := list(islice(lines, 1))):
                break
            ahead += more
            text = f"{bare} {more[0][1][:400]}"
        lines.put_back(*ahead)
        text = _uncommented(text)
        inner = len(text) - len(text.lstrip("[{( \t"))
        if any(_DATA.match(text, at) for at in range(inner)[-40:]) or inner > 400:
            name = _NAME.search(line[max(start, opening.start() - 100) : opening.start()])
            return opening.start(), name[1] if name else ""
    return None


def _uncommented(text: str) -> str:
    return re.sub(r"^([\[{(\s]*+)(?:/\*.*?(?:\*/|$)\s*)*+(?://.*|#.*)?", r"\1", text)


class Parser:
    """Parses one literal. Afterwards `number`, `line` and `at` tell where it ended."""

    def __init__(self, lines: Lines, number: int, line: str, at: int) -> None:
        self.number, self.line, self.at = number, line, at
        self._lines, self._where = lines, lines.where(number)
        self._size = self._nodes = 0

    def parse(self, key: str, comment: str) -> Iterator[Node]:
        """The value, or a long outermost list in parts, so that it may be of any length."""
        groups: list[_Group] = []
        record: _Group | None = None  # the outermost JSON object that is open
        last, tokens = "open", 0
        while token := _TOKEN.match(self.line, self.at) or self._next_line(last):
            if (tokens := tokens + 1) == 2 * skim.SKIM_AFTER:
                self._skim(groups)
            kind, self.at = token.lastgroup or "", token.end()
            text = token[kind]
            if kind == "long":
                kind, text = "comment" if text == "/*" else "string", f'"{self._until(text)}"'
            if kind == "comment":
                comment = text[1:-1] if token["long"] else text.lstrip("/#")
                group = groups[-1]
                if group.node.line == self.number and not (group.children or group.tokens):
                    group.node, comment = group.node._replace(comment=comment), ""
                continue
            if text == "+" and last == "string":
                continue
            # Source code has much in it that is not data, but in JSON that is damage.
            if record and not record.node.fault and not groups[-1].allows(last, kind, text):
                fault = f"not valid JSON: {text[:20]!r} is unexpected in line {self.number}"
                record.node = record.node._replace(fault=f"{fault}, column {self.at}")
            if kind in ("open", "row"):
                node = Node("", (), key, self.number, comment, text[0])
                groups.append(_Group(node, list(map(_word, text[1:-1].replace(" ", "")[::2]))))
                key = comment = ""
                self._count(len(groups))
            group = groups[-1]
            if len(group.children) > NODE_LIMIT:  # short values are not counted singly
                self._count(0, len(group.children))
            if kind in ("close", "row"):
                node, comment = groups.pop().closed(), ""
                record = None if record is group else record
                if not groups:
                    yield node
                    return
                groups[-1].tokens.append(node)
            elif kind == "comma":
                if last in ("open", "comma") and text == ",":
                    group.tokens.append(_word(","))  # a value is missing
                group.end_item()
                if len(groups) == 1 and len(group.children) >= BATCH and not group.children[0].key:
                    yield group.closed()
                    group.children, self._size, self._nodes = [], 0, 0
            elif kind == "colon":
                if not record and self.line.endswith('"', 0, token.start()):
                    record = group
                name = group.tokens.pop().text if group.tokens else ""
                group.end_item()
                group.key = name or "?"
            elif kind == "word":
                group.tokens.append(_word(text) if len(text) < 9 else Node(text, line=self.number))
            elif kind == "string":
                is_key = self.line[self.at : self.at + 9].lstrip()[:1] == ":"
                node, comment = Node(_unquoted(text), None, "", self.number, comment), ""
                group.add_string(node, joined=last == "string" and not is_key)
                self._count(len(groups))
            last = kind
        for group in groups:  # the items that were finished can still be read
            group.end_item()
            yield Node(children=[item for item in group.children if not item.key], key="unclosed")
            if group is record and group.node.fault:
                break
        raise UnclosedError

    def _skim(self, groups: list[_Group]) -> None:
        """An outermost list may be of any length, so there only the current item is measured."""
        outer = groups[0]
        is_list = not (outer.key or (outer.children and outer.children[0].key))
        if depth := len(groups) - is_list:
            skim.skim(skim.LITERAL, self._lines, self.line[self.at :].encode(), depth, self._where)

    def _next_line(self, last: str) -> re.Match[str] | None:
        for self.number, self.line in self._lines:  # noqa: B020
            self._size += max(len(self.line) + 1, 8)  # a line costs time, however short
            self._count(0, 0)
            if last not in ("open", "comma", "colon") and re.match(r"[{\w.]", self.line):
                self._lines.put_back((self.number, self.line))  # the literal was cut short
                break
            if token := _TOKEN.match(self.line):
                return token
        self.line, self.at = "", 0
        return None

    def _until(self, mark: str) -> str:
        """The rest of a string or comment that may go on for several lines."""
        mark, parts = "*/" if mark == "/*" else mark, []
        while (end := self.line.find(mark, self.at)) < 0:
            parts.append(self.line[self.at :])
            self._size += len(self.line) + 8
            self._count(0, 0)
            if not (following := next(self._lines, None)):
                end = self.at = len(self.line)
                break
            (self.number, self.line), self.at = following, 0
        parts.append(self.line[self.at : end])
        self.at = end + len(mark)
        return "\n".join(parts)

    def _count(self, depth: int, nodes: int = 1) -> None:
        self._nodes += nodes
        check_document(self._where, size=self._size, nodes=self._nodes, depth=depth)


@lru_cache(maxsize=256)
def _word(text: str) -> Node:
    """Short values are shared, since a large document has millions of them."""
    return Node(text)


def _unquoted(text: str) -> str:
    if "\\" in text:
        with suppress(ValueError):
            return str(json.loads('"' + text[1:-1].replace("\\'", "'") + '"', strict=False))
    return text[1:-1]
