"""Playing a game: the cursor, the selection, and how input becomes moves."""

from lafortuna.game.archive.log import Node
from lafortuna.game.sudoku import editing
from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.game import Game, Outcome
from lafortuna.game.sudoku.grid import DIGITS, digits_in
from lafortuna.game.sudoku.moves import WHOLE_BOARD, Action, Edit, Move, apply
from lafortuna.game.ui.gestures import Arrow, Chord, Drag, Gesture, Select, Turn, Typed
from lafortuna.game.ui.graphics.canvas import Canvas
from lafortuna.game.ui.screen import Stage
from lafortuna.game.ui.views.grid import Marks
from lafortuna.game.ui.views.panel import Panel

from .board_screen import BoardScreen
from .help import show_help
from .play_actions import BY_ARROW, BY_KEY, CHECK, PAUSE
from .play_aids import Aids, Guard
from .play_commands import Commands
from .play_panel import play_panel
from .play_tools import Tool
from .win import WinScreen

_NOTE_KEYS = {f"shift+{digit}": digit for digit in DIGITS}
_ENTRY_KEYS = {f"ctrl+{digit}": digit for digit in DIGITS}
_MANY_MOVES = 5  # The player is told where so many undone moves have gone.
_NOTE_SETTERS = (Action.ALL_NOTES, Action.NO_NOTES, Action.FILL_CANDIDATES, Action.FILL_NOTES)


