"""XML and YAML, parsed into the common tree by expat and PyYAML."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple
from xml.parsers import expat

from lafortuna.game.formats.errors import SourceError
from lafortuna.game.formats.limits import DEPTH_LIMIT, DOCUMENT_LIMIT, check_document

from . import skim
from .lines import Line, Lines
from .tree import Node, meanings

_XML = re.compile(r"\s*<(\?xml|opensudoku|!DOCTYPE (?!(?i:html)))")
_ELEMENT = re.compile(r"\s*<(?!(?i:html|head|body|div|span|script|pre|code|br|[abipu])\b)\w+[\s>]")
_YAML_START = re.compile(r"---\s*$|(?:- +)?[\"']?[\w-]+[\"']?:(\s|$)|- +(\[|- +\S+$)")
_YAML_LINE = re.compile(r"[\s\]}]|#(?! ?\d)|$|-(\s|$)|[\"']?\w[\w -]*[\"']?:(\s|$)")
_YAML_NESTING = re.compile(r"\s*- |\s+\w+:|\w+: +[\[{|]")


class Document(NamedTuple):
    tree: Node | None  # None if the lines only looked like a document
    taken: list[Line]
    declared: bool = False  # whether the text itself says that it is one
    fault: Line | None = None  # the line of a syntax error, and its cause
    rest: str = ""  # what follows the document on its last line


def parse_xml(first: Line, lines: Lines) -> Document | None:
    declared = bool(_XML.match(first[1]))
    if not declared and not _ELEMENT.match(first[1]):
        return None
    builder, parser, taken = _XmlTree(first[0], lines), expat.ParserCreate("utf-8"), [first]
    where, size, skimmed = lines.where(first[0]), 0, False

    def refuse(*_: object) -> None:
        raise SourceError(f"{where}: XML that declares entities or defaults is not read")

    parser.StartElementHandler = lambda tag, fields: builder.start(
        tag, fields, parser.CurrentLineNumber
    )
    parser.EndElementHandler = lambda _: builder.end(parser.CurrentByteIndex)
    parser.CharacterDataHandler = lambda text: builder.open[-1][2].append(text)
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse  # both can multiply text
    data, fault = first[1].lstrip().encode(), None
    while not fault:
        check_document(where, size=max(size + len(data), 8 * len(taken)))
        if not skimmed and max(len(taken), len(data) // 4) > skim.SKIM_AFTER:
            skimmed = True
            skim.skim(skim.XML, lines, data, len(builder.open), where)
        try:
            parser.Parse(data + b"\n")
        except expat.ExpatError as error:
            fault = (first[0] + error.lineno - 1, f"not valid XML: {expat.ErrorString(error.code)}")
        if builder.root:
            rest = data[max(0, builder.end_offset - size) :].decode(errors="replace")
            rest = re.sub(r"^</[^>]*>", "", rest)
            return Document(builder.root, taken, declared, rest=rest)
        is_html = not declared and len(builder.open) == DEPTH_LIMIT  # it need not close its tags
        if not (fault or is_html) and (line := next(lines, None)):
            size, data = size + len(data) + 1, line[1].encode()
            taken.append(line)
        else:
            fault = fault or (taken[-1][0], "not valid XML: an element is never closed")
    while builder.open:
        builder.end(0)
    return Document(builder.root, taken, True, fault) if declared else Document(None, taken)


class _XmlTree:
    """An element becomes an object of its attributes and children. Repeated tags become a list."""

    def __init__(self, first: int, lines: Lines) -> None:
        self._first, self._lines = first, lines
        self.open: list[tuple[Node, list[Node], list[str]]] = []  # with its children and text
        self.root: Node | None = None
        self.end_offset = self._nodes = self._games = 0
        self._pack = ""

    def start(self, tag: str, attributes: dict[str, str], line: int) -> None:
        line += self._first - 1
        self._nodes += 1 + len(attributes)
        check_document(self._lines.where(line), nodes=self._nodes, depth=len(self.open) + 1)
        if tag == "folder":
            self._pack = attributes.get("name", "")
        elif tag == "game" and self._pack:  # Open Sudoku names only the pack
            self._games += 1
            attributes.setdefault("title", f"{self._pack.strip()} {self._games}")
        children = [Node(text, None, key, line) for key, text in attributes.items()]
        self.open.append((Node(key=tag, line=line), children, []))

    def end(self, offset: int) -> None:
        node, children, texts = self.open.pop()
        text = "".join(texts)
        if node.key == "name":
            self._pack = text[:200]
        for tag, count in Counter(child.key for child in children).items():
            if count > 1:
                items = [child._replace(key="") for child in children if child.key == tag]
                children = [child for child in children if child.key != tag]
                children.append(Node("", items, tag, items[0].line))
        if children and text.strip():
            children.append(Node(text, None, "text", node.line))
        if len(children) == 1 and children[0].items and not children[0].items[0].key:
            children = list(children[0].items)
        node = node._replace(children=children) if children else node._replace(text=text)
        if self.open:
            self.open[-1][1].append(node)
        else:
            self.root, self.end_offset = node, offset


def parse_yaml(first: Line, lines: Lines) -> Document | None:
    """Prose such as "Time: 5 minutes" is YAML too, so this also needs nesting or a known key."""
    if not _YAML_START.match(first[1]):
        return None
    taken, size = [first], 0
    for line in lines:
        if not _YAML_LINE.match(line[1]) or size > DOCUMENT_LIMIT:
            lines.put_back(line)
            break
        taken.append(line)
        size += len(line[1]) + 8
    texts = [text for _, text in taken]
    keys = [key for text in texts if "puzzle" in meanings(key := text.partition(":")[0])]
    if any(map(_YAML_NESTING.match, texts)):
        check_document(lines.where(first[0]), size=size)
    elif len(keys) != 1 or sum(": " in text for text in texts) < 2:
        return Document(None, taken)
    import yaml

    try:
        return Document(_yaml_tree("\n".join(texts), first[0], lines), taken)
    except yaml.YAMLError as error:
        index = getattr(getattr(error, "problem_mark", None), "line", 0)
        cause = f"not valid YAML: {getattr(error, 'problem', 'it has a control character')}"
    if 0 < index < len(texts) and not texts[index][:1].isspace():
        with suppress(yaml.YAMLError):  # the document may simply have ended there
            tree = _yaml_tree("\n".join(texts[:index]), first[0], lines)
            lines.put_back(*taken[index:])
            return Document(tree, taken[:index])
    keys = [found[1] for text in texts if (found := re.match(r"[-\s]*(\w+):(\s|$)", text))]
    meant = len(keys) > 2 and any(
        "cages" in meanings(key) or "kind" in meanings(key) for key in keys
    )
    return Document(None, taken, fault=(first[0] + index, cause) if meant else None)


def _yaml_tree(text: str, first: int, lines: Lines) -> Node | None:
    import yaml

    groups: list[tuple[Any, list[Node]]] = [(None, [])]
    anchors: dict[str | None, Node] = {}
    # These are only the parser's events. No object is constructed, whatever a tag asks for.
    events: Iterator[Any] = yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    count = 0
    for event in events:
        count += 1
        check_document(lines.where(first), nodes=count, depth=len(groups) - 1)
        kind = type(event).__name__.removesuffix("Event")
        if kind in ("SequenceStart", "MappingStart"):
            groups.append((event, []))
            continue
        if kind in ("SequenceEnd", "MappingEnd"):
            event, items = groups.pop()
            if kind == "MappingEnd":
                pairs = zip(items[::2], items[1::2], strict=True)
                items = [value._replace(key=key.text or "?") for key, value in pairs]
            node = Node(children=items, line=first + event.start_mark.line)
        elif kind == "Scalar":
            node = Node(event.value, line=first + event.start_mark.line)
            if not event.style and event.end_mark.line > event.start_mark.line:
                return None  # a drawn grid or a paragraph under a heading
        elif kind == "Alias":
            node = anchors.get(event.anchor, Node())
            if node.children and not node.is_flat:
                raise SourceError(f"{lines.where(first)}: aliases of nested YAML are not read")
            count += len(node.text) + sum(1 + len(item.text) for item in node.items)
        else:
            continue
        anchors[event.anchor] = node
        groups[-1][1].append(node)
    return groups[0][1][0] if groups[0][1] else None
