"""Goes through a text once, and offers each line to the layers until one accounts for it."""

import io
import re
from collections.abc import Callable, Generator, Iterable, Iterator

from lafortuna.game.formats.entry import Entry
from lafortuna.game.formats.source import LINE_LIMIT, SourceError, check_document
from lafortuna.game.sudoku.puzzle import PuzzleError

from . import cage_text, cages, codes, grids, links, literals, markup, records, words
from .cells import LEAST_CELLS, Found, Role, attempt
from .lines import Line, Lines, Run
from .tree import Node
from .walker import Walker

_DECORATION = re.compile(
    r"^ *(?:> ?)+|(?i:\[/?(?:code|quote|b|i|u|color|size|font)(?:=[^\]]{0,80})?\])"
    r"|(?i:</?(?:pre|code|br|p) ?/?>)"
)
_COMMENT = re.compile(r"//|/\*|#(?! ?\d+\W+\S{0,40}[0-9.]{40})")  # but "#12 ..." numbers a puzzle
_BEFORE_COMMENT = re.compile(r"(?:(?!\s#|\s//|[0-9.]{40}).)*+")
_NO_RECORD = re.compile(r"^\s*[#<]|[\[{(]\s*(?:[\[{\"']|\d,)")
_STRING_VARIABLE = re.compile(r"[\w\s*]{0,40}\b(\w+)\s*=\s*[\"']([0-9.]{81})[\"'];?\s*")
_LONE_CELL = re.compile(r"[-\s]*([0-9.]),?\s*")
_STRING_DEPTH_LIMIT = 4  # of documents inside the strings of documents

# A layer gives what it found on a line. It returns False to leave the line to the next layer.
_Reading = Generator[Found, None, bool]


