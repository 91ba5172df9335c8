"""Goes through a text once, and offers each line to the layers until one accounts for it."""

import io
import re
from collections.abc import Callable, Generator, Iterable, Iterator

from lafortuna.game.formats.entry import Entry
from lafortuna.game.formats.errors import SourceError
from lafortuna.game.formats.limits import DEPTH_LIMIT, LINE_LIMIT, check_document
from lafortuna.game.sudoku.puzzle import PuzzleError

from . import cage_text, cages, codes, grids, links, literals, markup, records, words
from .cells import LEAST_CELLS, Found, Role, attempt, with_plain_cells
from .lines import Lines, Run
from .tree import Node
from .unread import Unread
from .walker import Walker

_DECORATION = re.compile(
    r"^ *(?:> ?)+|(?i:\[/?(?:code|quote|b|i|u|color|size|font)(?:=[^\]]{0,80})?\])"
    r"|(?i:</?(?:pre|code|br|p) ?/?>)|\x1b\[[\d;]*m|\*\*(?=[\d.]{81}\*\*)|\*\*(?<=[\d.]{81}\*\*)"
)
_COMMENT = re.compile(r"//|/\*|#(?! ?\d+\W+\S{0,40}[0-9.]{40})")  # but "#12 ..." numbers a puzzle
_STRING_VARIABLE = re.compile(r"[\w\s*]{0,40}\b(\w+)\s*=\s*[\"']([0-9.]{81})[\"'];?\s*")
_LONE_CELL = re.compile(r"[-\s]*([0-9.]),?\s*")
_STRING_DEPTH_LIMIT = 4  # of documents inside the strings of documents


