"""Help with the board as the player has it: mistakes first, then the easiest step."""

from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from lafortuna.native import Verdict

from .board import Board
from .game import Game
from .grid import ALL_DIGITS, BOXES, CELLS, cell_name, mask_of
from .logic.claims import Candidate
from .logic.deduction import Deduction
from .logic.engine import next_step, starting_position
from .logic.position import Position
from .logic.proof import Marks, Proof, Sentence
from .moves import Action, Edit, Move, apply
from .puzzle import CancelCheck, Puzzle


class Hint(NamedTuple):
    position: Position  # what the step was seen in
    step: Deduction
    move: Move  # applies it to the player's board
    repeated: bool = False  # The player has been shown this step before.


def find_hint(board: Board, check_cancelled: CancelCheck, known: dict[Position, Deduction]) -> Hint:
    """For a board that is not solved. `known` keeps steps that later hints pass through again."""
    position = starting_position(board, check_cancelled)
    if (cell := _wrong_entry(board, check_cancelled)) is not None:
        return Hint(position, _wrong_entry_step(board, cell), (Edit(Action.PLACE, cell),))
    for lost in _lost_notes(board, check_cancelled):
        noted = replace(position, candidates=_noted(position, board.notes))
        return Hint(noted, _lost_note_step(lost), (Edit(Action.TOGGLE_NOTE, *lost),))
    if position.unique:
        position = replace(position, candidates=_noted(position, _trusted_notes(board)))
    # Nothing is deduced from other notes, which may be partial. But where they already lack a
    # candidate that a step removes, the player has made that part of the step.
    while True:
        if not (repeated := position in known):
            known[position] = next_step(position, check_cancelled)
        step = known[position]
        made = tuple(
            candidate
            for candidate in step.eliminations
            if (notes := board.notes[candidate.cell]) and not notes & mask_of(candidate.digit)
        )
        if not made:
            placings = (Edit(Action.PLACE, *placed) for placed in step.placements)
            removals = (Edit(Action.RULE_OUT, *removed) for removed in step.eliminations)
            return Hint(position, step, (*placings, *removals), repeated)
        position = position.after(replace(step, placements=(), eliminations=made))


def last_sound_position(game: Game, check_cancelled: CancelCheck) -> int | None:
    """How many moves can stand if no mistake is to remain. Mended mistakes do not count.

    A mistake is a wrong digit or a lost note. The answer is None when undo cannot mend one, because
    it is older than the history, or because the note was never written.
    """
    boards = list(accumulate(game.history[: game.position], apply, initial=game.origin))
    # A wrong digit hides true notes too, but those come back with it.
    lost = _lost_notes(apply(game.board, _erasures(game.board, check_cancelled)), check_cancelled)
    for moves, board in reversed(list(enumerate(boards))):
        right = _completion(game.puzzle, board.cells, check_cancelled)
        if right and not _lost_notes(board, check_cancelled):
            return None if any(_lacks(board, note) for note in lost) else moves
    return None


def erasing_move(board: Board, check_cancelled: CancelCheck) -> Move:
    """Erases the wrong entries and puts back the lost notes, and does nothing else."""
    move = _erasures(board, check_cancelled)
    lost = _lost_notes(apply(board, move), check_cancelled)
    return (*move, *(Edit(Action.TOGGLE_NOTE, *note) for note in lost))


def solving_move(board: Board, check_cancelled: CancelCheck = lambda: None) -> Move:
    """Fills the board, keeping the player's entries if they lead to any solution."""
    solution = _completion(board.puzzle, board.cells, check_cancelled) or board.puzzle.solution(
        check_cancelled
    )
    return tuple(Edit(Action.PLACE, c, solution[c]) for c in CELLS if board.cells[c] != solution[c])


