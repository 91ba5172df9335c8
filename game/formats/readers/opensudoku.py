"""Open Sudoku's XML: packs, and exports that hold progress too."""

import io
from collections.abc import Iterator
from xml.parsers import expat

from lafortuna.game.formats.entry import Entry
from lafortuna.game.formats.source import Lines, SourceError
from lafortuna.game.sudoku.puzzle import Puzzle, PuzzleError

from .cells import attempt, from_line, from_values, wrong_length


def read_xml(first: int, lines: Lines) -> Iterator[Entry]:
    """The rest of the source. Games before a fault in the XML are still given."""
    document = io.StringIO()
    for _, line in lines:
        document.write(line + "\n")
        lines.check(first, size=document.tell())
    parser = expat.ParserCreate()
    path: list[str] = []
    games: list[tuple[int, str, str]] = []
    name = ""

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal name
        path.append(tag)
        number = first + parser.CurrentLineNumber - 1
        lines.check(number, depth=len(path))
        if tag in ("folder", "name"):
            name = attributes.get("name", "")
        elif tag == "game":
            games.append((number, attributes.get("data", ""), name))

    def text(data: str) -> None:
        nonlocal name
        if path[-1] == "name" and len(name) < 200:
            name += data

    def refuse(*_: object) -> None:
        raise SourceError(
            f"{lines.where(first)}: XML that declares entities or defaults is not read"
        )

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: path.pop()
    parser.CharacterDataHandler = text
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse  # both multiply text
    fault = None
    try:
        parser.Parse(document.getvalue().lstrip().encode(errors="replace").decode(), True)
    except expat.ExpatError as error:
        where = lines.where(first + error.lineno - 1)
        fault = Entry(where, None, f"not valid XML: {expat.ErrorString(error.code)}")
    for index, (number, data, pack) in enumerate(games, 1):
        yield _game(lines.where(number), data, f"{pack.strip()} {index}" if pack else "")
    if fault:
        yield fault


def _game(where: str, data: str, title: str) -> Entry:
    return attempt(where, lambda: Puzzle(_givens(data.strip())), title)


def _givens(data: str) -> bytes:
    if not data.startswith("version:"):
        return from_line(data)
    fields = "".join(data.removeprefix("version:").split()[1:]).rstrip("|").split("|")
    if len(fields) != 3 * 81:
        raise wrong_length(len(fields) // 3)
    if not set(fields[2::3]) <= {"0", "1"}:
        raise PuzzleError("its cells are not value|notes|editable")
    cells = zip(fields[::3], fields[2::3], strict=True)
    return from_values([value if editable == "0" else 0 for value, editable in cells])