class TextReader:
    def __init__(self, lines: Lines, depth: int = 0) -> None:
        self._lines, self._depth = lines, depth
        self._walker = Walker(lines.name, self._read_string)
        self._ready: list[Found | Run] = []
        self._table = grids.Table(lines, self._add_grid)
        self._unread = Unread()
        self._header: records.Header | None = None
        self._variables: list[Node] = []  # in source code, which may hold a puzzle in pieces
        self._cages: list[Node] = []  # each written on its own, with no list around them
        self._title = ""  # for the next puzzle
        self._described = False  # whether the title is an .sdk's, which prose does not replace
        self._section = ""  # of a saved game
        self._no_markup_until = 0  # lines up to this one have proved not to be XML or YAML
        self._no_cages_until = 0

    def read(self) -> Iterator[Found | Run]:
        fault = None
        try:
            while self._plain_run() or (yield from self._next_line()):
                yield from self._take_ready()
        except SourceError as error:
            fault = error
        self._flush()
        yield from self._take_ready()
        if fault:
            raise fault

    def _plain_run(self) -> bool:
        header = self._header or records.Header("", ())
        if self._depth or (self._header and header.plain_column is None):
            return False
        run = self._lines.take_run(header.names, header.plain_column)
        return self._give([run] if run else [])

    def _next_line(self) -> Generator[Found | Run, None, bool]:
        """Reads a line, with any others that belong to it. Returns False at the text's end."""
        number, line = next(self._lines, (0, ""))
        if not number or self._record(number, line):
            return bool(number)
        bare = with_plain_cells(_undecorated(line))
        if self._comment(number, bare) or self._markup(number, bare):
            return True
        if (yield from self._literals(number, bare)):
            return True
        for layer in _LINE_LAYERS:
            if layer(self, number, line if layer is TextReader._code else bare):
                return True
        if not self._prose(line, bare.strip()):
            self._report_unread(self._unread.add(number, bare))
        return True

    def _give(self, finds: Iterable[Found | Run]) -> bool:
        """Puts the finds after all that was waiting, and returns whether there were any."""
        if finds := list(finds):
            self._flush()
            self._take_title()
            self._ready += finds
        return bool(finds)

    def _fault(self, number: int, cause: str) -> bool:
        return self._give([Found(Entry(self._lines.where(number), None, cause))])

    def _keep(self, node: Node) -> bool:
        """Keeps a variable or a lone cage, which the next ones may complete."""
        if self._table or any(variable.key == node.key for variable in self._variables):
            self._flush()
        nodes = self._variables if node.key else self._cages
        nodes.append(node)
        self._take_title()
        if len(nodes) > 100:
            self._flush()
        return True

    def _add_row(self, number: int, row: grids.Row) -> bool:
        if self._variables or self._cages:
            self._flush()
        if len(row.cells) == 9 and not self._table:
            self._report_unread(self._unread.end())
        self._table.add(row._replace(number=number, title=self._take_title()))
        return True

    def _add_grid(self, found: Found) -> None:
        """A grid's heading, or its section of a saved game, may say what it is."""
        self._unread.end()  # its rows are accounted for
        if self._section in ("", "puzzle"):
            self._ready.append(Found(found.entry, _role_by_label(found.entry.title, found.role)))
        elif found.entry.puzzle:
            self._ready.append(Found(found.entry, Role.PROGRESS))

    def _flush(self) -> None:
        if self._cages:
            key = "?" if self._cages[0].bracket else "cages"  # a literal may be something else
            self._variables.append(Node("", self._cages, key, self._cages[0].line))
        if self._variables:
            variables, self._variables, self._cages = self._variables, [], []
            self._ready += self._walker.walk(Node(children=variables, line=variables[0].line))
        self._table.end()
        self._report_unread(self._unread.end())

    def _report_unread(self, number: int) -> None:
        if number:
            self._fault(number, "the lines from here look like a puzzle, but in no known form")

    def _take_ready(self) -> list[Found | Run]:
        ready, self._ready = self._ready, []
        return ready

    def _take_title(self) -> str:
        title, self._title, self._described = self._title, "", False
        return title

    def _record(self, number: int, line: str) -> bool:
        record = self._header and records.read_record(self._header, number, line, self._lines)
        return self._give(self._walker.walk(record) if record else [])

    def _markup(self, number: int, line: str) -> bool:
        if number <= self._no_markup_until:
            return False
        first, lines = (number, line), self._lines
        if not (document := markup.parse_xml(first, lines) or markup.parse_yaml(first, lines)):
            return False
        found = self._give(self._walker.walk(document.tree) if document.tree else [])
        if document.fault:
            self._fault(*document.fault)
        if found or document.declared:
            lines.put_back((document.taken[-1][0], document.rest))
            return True
        self._no_markup_until = document.taken[-1][0]
        lines.put_back(*document.taken[1:])
        return False

    def _literals(self, number: int, line: str) -> Generator[Found | Run, None, bool]:
        """Every literal that starts on this line, or on the line where one of them ends."""
        lines, at, taken, rest = self._lines, 0, False, []
        while start := literals.find_literal(line, at, lines):
            (opening, name), index, is_data = start, 0, False
            parser = literals.Parser(lines, number, line, opening)
            alone = not line[:opening].strip()  # as JSON is, and unlike a type in source code
            try:
                for node in parser.parse(name, self._title):
                    if index or len(node.items) >= literals.BATCH or node.key == "unclosed":
                        is_data |= self._give(self._walker.walk(node, index))
                        index += len(node.items)
                    else:
                        is_data = self._literal(number, node, name, alone)
                    yield from self._take_ready()  # a list may be too long to hold
            except literals.UnclosedError:
                is_data = self._fault(number, "not valid JSON or code: a bracket is not closed")
            is_data |= parser.number != number
            rest.append(line[at : opening if is_data else parser.at])
            number, line, at, taken = parser.number, parser.line, parser.at, taken or is_data
        if taken and re.search(r"/\*|(?:[0-9.]\W{0,3}){17}", text := " ".join([*rest, line[at:]])):
            lines.put_back((number, text.lstrip(" ,;)")))
        if not taken and len(line) > LINE_LIMIT:
            raise lines.too_long(number, LINE_LIMIT)
        return taken

    def _literal(self, number: int, node: Node, name: str, alone: bool) -> bool:
        flat = node.is_flat and not any(item.key for item in node.items)
        if flat and 7 <= len(node.items) <= 11 and all(len(item.text) < 5 for item in node.items):
            return self._add_row(number, grids.Row([item.text for item in node.items]))
        if cages.is_cage(node):
            return self._keep(node._replace(key=""))
        if name:
            self._keep(node)
            return not flat or bool(self._walker.walk(node))
        if self._give(self._walker.walk(node)):
            return True
        meant = alone and bool(node.get("puzzle") or node.get("cages"))
        return meant and self._fault(number, 'it needs "givens" or "cages"')

    def _cage_text(self, number: int, line: str) -> bool:
        if cage := cage_text.cage_on_line(number, line.strip()):
            self._table.end()
            if self._ready and isinstance(above := self._ready[-1], Found):
                self._ready[-1] = Found(above.entry, Role.GIVENS)
            return self._keep(cage)
        if self._table:
            return False
        node = None
        if number > self._no_cages_until:
            node, self._no_cages_until = cage_text.take_number_lines((number, line), self._lines)
        node = node or cage_text.take_map((number, line), self._lines)
        finds = self._walker.walk(node._replace(comment=self._title)) if node else []
        return self._give(finds)

    def _column(self, number: int, line: str) -> bool:
        """A grid with each cell on a line of its own."""
        if not _LONE_CELL.fullmatch(line):
            return False
        taken = [(number, line), *self._lines.take_while(_LONE_CELL.fullmatch, 80)]
        if len(taken) < LEAST_CELLS:
            self._lines.put_back(*taken[1:])
            return False
        cells = [Node(text.strip("-, \t")) for _, text in taken]
        return self._give(self._walker.walk(Node(children=cells, line=number)))

    def _row(self, number: int, line: str) -> bool:
        row = grids.parse_row(line)
        if row and len(row.cells) != 9:  # the table may drop such rows as stray numbers
            ended = self._unread.add(number, line)
            self._report_unread(0 if self._table else ended)
        return row is not None and self._add_row(number, row)

    def _code(self, number: int, line: str) -> bool:
        where = self._lines.where(number)
        if link := links.find_link(line):
            try:
                entries = [found.entry for found in self._read_string(links.decompress(link))]
            except PuzzleError as error:
                return self._fault(number, str(error))
            entries = [e._replace(where=where, title=e.title or self._title) for e in entries]
            found = self._give(Found(entry, Role.PUZZLE) for entry in entries)
            return found or self._fault(number, "the link holds no puzzle")
        if len(several := codes.codes_among_words(line)) > 1:
            return self._give(Found(attempt(where, read, self._title)) for read in several)
        if code := codes.find_code(line.strip()) or codes.find_code(_undecorated(line).strip()):
            read, after = code
            return self._give([Found(attempt(where, read, words.title_in(after) or self._title))])
        return False

    def _words(self, number: int, line: str) -> bool:
        if line.count(",") + line.count(";") + line.count("\t") > 79 and records.read_header(line):
            return False
        if variable := _STRING_VARIABLE.fullmatch(line):
            return self._keep(Node(variable[2], None, variable[1], number, self._title))
        entries = words.read_line(self._lines.where(number), line.strip(" "))
        roles = [_role_by_label(entry.title or self._title, Role.UNNAMED) for entry in entries]
        return self._give(map(Found, entries, roles))

    def _damaged_code(self, number: int, line: str) -> bool:
        cause = "this looks like a puzzle's code, but a character in it is wrong"
        return codes.is_damaged_code(line) and self._fault(number, cause)

    def _prose(self, line: str, text: str) -> bool:
        """An unread line may be a section's name, a title or a header. True means a header."""
        if grids.is_rule(text):
            return False
        self._table.end()
        if section := re.fullmatch(r"\[([A-Za-z ]+)\]", text):
            name = section[1].lower()
            self._section = name if self._section or name == "puzzle" else ""
        elif header := records.read_header(line):
            self._header = header
            return True
        elif not self._described:
            is_code = "```" in text or (text.endswith(tuple(";={")) and not text.endswith(";;"))
            self._title = "" if is_code or len(text) > 60 else text.strip(',;\t":')
        return False

    def _comment(self, number: int, line: str) -> bool:
        """Also a blank line, though not a spreadsheet's row of tabs."""
        text = line.strip()
        if not _COMMENT.match(text) and (text or line.count("\t") > 4):
            return False
        self._table.blank_line()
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
        return True

    def _read_string(self, text: str) -> Iterator[Found]:
        depth = self._depth + 1
        check_document(self._lines.name, depth=depth * DEPTH_LIMIT // _STRING_DEPTH_LIMIT)
        if text.startswith("version:"):
            text = " ".join(text.split())  # Open Sudoku breaks its code over lines
        text = re.sub(r"[\x00-\x08\x0e-\x19]", " ", text)
        lines = Lines(io.BytesIO(text.encode(errors="replace")).read, self._lines.name)
        return (found for found in TextReader(lines, depth).read() if isinstance(found, Found))


def _undecorated(line: str) -> str:
    """Without a forum's tags and an e-mail's quoting, which JSON and titles may keep."""
    if line.lstrip().startswith(("{", "[{")):
        return line
    before, mark, comment = line.partition("# ")
    return _DECORATION.sub("", before) + mark + comment


def _role_by_label(label: str, otherwise: Role) -> Role:
    return Role.SOLUTION if re.match(r"(?i)\W*(solution|solved|answer)", label) else otherwise


# What a line outside any document may be. Each returns whether it has accounted for the line.
_LINE_LAYERS: list[Callable[[TextReader, int, str], bool]] = [
    TextReader._cage_text,
    TextReader._column,
    TextReader._row,
    TextReader._code,
    TextReader._words,
    TextReader._damaged_code,
]
