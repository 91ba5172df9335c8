"""Everything that happened in one game, and the tree of positions that follows from it.

The log only grows. A move after an undo starts a new branch, so no position is ever dropped.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import chain
from typing import NamedTuple

from lafortuna.game.storage.banks import VERSION
from lafortuna.game.storage.binary import Reader
from lafortuna.game.storage.boards import pack_board, read_board
from lafortuna.game.storage.packing import pack_moves, read_moves
from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.game import HISTORY_LIMIT, Game
from lafortuna.game.sudoku.moves import Move, apply
from lafortuna.game.sudoku.puzzle import Puzzle

from .events import Event, Kind, compressed, pack_event, read_events


@dataclass(eq=False, slots=True)
class Node:
    """A position. Its key is a hash of the way to it, so it is the same in every sitting."""

    key: bytes
    seconds: int = 0  # when it was first reached
    parent: "Node | None" = field(default=None, repr=False)
    move: Move = ()  # from its parent
    depth: int = 0
    children: "dict[Move, Node]" = field(default_factory=dict, repr=False)
    checkpoint: bool = False
    _board: Board | None = field(default=None, repr=False)

    @property
    def board(self) -> Board:
        """Worked out when it is first asked for, from the nearest position that has one."""
        node, way = self, []
        while node._board is None:
            way.append(node)
            assert node.parent, "a root is made with its board"
            node = node.parent
        board = node._board
        for node in reversed(way):
            node._board = board = apply(board, node.move)
        return board

    def path(self) -> "list[Node]":
        """From its root to itself."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]


class Sitting(NamedTuple):
    """What one run added to a log. No other run changes it, so two at once cannot clash."""

    key: bytes
    save_version: int
    events: bytes


class Line(NamedTuple):
    """Moves that were undone or set aside."""

    end: Node
    moves: int  # those that are not on the way to the game's position

    @property
    def board(self) -> Board:
        return self.end.board


