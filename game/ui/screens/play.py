"""Playing a game."""

from dataclasses import replace
from functools import partial

from lafortuna.game.formats.killer_json import puzzle_line
from lafortuna.game.storage.save import Reveal, Seek
from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.game import Game, Outcome
from lafortuna.game.sudoku.hints import erasing_move, find_hint, last_sound_position, solving_move
from lafortuna.game.sudoku.logic.deduction import Deduction
from lafortuna.game.sudoku.logic.engine import starting_position
from lafortuna.game.sudoku.logic.position import Position
from lafortuna.game.sudoku.moves import WHOLE_BOARD, Action, Edit, Move, apply
from lafortuna.game.sudoku.puzzle import CancelCheck, cage_name
from lafortuna.game.ui.gestures import Gesture, Select, Turn, Typed
from lafortuna.game.ui.screen import Stage
from lafortuna.game.ui.views.cage_note import cage_note
from lafortuna.game.ui.views.grid import Marks
from lafortuna.game.ui.views.panel import Panel, PanelButton
from lafortuna.game.ui.views.widgets import clock_text

from .board_screen import BoardScreen
from .busy import compute
from .dialog import Dialog
from .hint import HintScreen
from .menu import Item
from .pause import PauseScreen
from .play_actions import BY_KEY, MENU, REDO_ALL, UNDO_ALL
from .settings import SettingsScreen
from .tables import show_help
from .watch import WatchScreen
from .win import WinScreen

_NOTE_KEYS = {f"shift+{digit}": digit for digit in range(1, 10)}


