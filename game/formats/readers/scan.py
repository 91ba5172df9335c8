"""Goes through a source once, and hands each stretch to the reader of its format."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from lafortuna.game.formats.entry import Entry
from lafortuna.game.formats.source import LINE_LIMIT, Lines, SourceError
from lafortuna.game.sudoku.grid import grid_from_text
from lafortuna.game.sudoku.puzzle import Puzzle

from . import fields
from .arrays import read_arrays
from .cells import Found, attempt
from .codes import find_code
from .grids import Grids, is_rule, parse_row
from .opensudoku import read_xml
from .records import read_records

# The lines of big collections, which skip the search for a format: bare, from a bank, or titled.
_PLAIN = re.compile(r"(?:[0-9a-f]{12} +)?([0-9.]{81})(?: +[0-9.]{1,6})? *(?:#([ -~]{0,200}))?")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
_QUOTING = re.compile(r"^ *(?:> ?)+")
_TAGS = re.compile(
    r"(?i)\[/?(?:code|quote|b|i|u|color|size|font)(?:=[^\]]{0,80})?\]|</?(?:pre|code|br|p) ?/?>"
)
_SECTION = re.compile(r"\[([A-Za-z ]+)\]")
_XML = re.compile(r"<(\?xml|opensudoku|!DOCTYPE (?!(?i:html)))")
_RECORD = re.compile(r"[\[\s]*+\{\s*(\}|\"(?![0-9.]*\"\s*[,}]))")
_ARRAY = re.compile(r"""[\[{][\[{\s]*+($|\d(\.0*)?\s*(,|\s\d|$)|NaN|null|None|["']|/[*/])""")
_ASSIGNMENT = re.compile(r"[\w\s*\[\]:<>,.]{1,200}=[\w\s.(\[\]]{0,30}?(?=[\[{](?!\]))")


def scan(lines: Lines) -> Iterator[Found]:
    return _Scanner(lines).run()


class _Scanner:
    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._grids = Grids(lines)
        self._header: fields.Header | None = None
        self._title = ""  # for the next puzzle
        self._titled = False  # by an .sdk's description, which other lines do not replace
        self._saved_game = False

    def run(self) -> Iterator[Found]:
        lines, grids = self._lines, self._grids
        try:
            for number, line in lines:
                if (plain := _PLAIN.fullmatch(line)) and not grids.waiting:
                    self._take_title()
                    puzzle, title = Puzzle(grid_from_text(plain[1])), (plain[2] or "").strip()
                    yield Found(Entry(lines.where(number), puzzle, title=title))
                elif line or grids.waiting:
                    yield from self._line(number, line)
        except SourceError:
            yield from grids.end()
            raise
        yield from grids.end()

    def _line(self, number: int, line: str) -> Iterator[Found]:
        if _BINARY.search(line):
            raise SourceError(f"{self._lines.where(number)}: this is not a text file")
        if self._header and line[:1] != "#":
            row_entry = fields.read_row(self._header, number, line, self._lines)
            if row_entry:
                yield from self._after_grids([row_entry], stated=True)
                return
        bare = _QUOTING.sub("", line)
        if not bare.lstrip().startswith(("{", "[{")):
            bare, mark, comment = bare.partition("# ")
            bare = _TAGS.sub("", bare) + mark + comment
        text = bare.strip()
        if row := (None if text[:1] == "#" or is_rule(bare) else parse_row(bare)):
            yield from self._grids.add(row._replace(number=number, title=self._take_title()))
        elif not text or text.startswith(("#", "//", "/*")):
            yield from self._grids.pause()
            self._comment(number, text)
        elif not is_rule(text):
            yield from self._grids.end()
            yield from self._other(number, line, text)

    def _after_grids(self, entries: Iterable[Entry], *, stated: bool) -> Iterator[Found]:
        if self._grids.waiting:
            yield from self._grids.end()
        for entry in entries:
            yield Found(entry, stated=stated)

    def _other(self, number: int, line: str, text: str) -> Iterator[Found]:
        lines, where = self._lines, self._lines.where(number)
        if (assigned := _ASSIGNMENT.match(text)) and _ARRAY.match(text, assigned.end()):
            text = text[assigned.end() :]
        opening = self._opening(text)
        if _XML.match(text) or _RECORD.match(opening):
            lines.put_back((number, text))
            self._take_title()
            entries = read_xml(number, lines) if text[0] == "<" else read_records(lines)
            yield from self._after_grids(entries, stated=True)
        elif _ARRAY.match(opening):
            lines.put_back((number, text))
            yield from map(Found, read_arrays(lines, self._take_title()))
        elif len(text) > LINE_LIMIT:
            cause = f"the line is longer than the limit of {LINE_LIMIT:,} characters"
            raise SourceError(f"{where}: {cause}")
        elif section := _SECTION.fullmatch(text):
            self._section(section[1].lower())
        elif code := find_code(line.strip()) or find_code(text):
            above = self._take_title()
            yield Found(attempt(where, code[0], fields.title_in(code[1]) or above))
        elif found := fields.read_line(where, text):
            self._take_title()
            yield from map(Found, found)
        elif spread := fields.read_spread(where, text):
            yield Found(spread)
        elif header := fields.read_header(line):
            self._header = header
        elif not self._titled:  # prose: the title of what follows, if it is short
            code_like = text.endswith((";", "=", "```")) and not text.endswith(";;")
            self._title = "" if code_like or len(text) > 60 else text.strip(',;\t":')

    def _opening(self, text: str) -> str:
        """The line, with the start of the next ones if it has only brackets to judge by."""
        ahead = []
        if text[0] in "[{":
            for line in islice(self._lines, 0 if text.strip("[{ \t") else 8):
                ahead.append(line)
                if line[1].strip("[{ \t"):
                    break
        self._lines.put_back(*ahead)
        return " ".join([text, *(line[:200] for _, line in ahead)])

    def _comment(self, number: int, text: str) -> None:
        if text.startswith("/*"):
            text, closed, rest = text[2:].partition("*/")
            while not closed and (following := next(self._lines, None)):
                _, closed, rest = following[1].partition("*/")
            if not closed:
                raise SourceError(f"{self._lines.where(number)}: this comment is never closed")
            if len(rest) < 2000:
                self._lines.put_back((number, rest))
            else:
                self._lines.put_back((number, re.sub(r"^(\s*/\*.*?\*/)++", "", rest)))
            self._title = text
        elif text.startswith("#D"):
            self._title, self._titled = text[2:], True
        elif text and not self._titled and not re.match(r"#([ABCHLNSU]|[a-z]+\b)", text):
            self._title = text[2:] if text[0] == "/" else text[1:]

    def _section(self, name: str) -> None:
        """In a saved game, the sections after [Puzzle] hold progress."""
        if name == "puzzle":
            self._saved_game = True
        elif self._saved_game:
            for _, line in self._lines:
                if line.strip().lower() == "[puzzle]":
                    break

    def _take_title(self) -> str:
        title, self._title, self._titled = self._title, "", False
        return title
