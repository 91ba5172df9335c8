"""Entering a Killer: pick a cage's cells, then its sum."""

from dataclasses import replace
from functools import partial

from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.cages import GRID_TOTAL, UNSTATED, Cage, possible_totals
from lafortuna.game.sudoku.generate.samples import SAMPLES
from lafortuna.game.sudoku.grid import CELLS
from lafortuna.game.sudoku.puzzle import Puzzle
from lafortuna.game.ui.gestures import Arrow, Gesture, Select, Typed
from lafortuna.game.ui.screen import Stage
from lafortuna.game.ui.widgets.dialog import Dialog
from lafortuna.game.ui.widgets.grid.board import Marks
from lafortuna.game.ui.widgets.menu import Item
from lafortuna.game.ui.widgets.panel.layout import Panel, PanelButton

from .classic import EditorScreen


class CageEditor(EditorScreen):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._picked: list[int] = []  # the cage being formed
        self._total = UNSTATED
        self._typed = ""
        self._editing: Cage | None = None  # which it will replace
        self.cursor = self._first_free()

    @property
    def killer(self) -> bool:
        return True

    @property
    def board(self) -> Board:
        board = super().board
        return replace(board, puzzle=self._formed(board.puzzle)) if self._picked else board

    def _formed(self, puzzle: Puzzle) -> Puzzle:
        cages = [cage for cage in puzzle.cages if cage != self._editing]
        formed = [Cage(self._total, tuple(self._picked))] if self._picked else []
        return replace(puzzle, cages=(*cages, *formed))

    @property
    def _sums(self) -> range:
        return possible_totals(len(self._picked))

    def _first_free(self) -> int:
        return next((cell for cell in CELLS if cell not in self.draft.cage_of), self.cursor)

    def handle(self, gesture: Gesture) -> None:
        if not self._picked:
            super().handle(gesture)
            return
        match gesture:
            case Arrow():
                super().handle(gesture)
                self._add(self.cursor)
            case Select(False):
                self._finish(self._total)
            case Typed(name) if name.isdigit():
                self._type(name)
            case Typed("backspace" | "ctrl+z" | "u"):
                self._drop(self._picked[-1])
            case Typed("delete"):
                self._delete()
            case Typed("escape"):
                self._cancel()
            case _:
                super().handle(gesture)

    def command(self, gesture: Gesture) -> None:
        if gesture == Select():
            self._begin()
        else:
            super().command(gesture)

    def point(self, cell: int) -> None:
        self.cursor = cell
        if not self._picked:
            self._begin()
        elif cell in self._picked:
            self._drop(cell)
        else:
            self._add(cell)

    def turn(self, steps: int) -> None:
        if not self._picked:
            super().turn(steps)
            return
        sums = self._sums
        index = sums.index(self._total) if self._total else -1 if steps > 0 else 0
        self._total = sums[(index + steps) % len(sums)]

    def _begin(self) -> None:
        self._editing, self._typed = self.draft.cage_of.get(self.cursor), ""
        self._total, cells = self._editing or Cage(UNSTATED, (self.cursor,))
        self._picked = list(cells)

    def _add(self, cell: int) -> None:
        if cell in self._picked:
            return
        if self.draft.cage_of.get(cell) not in (None, self._editing):
            self.stage.remark = "That cell is in another cage"
        elif len(self._picked) == 9:
            self.stage.remark = "Nine cells is the most"
        else:
            self._picked.append(cell)
            self._resized()

    def _drop(self, cell: int) -> None:
        if cell in self._picked:
            self._picked.remove(cell)
            self._resized()

    def _resized(self) -> None:
        if self._total not in self._sums:
            self._total, self._typed = UNSTATED, ""

    def _type(self, digit: str) -> None:
        """A digit that cannot extend a possible sum begins a new one."""
        longer = self._typed + digit
        if len(longer) == 2 and not self._total and int(longer) not in self._sums:
            self._typed = ""
            self._ask_for_sum()
            return
        self._typed = longer if len(longer) <= 2 and int(longer) in self._sums else digit
        self._total = int(self._typed) if int(self._typed) in self._sums else UNSTATED

    def _finish(self, total: int) -> None:
        self._total = total or (self._sums[0] if len(self._sums) == 1 else UNSTATED)
        if not self._total:
            self._ask_for_sum()
            return
        self.change(self._formed(self.draft))
        self._cancel()
        self.cursor = self._first_free()

    def _ask_for_sum(self) -> None:
        self.stage.remark = f"Choose a sum, {self._sums[0]} to {self._sums[-1]}"

    def _delete(self) -> None:
        self._picked = []
        self.change(self._formed(self.draft))

    def _cancel(self) -> None:
        self._picked = []

    def _sample(self) -> None:
        following = SAMPLES.index(self.draft) + 1 if self.draft in SAMPLES else 0
        show = partial(self.change, SAMPLES[following % len(SAMPLES)])
        if following or not (self.draft.cages or any(self.draft.givens)):
            show()
            return
        text = "The sample takes its place. Undo brings it back."
        choices = [Item("Keep it"), Item("Show a sample", show)]
        self.stage.push(Dialog(self.stage, "Replace your puzzle?", text, choices))

    def buttons(self) -> list[PanelButton]:
        if not self._picked:
            return [*super().buttons()[:3], PanelButton("More", self.open_menu)]
        return [
            PanelButton("Done", lambda: self._finish(self._total)),
            PanelButton("Back", self._cancel),
            PanelButton("Drop", lambda: self._drop(self.cursor)),
            PanelButton("Erase", self._delete),
        ]

    def choices(self) -> list[Item]:
        play, solve, *rest = super().choices()
        return [play, solve, Item("Sample", self._sample), *rest]

    def open_menu(self) -> None:
        if not self._picked:
            super().open_menu()
            return
        choices = [
            Item("Back"),
            Item("Drop this cell", lambda: self._drop(self.cursor)),
            Item("Erase the cage", self._delete),
            Item("Leave it as it was", self._cancel),
        ]
        self.stage.push(Dialog(self.stage, "This cage", "", choices))

    def marks(self, board: Board) -> Marks:
        return Marks(self.cursor, board.clashes, cells=frozenset(self._picked))

    def headline(self, board: Board) -> tuple[str, str]:
        return "Total", f"{sum(cage.total for cage in board.puzzle.cages)}/{GRID_TOTAL}"

    def panel(self, board: Board) -> Panel:
        panel = super().panel(board)
        if not self._picked:
            return panel._replace(controls="Centre: cage\nWheel: given\nHold: menu")
        controls = "Arrows: cells\nWheel: sum\nCentre: done"
        return panel._replace(
            sums=self._sums, digit=self._total, on_digit=self._finish, controls=controls
        )