class PlayScreen(BoardScreen):
    takes_chords_and_drags = True

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.notes_mode: bool = False
        self.picked = 1  # The wheel picks this digit in notes mode and in digit first.
        self.selection: frozenset[int] = frozenset()  # While it is empty, the cursor is used.
        self.tool: Tool | None = None
        self.aids = Aids(stage)
        self.commands: Commands = Commands(self)
        self._guard = Guard(stage)
        for move in self.game.history[: self.game.position]:
            self._follow(move)

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def board(self) -> Board:
        return self.game.board

    @property
    def targets(self) -> frozenset[int]:
        """The cells that a command acts on."""
        return self.selection or frozenset([self.cursor])

    @property
    def noting(self) -> bool:
        """Whether a digit is a note. It always is in several cells, which cannot share an entry."""
        return self.notes_mode or len(self.selection) > 1

    @property
    def picking(self) -> bool:
        """Whether the wheel picks a digit, instead of changing the cursor's cell."""
        return self.noting or self.session.settings.digit_first

    @property
    def timed(self) -> bool:
        return self.game.open

    @property
    def due(self) -> int | None:
        return min((t for t in (super().due, self.aids.due) if t is not None), default=None)

    def tick(self) -> None:
        super().tick()
        self.aids.tick()

    def settle(self) -> None:
        if self.tool and self.tool.brief:
            self.tool = None
        super().settle()

    def handle(self, gesture: Gesture) -> None:
        if self.tool and self.tool.handle(gesture):
            return
        if isinstance(gesture, Chord) and isinstance(gesture.control, Turn):
            # This goes through the cell's own notes, so a lone note is one click away.
            notes = (
                () if self.board.cells[self.cursor] else digits_in(self.board.notes[self.cursor])
            )
            self.dial(gesture.control.steps, (0, *(notes or DIGITS)), settles=False)
        else:
            super().handle(gesture)

    def command(self, gesture: Gesture) -> None:
        match gesture:
            case Select(False):
                self._press_centre()
            case Typed("escape") if self.selection:
                self.selection = frozenset()
            case Select(True):
                PAUSE.run(self)
            case Chord(Arrow(across, down)):
                BY_ARROW[across, down].run(self)
            case Drag():
                self._drag(gesture)
            case Typed(name) if name in _NOTE_KEYS:
                self.toggle_note(_NOTE_KEYS[name])
            case Typed(name) if name in _ENTRY_KEYS:
                self.enter(_ENTRY_KEYS[name])
            case Typed(name) if name in BY_KEY:
                BY_KEY[name].run(self)

    def step(self, arrow: Arrow) -> None:
        before = self.targets
        super().step(arrow)
        if arrow.extend:
            self.selection = before | {self.cursor}
        elif not (self.tool and self.tool.keeps_selection):
            self.selection = frozenset()

    def turn(self, steps: int) -> None:
        if self.picking:
            self.picked = (self.picked - 1 + steps) % 9 + 1
        elif self._guard.allows_wheel(self.cursor):
            super().turn(steps)

    def type_digit(self, digit: int) -> None:
        if not digit:
            self.erase()
        elif self.session.settings.digit_first and not self.selection:
            self.picked = digit
        elif self.noting:
            self.toggle_note(digit)
        else:
            self.enter(digit)

    def press_digit(self, digit: int) -> None:
        """Handle a click on one of the panel's digits."""
        erases = not self.picking and digit == self.board.cells[self.cursor]
        self.handle(Typed("0" if erases else str(digit)))

    def press_digit_long(self, digit: int) -> None:
        """A right click on a digit does what the other mode would do."""
        (self.enter if self.noting else self.toggle_note)(digit)

    def point(self, cell: int) -> None:
        if not (self.tool and self.tool.point(cell)):
            self.cursor, self.selection = cell, frozenset()
            if self.session.settings.digit_first and not self.tool:
                self._use_picked(as_note=self.noting)

    def point_long(self, cell: int) -> None:
        self.cursor, self.selection = cell, frozenset()
        if self.session.settings.digit_first:
            self._use_picked(as_note=not self.noting)
        elif self.board.lone_note(cell):
            self.place_lone_notes()

    def _press_centre(self) -> None:
        settings = self.session.settings
        if settings.digit_first and not self.selection:
            self._use_picked(as_note=self.noting)
        elif self.noting:
            self.toggle_note(self.picked)
        elif settings.centre_places_lone_note and self.board.lone_note(self.cursor):
            self.place_lone_notes()
        else:
            CHECK.run(self)

    def _use_picked(self, *, as_note: bool) -> None:
        """In digit first, a filled cell is never overwritten: its digit is picked instead."""
        held = self.board.cells[self.cursor]
        if not held:
            (self.toggle_note if as_note else self.enter)(self.picked)
        elif held == self.picked and not as_note and not self.board.is_given(self.cursor):
            if self._guard.allows(self.cursor, 0):
                self.write(0)
        else:
            self.picked = held

    def _drag(self, drag: Drag) -> None:
        if not (cells := self.layout.cells_along(drag.start, drag.end)):
            return
        before = self.targets if drag.extend else frozenset()
        if drag.start == drag.end and len(before) > 1:
            self.selection = before ^ set(cells)
        else:
            self.selection = before | set(cells)
        self.cursor = cells[-1] if cells[-1] in self.selection else min(self.selection)

    def enter(self, digit: int) -> None:
        """Write a digit in the cursor's cell, whatever the mode."""
        if self._guard.allows(self.cursor, digit):
            self.write(digit)

    def place(self, digit: int) -> None:
        self.play((Edit(Action.PLACE, self.cursor, digit),))

    def place_lone_notes(self) -> None:
        lone = [(cell, self.board.lone_note(cell)) for cell in sorted(self.targets)]
        move = tuple(Edit(Action.PLACE, cell, digit) for cell, digit in lone if digit)
        self.edit(move, otherwise="No lone note is here")

    def erase(self) -> None:
        if not (move := editing.erasing(self.board, self.targets)):
            self.editable()
        elif move[0].action is not Action.PLACE or self._guard.allows(move[0].cell, 0):
            self.edit(move)

    def toggle_notes_mode(self) -> None:
        self.notes_mode = not self.notes_mode

    def toggle_note(self, digit: int) -> None:
        self.picked = digit
        move = editing.toggling_note(self.board, self.targets, digit)
        self.edit(move, otherwise="Only empty cells take notes")

    def set_notes(self, action: Action) -> None:
        move = tuple(Edit(action, c) for c in sorted(self.targets) if not self.board.cells[c])
        self.edit(move, otherwise="Only empty cells take notes")

    def play(self, move: Move) -> bool:
        """Make a move, and take the cursor to it."""
        if made := self.edit(move):
            self._follow(move)
        return made

    def edit(self, move: Move, *, otherwise: str = "") -> bool:
        """Make a move and return whether it changed anything. An empty one gets a remark."""
        if not move:
            self.stage.remark = otherwise
            return False
        board = self.board
        if not _changes(board, move):
            return False
        log, was_open = self.session.keeper.log, self.game.open
        undone = len(log.line) - 1 - log.here.depth

        def played() -> None:
            if was_open and self.game.outcome is Outcome.WON:
                self.tool, self.selection = None, frozenset()
                self.session.request_flush()
                self.stage.push(WinScreen(self.stage))
            elif undone >= _MANY_MOVES:
                detail = f"The {undone} moves that you undid are kept under Tools, in Lines."
                self.stage.say("Moves set aside", detail)

        tidy = self.session.settings.sweep_notes
        return self.session.play(editing.with_tidying(board, move) if tidy else move, played)

    def seek(self, moves: int) -> None:
        """Undo so many moves if the number is negative, or else redo them."""
        log = self.session.keeper.log
        depth = min(max(log.here.depth + moves, 0), len(log.line) - 1)
        if depth == log.here.depth:
            self.stage.remark = "Nothing to undo" if moves < 0 else "Nothing to redo"
            return
        if not depth and log.here.depth > 1:
            self.stage.remark = "All undone. Hold Redo to go back"
        self.go_to(log.line[depth])

    def go_to(self, node: Node) -> None:
        """The cursor goes to the last move that is undone or made on the way."""
        log = self.session.keeper.log
        back = log.on_line(node) and node.depth < log.here.depth
        move = log.line[node.depth + 1].move if back else node.move
        self.session.go_to(node, lambda: self._follow(move))

    def _follow(self, move: Move) -> None:
        if move and move[0].action not in WHOLE_BOARD and move[0].cell not in self.selection:
            self.cursor, self.selection = move[0].cell, frozenset()

    def leave(self) -> None:
        self.aids.leave()

    def open_help(self) -> None:
        show_help(self.stage)

    def solve(self, *, watch: bool = False) -> None:
        self.commands.solve(watch=watch)

    def marks(self, board: Board) -> Marks:
        settings = self.session.settings
        cross_hair = settings.highlight_peers and not self.selection
        highlight = settings.highlight_digit or settings.digit_first
        return Marks(
            cursor=self.cursor,
            clashes=board.clashes if settings.show_clashes else frozenset(),
            impossible=board.impossible_sums if settings.show_clashes else frozenset(),
            peers=board.puzzle.peers[self.cursor] if cross_hair else frozenset(),
            digit=self.current_digit(board) if highlight else 0,
            selection=self.selection,
            wrong=self.aids.wrong_cells(board),
            candidates=board.candidates_within_sums() if settings.show_impossible_notes else None,
        )

    def current_digit(self, board: Board) -> int:
        return self.picked if self.picking else board.cells[self.cursor]

    def panel(self, board: Board) -> Panel:
        panel = play_panel(self, board)
        return self.tool.panel(panel, board) if self.tool else panel

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.tool:
            self.tool.add_hotspots(canvas)


def _changes(board: Board, move: Move) -> bool:
    first = move[0]
    if first.action is Action.PLACE and first.digit != board.cells[first.cell]:
        return True  # This is the commonest move, and it is slow to try out.
    after = apply(board, move)
    return after.notes != board.notes if first.action in _NOTE_SETTERS else after != board