class TextReader:
    def __init__(self, lines: Lines, depth: int = 0) -> None:
        self._lines, self._depth = lines, depth
        self._walker = Walker(lines.name, self._read_string)
        self._table = grids.Table(lines)
        self._header: records.Header | None = None
        self._variables: list[Node] = []  # in source code, which may hold a puzzle in pieces
        self._cages: list[Node] = []  # each written on its own, with no list around them
        self._title = ""  # for the next puzzle
        self._described = False  # whether the title is an .sdk's, which prose does not replace
        self._section = ""  # of a saved game
        self._no_markup_until = 0  # lines up to this one have proved not to be XML or YAML
        self._no_cages_until = 0

    def read(self) -> Iterator[Found | Run]:
        lines, fault = self._lines, None
        try:
            while True:
                if run := self._plain_run():
                    yield from self._flush()
                    self._take_title()
                    yield run
                elif line := next(lines, None):
                    yield from self._read_line(*line)
                else:
                    break
        except SourceError as error:
            fault = error
        yield from self._flush()
        if fault:
            raise fault

    def _plain_run(self) -> Run | None:
        header = self._header
        if self._depth or (header and header.plain_column is None):
            return None
        if header:
            return self._lines.take_run(header.names, header.plain_column)
        return self._lines.take_run()

    def _read_line(self, number: int, line: str) -> Iterator[Found]:
        if self._header and (yield from self._record(self._header, number, line)):
            return
        bare = line
        if not line.lstrip().startswith(("{", "[{")):
            bare, mark, comment = line.partition("# ")
            bare = _DECORATION.sub("", bare) + mark + comment
        text = bare.strip()
        if _COMMENT.match(text) or not (text or bare.count("\t") > 4):
            yield from self._labelled(self._table.blank_line())
            self._comment(number, text)
            return
        for layer in _LAYERS:
            if (yield from layer(self, number, line if layer is TextReader._code else bare)):
                return
        if not grids.is_rule(text):
            yield from self._labelled(self._table.end())
            self._prose(line, text)

    def _emit(self, finds: Iterable[Found]) -> _Reading:
        """Gives the finds after all that was waiting, and returns whether there were any."""
        if finds := list(finds):
            yield from self._flush()
            self._take_title()
            yield from finds
        return bool(finds)

    def _flush(self) -> Iterator[Found]:
        if self._cages:
            key = "?" if self._cages[0].bracket else "cages"  # a literal may be something else
            self._variables.append(Node("", self._cages, key, self._cages[0].line))
        if self._variables:
            variables, self._variables, self._cages = self._variables, [], []
            yield from self._walker.walk(Node(children=variables, line=variables[0].line))
        if self._table:
            yield from self._labelled(self._table.end())

    def _labelled(self, finds: Iterator[Found]) -> Iterator[Found]:
        """Grids with the role that their heading, or their section of a saved game, gives them."""
        for entry, role in finds:
            if self._section not in ("", "puzzle"):
                yield from [Found(entry, Role.PROGRESS)] * bool(entry.puzzle)
            else:
                yield Found(entry, _role_by_label(entry.title, role))

    def _record(self, header: records.Header, number: int, line: str) -> _Reading:
        if header.separator not in line or _NO_RECORD.search(re.sub(r'"[^"]*"', '"', line)):
            return False
        record = records.read_record(header, number, line, self._lines)
        return (yield from self._emit(self._walker.walk(record)))

    def _markup(self, number: int, line: str) -> _Reading:
        if number <= self._no_markup_until:
            return False
        first: Line = (number, line)
        if not (
            document := markup.parse_xml(first, self._lines)
            or markup.parse_yaml(first, self._lines)
        ):
            return False
        finds = self._walker.walk(document.tree) if document.tree else []
        if not finds and not document.declared:
            self._no_markup_until = document.taken[-1][0]
            self._lines.put_back(*document.taken[1:])
            if document.fault:
                yield from self._fault(*document.fault)
            return False
        if document.fault:
            finds.append(
                Found(Entry(self._lines.where(document.fault[0]), None, document.fault[1]))
            )
            self._no_markup_until = document.fault[0]
        self._lines.put_back((document.taken[-1][0], document.rest))
        yield from self._emit(finds)
        return True

    def _literals(self, number: int, line: str) -> _Reading:
        """Every literal that starts on this line, or on the line where one of them ends."""
        lines, at, taken, rest = self._lines, 0, False, []
        while start := literals.find_literal(line, at, _data_end(line, at), lines):
            parser = literals.Parser(lines, number, line, start[0])
            was_data = yield from self._literal(parser, start[1])
            rest.append(line[at : start[0] if was_data else parser.at])
            number, line, at, taken = parser.number, parser.line, parser.at, taken or was_data
        if taken and re.search(r"/\*|(?:[0-9.]\W{0,3}){17}", text := " ".join([*rest, line[at:]])):
            lines.put_back((number, text.lstrip(" ,;)")))
        if not taken and len(line) > LINE_LIMIT:
            raise lines.too_long(number, LINE_LIMIT)
        return taken

    def _literal(self, parser: literals.Parser, name: str) -> _Reading:
        number, index, found = parser.number, 0, False
        alone = not parser.line[: parser.at].strip()  # as JSON is, and unlike a type in source code
        try:
            for node in parser.parse(name, self._title):
                flat = node.is_flat and not any(item.key for item in node.items)
                if index or len(node.items) >= literals.BATCH or node.key == "unclosed":
                    found |= yield from self._emit(self._walker.walk(node, index))
                    index += len(node.items)
                elif (
                    flat and 7 <= len(node.items) <= 11 and all(len(i.text) < 5 for i in node.items)
                ):
                    row = grids.Row([item.text for item in node.items], False, number)
                    yield from self._labelled(
                        self._table.add(row._replace(title=self._take_title()))
                    )
                    found = True
                elif cages.is_cage(node):
                    found = yield from self._keep(node._replace(key=""))
                elif name:
                    if any(variable.key == name for variable in self._variables):
                        yield from self._flush()
                    yield from self._keep(node)
                    found = bool(self._walker.walk(node)) or not flat
                elif finds := self._walker.walk(node):
                    found = yield from self._emit(finds)
                elif alone and (node.get("puzzle") or node.get("cages")):
                    found = yield from self._fault(number, 'it needs "givens" or "cages"')
        except literals.UnclosedError:
            return (
                yield from self._fault(number, "not valid JSON or code: a bracket is not closed")
            )
        return found or parser.number != number

    def _keep(self, node: Node) -> _Reading:
        """Keeps a variable or a lone cage, which the next ones may complete."""
        if self._table:
            yield from self._flush()
        nodes = self._variables if node.key else self._cages
        nodes.append(node)
        self._take_title()
        if len(nodes) > 100:
            yield from self._flush()
        return True

    def _fault(self, number: int, cause: str) -> _Reading:
        return self._emit([Found(Entry(self._lines.where(number), None, cause))])

    def _cage_text(self, number: int, line: str) -> _Reading:
        if cage := cage_text.cage_on_line(number, line.strip()):
            if above := list(self._labelled(self._table.end())):
                yield from [*above[:-1], Found(above[-1].entry, Role.GIVENS)]
            return (yield from self._keep(cage))
        if number > self._no_cages_until and not self._table:
            node, self._no_cages_until = cage_text.take_number_lines((number, line), self._lines)
            if node:
                return (
                    yield from self._emit(self._walker.walk(node._replace(comment=self._title)))
                )
        if self._table or not (found := cage_text.take_map(line.strip(), self._lines)):
            return False
        entry = attempt(
            self._lines.where(number), lambda: cages.killer_from_map(*found), self._title
        )
        return (yield from self._emit([Found(entry, Role.CAGES)]))

    def _column(self, number: int, line: str) -> _Reading:
        """A grid with each cell on a line of its own."""
        taken = [(number, line)]
        while len(taken) <= 81 and _LONE_CELL.fullmatch(taken[-1][1]):
            taken.append(next(self._lines, (0, "")))
        self._lines.put_back(*taken[1:] if len(taken) <= LEAST_CELLS else taken[-1:])
        if len(taken) <= LEAST_CELLS:
            return False
        cells = [Node(text.strip("-, \t")) for _, text in taken[:-1]]
        return (yield from self._emit(self._walker.walk(Node(children=cells, line=number))))

    def _row(self, number: int, line: str) -> _Reading:
        if row := grids.parse_row(line):
            if self._variables or self._cages:
                yield from self._flush()
            yield from self._labelled(
                self._table.add(row._replace(number=number, title=self._take_title()))
            )
        return bool(row)

    def _code(self, number: int, line: str) -> _Reading:
        where = self._lines.where(number)
        if link := links.find_link(line):
            try:
                finds = list(self._read_string(links.decompress(link)))
            except PuzzleError as error:
                return (yield from self._fault(number, str(error)))
            finds = finds or [Found(Entry(where, None, "the link holds no puzzle"))]
            entries = [
                f.entry._replace(where=where, title=f.entry.title or self._title) for f in finds
            ]
            return (yield from self._emit(Found(entry, Role.PUZZLE) for entry in entries))
        if code := codes.find_code(line.strip()) or codes.find_code(
            _DECORATION.sub("", line).strip()
        ):
            entry = attempt(where, code[0], words.title_in(code[1]) or self._title)
            return (yield from self._emit([Found(entry)]))
        return False

    def _words(self, number: int, line: str) -> _Reading:
        if line.count(",") + line.count(";") + line.count("\t") > 79 and records.read_header(line):
            return False
        if variable := _STRING_VARIABLE.fullmatch(line):
            return (
                yield from self._keep(Node(variable[2], None, variable[1], number, self._title))
            )
        entries = words.read_line(self._lines.where(number), line.strip(" "))
        roles = [_role_by_label(entry.title or self._title, Role.UNNAMED) for entry in entries]
        return (yield from self._emit(map(Found, entries, roles)))

    def _prose(self, line: str, text: str) -> None:
        """A line without puzzle data may still be a header, a section's name or a title."""
        if section := re.fullmatch(r"\[([A-Za-z ]+)\]", text):
            name = section[1].lower()
            self._section = name if self._section or name == "puzzle" else ""
        elif header := records.read_header(line):
            self._header = header
        elif not self._described:
            is_code = "```" in text or (text.endswith((";", "=")) and not text.endswith(";;"))
            self._title = "" if is_code or len(text) > 60 else text.strip(',;\t":')

    def _comment(self, number: int, text: str) -> None:
        if text.startswith("/*"):
            self._title, closed, rest = text[2:].partition("*/")
            while not closed and (following := next(self._lines, None)):
                _, closed, rest = following[1].partition("*/")
            if not closed:
                raise SourceError(f"{self._lines.where(number)}: this comment is never closed")
            self._lines.put_back((number, re.sub(r"^(\s*/\*.*?\*/)++", "", rest)))
        elif text.startswith("#D"):
            self._title, self._described = text[2:], True
        elif text and not self._described and not re.match(r"#([ABCHLNSU]|[a-z]+\b)", text):
            self._title = text[2:] if text[0] == "/" else text[1:]

    def _take_title(self) -> str:
        title, self._title, self._described = self._title, "", False
        return title

    def _read_string(self, text: str) -> Iterator[Found]:
        check_document(self._lines.name, depth=(self._depth + 1) * 32 // _STRING_DEPTH_LIMIT)
        if text.startswith("version:"):
            text = " ".join(text.split())  # Open Sudoku breaks its code over lines
        text = re.sub(r"[\x00-\x08\x0e-\x19]", " ", text)
        lines = Lines(io.BytesIO(text.encode(errors="replace")).read, self._lines.name)
        return (f for f in TextReader(lines, self._depth + 1).read() if isinstance(f, Found))


def _role_by_label(label: str, otherwise: Role) -> Role:
    return Role.SOLUTION if re.match(r"(?i)\W*(solution|solved|answer)", label) else otherwise


def _data_end(line: str, start: int) -> int:
    """A bracket after a comment mark, or after a puzzle, belongs to a title."""
    match = _BEFORE_COMMENT.match(line, start, start + 4000)
    return match.end() if match else start


_LAYERS: list[Callable[[TextReader, int, str], _Reading]] = [
    TextReader._markup,
    TextReader._literals,
    TextReader._cage_text,
    TextReader._column,
    TextReader._row,
    TextReader._code,
    TextReader._words,
]