class Log:
    def __init__(self, puzzle: Puzzle, sittings: Iterable[Sitting] = ()) -> None:
        self._puzzle = puzzle
        self.here = Node(_key(b""), _board=Board.start(puzzle))
        self.line = [self.here]  # Undo and redo run along this.
        self._nodes = {self.here.key: self.here}
        self.events: list[tuple[Event, Node]] = []  # each with the position after it
        self._earlier = list(sittings)
        self._sitting_key, self._sitting = os.urandom(8), list[bytes]()
        for sitting in self._earlier:
            self._replay(sitting)

    def _replay(self, sitting: Sitting) -> None:
        """Of a damaged sitting nothing is read, and others are read where they do not need it."""
        placed = False
        with suppress(ValueError):
            version = sitting.save_version
            for event in read_events(sitting.events, version) if version <= VERSION else ():
                if event.kind in (Kind.GO, Kind.FOUND_BOARD):
                    placed = event.kind is Kind.FOUND_BOARD or event.data in self._nodes
                if placed:
                    self._apply(event, version)

    @property
    def sittings(self) -> tuple[list[Sitting], Sitting | None]:
        """The earlier ones, and this run's if anything has happened in it."""
        own = Sitting(self._sitting_key, VERSION, compressed(self._sitting))
        return self._earlier, own if self._sitting else None

    @property
    def nodes(self) -> list[Node]:
        """Every position but the bare puzzle, oldest first."""
        return list(self._nodes.values())[1:]

    def __len__(self) -> int:
        return len(self._nodes) - 1

    def record(self, kind: Kind, seconds: int, data: bytes = b"") -> None:
        if not self._sitting and kind is not Kind.GO:
            self.record(Kind.GO, seconds, self.here.key)
        event = Event(kind, seconds, data)
        self._sitting.append(pack_event(event))
        self._apply(event, VERSION)

    def play(self, move: Move, seconds: int, kind: Kind = Kind.MOVE) -> None:
        self.record(kind, seconds, pack_moves([move]))

    def go(self, node: Node, seconds: int) -> None:
        if node is not self.here:
            self.record(Kind.GO, seconds, node.key)

    def _apply(self, event: Event, save_version: int) -> None:
        here, reader = self.here, Reader(event.data, save_version)
        match event.kind:
            case Kind.MOVE | Kind.SOLVE | Kind.FOUND_MOVE:
                (move,) = read_moves(reader, len(event.data) // 2)
                if move not in here.children:
                    key = _key(here.key + bytes(chain(*move)))
                    node = Node(key, event.seconds, here, move, here.depth + 1)
                    here.children[move] = self._nodes[key] = node
                self.here = here.children[move]
                self.line[here.depth + 1 :] = [self.here]
            case Kind.FOUND_BOARD:
                board, key = read_board(reader, self._puzzle), _key(event.data)
                self.here = self._nodes.setdefault(key, Node(key, event.seconds, _board=board))
                self.line = [self.here]
            case Kind.GO:
                self.here = self._nodes[event.data]
                self.line = self._line_through(self.here)
            case Kind.CHECKPOINT:
                here.checkpoint = not here.checkpoint
        self.events.append((event, self.here))

    def _line_through(self, node: Node) -> list[Node]:
        return self.line if self.on_line(node) else node.path()

    def on_line(self, node: Node) -> bool:
        return node.depth < len(self.line) and self.line[node.depth] is node

    def take_in(self, game: Game) -> None:
        """Add what the log lacks of a game from an EEPROM, and go to that game's position."""
        starts = [node for node in self._nodes.values() if node.board == game.origin]
        if not starts:
            self.record(Kind.FOUND_BOARD, game.seconds, pack_board(game.origin))
        ways = (_known_part(start, game.history) for start in starts or [self.here])
        # A board can come about more than once. The likeliest is where play was last seen.
        way = max(ways, key=lambda way: (len(way), self.here in way))
        for move in game.history[len(way) - 1 :]:
            self.go(way[-1], game.seconds)
            self.play(move, game.seconds, Kind.FOUND_MOVE)
            way.append(self.here)
        if not self.on_line(way[-1]):
            self.go(way[-1], game.seconds)
        self.go(way[game.position], game.seconds)

    def lines(self) -> list[Line]:
        """Every end of the tree but the game's own position, the latest first."""
        ends = [node for node in self.nodes if not node.children and node is not self.here]
        own = set(self.line[: self.here.depth + 1])
        return [
            Line(end, sum(bool(node.move) and node not in own for node in end.path()))
            for end in reversed(ends)
        ]

    def checkpoint(self) -> Node | None:
        """The latest one before the game's position."""
        return next((n for n in reversed(self.line[: self.here.depth]) if n.checkpoint), None)

    def whole_game(self, game: Game, node: Node) -> Game:
        """The game at a position, with every move of its line, which no EEPROM could hold."""
        root, *line = self._line_through(node)
        history = tuple(node.move for node in line)
        kept = game.seconds, game.outcome, game.details
        return Game(game.level, root.board, history, node.depth, *kept)

    def game_at(self, game: Game, node: Node) -> Game:
        """The same, with as many of the moves on either side of it as an EEPROM holds."""
        line = self._line_through(node)
        moves = tuple(each.move for each in line[1:])
        first, end, room = node.depth, node.depth, HISTORY_LIMIT
        while True:
            back = first > 0 and len(moves[first - 1]) <= room
            first, room = (first - 1, room - len(moves[first - 1])) if back else (first, room)
            onward = end < len(moves) and len(moves[end]) <= room
            end, room = (end + 1, room - len(moves[end])) if onward else (end, room)
            if not back and not onward:
                break
        kept = game.seconds, game.outcome, game.details
        return Game(game.level, line[first].board, moves[first:end], node.depth - first, *kept)


def _known_part(start: Node, moves: Iterable[Move]) -> list[Node]:
    way = [start]
    for move in moves:
        if move not in way[-1].children:
            break
        way.append(way[-1].children[move])
    return way


def _key(data: bytes) -> bytes:
    return blake2b(data, digest_size=8).digest()