class PlayScreen(BoardScreen):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._noting = False
        self._note = 1  # the digit that the wheel has picked, in notes mode
        self._rewinding = False  # the wheel runs through the history
        self._known_steps: dict[Position, Deduction] = {}

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def board(self) -> Board:
        return self.game.board

    @property
    def timed(self) -> bool:
        return self.game.open

    def handle(self, gesture: Gesture) -> None:
        if self._rewinding and isinstance(gesture, Turn):
            self.seek(gesture.steps)
        elif self._rewinding and gesture == Select():
            self._rewinding = False
        else:
            super().handle(gesture)

    def settle(self) -> None:
        self._rewinding = False
        super().settle()

    def turn(self, steps: int) -> None:
        if self._noting:
            self._note = (self._note - 1 + steps) % 9 + 1
        else:
            super().turn(steps)

    def command(self, gesture: Gesture) -> None:
        match gesture:
            case Select(False) if self._noting:
                self.toggle_note(self._note)
            case Select(False):
                self.check()
            case Select(True):
                self.open_menu()
            case Typed(name) if name in _NOTE_KEYS:
                self.toggle_note(_NOTE_KEYS[name])
            case Typed(name) if name in BY_KEY:
                BY_KEY[name].run(self)

    def type_digit(self, digit: int) -> None:
        if digit and self._noting:
            self.toggle_note(digit)
        elif digit or self.board.cells[self.cursor]:
            self.write(digit)
        else:
            self.edit_notes(Action.NO_NOTES)

    def place(self, digit: int) -> None:
        self.play((Edit(Action.PLACE, self.cursor, digit),))

    def toggle_notes_mode(self) -> None:
        self._noting = not self._noting

    def toggle_note(self, digit: int) -> None:
        self._note = digit
        self.edit_notes(Action.TOGGLE_NOTE, digit)

    def edit_notes(self, action: Action, digit: int = 0) -> None:
        if self.board.cells[self.cursor]:
            self.stage.remark = "Only empty cells take notes"
        else:
            self.play((Edit(action, self.cursor, digit),))

    def fill_notes(self) -> None:
        self.play((Edit(Action.FILL_CANDIDATES),))

    def play(self, move: Move) -> None:
        after = apply(self.board, move)
        if after == self.board:
            return
        if self.session.settings.sweep_notes:
            move = tuple(
                edit._replace(action=Action.PLACE_AND_TIDY)
                if edit.action is Action.PLACE and edit.cell not in after.clashes
                else edit
                for edit in move
            )
        was_open = self.game.open
        self.session.play(move)
        self._follow(move)
        if was_open and self.game.outcome is Outcome.WON:
            self.session.request_flush()
            self.stage.push(WinScreen(self.stage))

    def _follow(self, move: Move) -> None:
        if move[0].action not in WHOLE_BOARD:
            self.cursor = move[0].cell

    def seek(self, moves: int) -> None:
        """Undo so many moves if negative, or redo them."""
        game = self.game
        position = min(max(game.position + moves, 0), len(game.history))
        if position == game.position:
            self.stage.remark = "Nothing to undo" if moves < 0 else "Nothing to redo"
            return
        self._follow(game.history[position if moves < 0 else position - 1])
        self.session.store.commit(Seek(position))

    def rewind(self, moves: int) -> None:
        self.seek(moves)
        self._rewinding = True

    def undo_mistakes(self) -> None:
        game = self.game

        def find(check_cancelled: CancelCheck) -> int | Move:
            position = last_sound_position(game, check_cancelled)
            return erasing_move(game.board, check_cancelled) if position is None else position

        def undo(found: int | Move) -> None:
            if not isinstance(found, int):
                self.play(found)
                self.stage.say("Mistakes erased", "They were older than undo can reach.")
            elif found == game.position:
                self.stage.say("No mistake to undo")
            else:
                self.seek(found - game.position)

        compute(self.stage, "Checking", find, undo)

    def hint(self) -> None:
        board, stage = self.board, self.stage
        if board.solved:
            self.check()
            return
        work = partial(find_hint, board, known=self._known_steps)
        compute(
            stage, "Looking for a hint", work, lambda h: stage.push(HintScreen(stage, h, self.play))
        )

    def solve(self, *, watch: bool = False) -> None:
        board, stage = self.board, self.stage
        bare = Board.start(board.puzzle)

        def reveal(found: tuple[Move, Position]) -> None:
            move, start = found
            if move:
                self.session.store.commit(Reveal(move))
            if watch:
                stage.push(WatchScreen(stage, start))

        compute(
            stage,
            "Solving",
            lambda check_cancelled: (
                solving_move(board, check_cancelled),
                starting_position(bare, check_cancelled),
            ),
            reveal,
        )

    def confirm_solve(self) -> None:
        text = "The board is filled in, and this game will not count as a win."
        choices = [
            Item("Solve", self.solve),
            Item("Watch it solve", partial(self.solve, watch=True)),
        ]
        self.stage.push(Dialog(self.stage, "Solve it?", text, [*choices, Item("Back")]))

    def check(self) -> None:
        self.session.save_clock()
        self.session.request_flush()
        board = self.board
        if board.clashes:
            self.stage.say("Wrong", f"Saved. {len(board.clashes)} cells clash.")
        elif board.impossible_sums:
            self.stage.say(
                "Wrong", f"Saved. The sum of {cage_name(min(board.impossible_sums))} is impossible."
            )
        elif board.empties:
            cells = "1 cell" if board.empties == 1 else f"{board.empties} cells"
            self.stage.say("Unfinished", f"Saved. {cells} to go.")
        elif self.game.outcome is Outcome.WON:
            self.stage.say("Solved", f"Saved. Your time is {clock_text(self.session.seconds)}.")
        else:
            self.stage.say("Solved", "Saved. Solve was used, so it is no win.")

    def copy(self) -> None:
        text = puzzle_line(replace(self.board.puzzle, givens=self.board.cells))
        self.stage.say("Copied" if self.session.copy(text) else "There is no clipboard here")

    def clear_board(self) -> None:
        self.play((Edit(Action.CLEAR_BOARD),))

    def open_settings(self) -> None:
        self.stage.push(SettingsScreen(self.stage))

    def open_help(self) -> None:
        show_help(self.stage)

    def open_menu(self) -> None:
        items = [
            Item(
                action.label,
                partial(action.in_menu or action.run, self),
                hold=partial(action.held, self) if action.held else None,
                help=f"{action.help} Key: {action.key_name}" if action.keys else action.help,
            )
            for action in MENU
        ]
        self.stage.push(PauseScreen(self.stage, "Paused", items))

    def marks(self, board: Board) -> Marks:
        settings = self.session.settings
        return Marks(
            cursor=self.cursor,
            clashes=board.clashes if settings.show_clashes else frozenset(),
            impossible=board.impossible_sums if settings.show_clashes else frozenset(),
            peers=board.puzzle.peers[self.cursor] if settings.highlight_peers else frozenset(),
            digit=self._digit(board) if settings.highlight_digit else 0,
        )

    def _digit(self, board: Board) -> int:
        return self._note if self._noting else board.cells[self.cursor]

    def _press_digit(self, digit: int) -> None:
        erase = not self._noting and digit == self.board.cells[self.cursor]
        self.type_digit(0 if erase else digit)

    def panel(self, board: Board) -> Panel:
        settings = self.session.settings
        if self._rewinding:
            controls = "Wheel: undo\nor redo\nCentre: done"
        elif self._noting:
            controls = "Wheel: pick\nCentre: note\nHold: menu"
        else:
            controls = "Wheel: digit\nCentre: check\nHold: menu"
        return Panel(
            title="Solved" if self.board.solved else self.game.category.name,
            figure=clock_text(self.session.seconds) if settings.show_clock else "",
            counted=board if settings.show_counts else None,
            digit=self._digit(board),
            on_digit=self._press_digit,
            on_long_digit=self.toggle_note,
            buttons=[
                PanelButton("Undo", partial(self.seek, -1), partial(UNDO_ALL.run, self)),
                PanelButton("Redo", partial(self.seek, 1), partial(REDO_ALL.run, self)),
                PanelButton("Notes", self.toggle_notes_mode, self.fill_notes, self._noting),
                PanelButton("Hint", self.hint),
            ],
            controls=controls,
            on_menu=self.open_menu,
            cage=cage_note(board, self.cursor, faults=settings.show_clashes)
            if board.puzzle.killer
            else None,
        )