def _completion(puzzle: Puzzle, cells: bytes, check_cancelled: CancelCheck) -> bytes | None:
    verdict, solution = puzzle.solve(check_cancelled)
    if solution and all(digit in (0, right) for digit, right in zip(cells, solution, strict=True)):
        return solution
    return (
        replace(puzzle, givens=cells).solve(check_cancelled).solution
        if verdict is Verdict.MULTIPLE
        else None
    )


def _wrong_entry(board: Board, check_cancelled: CancelCheck) -> int | None:
    if _completion(board.puzzle, board.cells, check_cancelled):
        return None
    cells = bytearray(board.puzzle.givens)
    for cell in CELLS:
        if cells[cell] != board.cells[cell]:
            cells[cell] = board.cells[cell]
            if not _completion(board.puzzle, bytes(cells), check_cancelled):
                return cell
    return None


def _erasures(board: Board, check_cancelled: CancelCheck) -> Move:
    move: Move = ()
    while (cell := _wrong_entry(apply(board, move), check_cancelled)) is not None:
        move += (Edit(Action.PLACE, cell),)
    return move


def _trusted_notes(board: Board) -> tuple[int, ...]:
    """For each cell, the digits that the player's notes still allow.

    When every empty cell has notes, they are taken as complete. Otherwise only those count that the
    player removed from a cell's full set.
    """
    if all(digit or notes for digit, notes in zip(board.cells, board.notes, strict=True)):
        return board.notes
    pairs = zip(board.notes, board.eliminated, strict=True)
    return tuple(ALL_DIGITS & ~eliminated if notes else ALL_DIGITS for notes, eliminated in pairs)


def _noted(position: Position, notes: tuple[int, ...]) -> tuple[int, ...]:
    pairs = zip(position.candidates, notes, strict=True)
    return tuple(candidates & (noted or ALL_DIGITS) for candidates, noted in pairs)


def _lacks(board: Board, note: Candidate) -> bool:
    notes = 0 if board.cells[note.cell] else board.notes[note.cell]
    return bool(notes and not notes & mask_of(note.digit))


def _lost_notes(board: Board, check_cancelled: CancelCheck) -> list[Candidate]:
    """The digits of the puzzle's one solution that the player's notes rule out."""
    verdict, solution = board.puzzle.solve(check_cancelled)
    if verdict is not Verdict.UNIQUE or not solution:
        return []
    allowed = _trusted_notes(board)
    return [
        Candidate(cell, digit)
        for cell, digit in enumerate(solution)
        if not board.cells[cell] and not allowed[cell] & mask_of(digit)
    ]


def _mistake(name: str, where: str, cell: int, sentence: Sentence) -> Deduction:
    """`where` has a place for the number of the cell's box."""
    box = next(index for index, cells in enumerate(BOXES) if cell in cells)
    proof = Proof(where.format(box + 1), frozenset(BOXES[box]), (sentence,))
    return Deduction(name, 0, lambda: proof)


def _wrong_entry_step(board: Board, cell: int) -> Deduction:
    digit, cage = board.cells[cell], board.puzzle.cage_of.get(cell)
    twins = sorted(peer for peer in board.puzzle.peers[cell] if board.cells[peer] == digit)
    reason, marks = "it leads to no solution", Marks(cells=(cell, *twins[:1]))
    if twins:
        reason = f"it sees the {digit} in {cell_name(twins[0])}"
    elif cage and cage in board.impossible_sums:
        reason, marks = f"its cage cannot then make {cage.total}", marks | Marks(cages=(cage,))
    sentence = Sentence(f"The {digit} in {cell_name(cell)} has to go: {reason}.", marks=marks)
    return _mistake("Wrong entry", "One of your digits in box {} is wrong.", cell, sentence)


def _lost_note_step(note: Candidate) -> Deduction:
    text = (
        f"The notes of {cell_name(note.cell)} have no {note.digit}, but nothing rules it out.\n"
        "Put it back before you go on."
    )
    where = "A note that you need is missing from box {}."
    return _mistake("Missing note", where, note.cell, Sentence(text, marks=Marks(pattern=(note,))))
