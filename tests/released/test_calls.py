"""What a typical call of each released function does."""

import pytest

from lafortuna import device, emulator, game, native
from lafortuna.native import Verdict
from tests.released.puzzles import CAGES, DUPLICATE, IMPOSSIBLE, PUZZLE, SEVERAL, SOLUTION, grid


def test_a_puzzle_is_a_checked_value():
    puzzle = game.Puzzle(grid(PUZZLE), (game.Cage(7, (0, 1)),))
    assert (puzzle.givens, puzzle.cages) == (grid(PUZZLE), ((7, (0, 1)),))
    assert {puzzle} == {game.Puzzle(grid(PUZZLE), (game.Cage(7, (1, 0)),))}
    with pytest.raises(game.PuzzleError):
        game.Puzzle(bytes(80))


def test_read_takes_text_or_a_path(tmp_path):
    path = tmp_path / "puzzles.txt"
    path.write_text(f"{PUZZLE}\n{SEVERAL}\n")
    assert [puzzle.givens for puzzle in game.read(path)] == [grid(PUZZLE), grid(SEVERAL)]
    assert next(game.read(PUZZLE)) == game.Puzzle(grid(PUZZLE))
    assert next(game.read('{"cages": [[3, [0, 1]]]}')).cages == (game.Cage(3, (0, 1)),)
    for unreadable in (str(path), tmp_path / "missing.txt"):
        with pytest.raises(game.PuzzleError):
            list(game.read(unreadable))


def test_read_raises_or_reports_a_broken_puzzle():
    text, errors = f"{PUZZLE}\n{PUZZLE[:-1]}\n{SEVERAL}\n", []
    assert len(list(game.read(text, on_error=errors.append))) == 2
    assert [isinstance(error, game.PuzzleError) for error in errors] == [True]
    with pytest.raises(game.PuzzleError):
        list(game.read(text))


def test_solve():
    assert game.solve(game.Puzzle(grid(PUZZLE))) == grid(SOLUTION)
    assert game.solve(game.Puzzle(grid(SEVERAL)), unique=False).count(0) == 0
    for function in (game.solve, game.rate, game.explain):
        for text in (SEVERAL, DUPLICATE, IMPOSSIBLE):
            with pytest.raises(game.PuzzleError):
                function(game.Puzzle(grid(text)))


def test_generate():
    puzzles = [game.generate(level, seed=1) for level in range(11)]
    assert [p.givens.count(0) for p in puzzles] == [20, 24, 27, 30, 35, 40, 44, 47, 50, 55, 60]
    assert game.generate(seed=1) == puzzles[5] != game.generate(seed=2)
    killer = game.generate(0, seed=1, killer=True)
    solution = game.solve(killer)
    assert killer.cages
    assert all(sum(solution[cell] for cell in cells) == total for total, cells in killer.cages)
    with pytest.raises(ValueError, match="level"):
        game.generate(-1)


def test_explain_and_rate():
    puzzle = game.generate(8, seed=1)
    solution, cells, steps = game.solve(puzzle), bytearray(puzzle.givens), [*game.explain(puzzle)]
    for step in steps:
        assert isinstance(step, game.Step) and step.why
        assert all(solution[cell] != digit for cell, digit in step.eliminations)
        for cell, digit in step.placements:
            cells[cell] = digit
    assert cells == solution
    assert any(step.eliminations for step in steps)
    rating = game.rate(puzzle)
    assert rating.value == max(step.rating for step in steps)
    assert rating in [(step.rating, step.technique) for step in steps]
    assert game.rate(game.Puzzle(solution)) == (0.0, "Solved")


def test_native_solving():
    assert native.solve(grid(PUZZLE)) == (Verdict.UNIQUE, grid(SOLUTION))
    assert native.solve(grid(DUPLICATE)) == (Verdict.NONE, None)
    assert native.solve(grid(SEVERAL)).verdict is Verdict.MULTIPLE
    assert [native.count_solutions(grid(t), 7) for t in (IMPOSSIBLE, PUZZLE, SEVERAL)] == [0, 1, 7]
    with pytest.raises(ValueError, match="81"):
        native.solve(bytes(80))


def test_native_batches():
    text = f"{PUZZLE}\n{IMPOSSIBLE}\n{'x' * 81}\n".encode()
    verdicts, solutions = native.solve_batch(text, 3)
    assert verdicts == bytes([Verdict.UNIQUE, Verdict.NONE, Verdict.INVALID])
    assert solutions.decode() == f"{SOLUTION}\n{'0' * 81}\n{'0' * 81}\n"
    assert native.solve_batch(f"ab{PUZZLE * 2}".encode(), 2, stride=81, offset=2)[0] == b"\1\1"


def test_native_killers():
    answer = native.solve_killer(grid(PUZZLE), CAGES, tick=lambda: None)
    assert answer == (Verdict.UNIQUE, grid(SOLUTION))
    assert native.solve_killer(grid(PUZZLE), [(3, (0, 1))]) == (Verdict.NONE, None)
    assert native.solve_killer(bytes(81), [(0, (0, 1))], work_limit=0) == (Verdict.UNDECIDED, None)


def test_native_generating():
    puzzle = native.generate(1, 45)
    assert (puzzle.count(0), native.count_solutions(puzzle, 2)) == (45, 1)
    assert puzzle == native.generate(1, 45)
    minimal = native.generate_minimal(2**64 - 1)
    assert native.count_solutions(minimal, 2) == 1
    for cell in range(81):
        if minimal[cell]:
            assert native.count_solutions(minimal[:cell] + b"\0" + minimal[cell + 1 :], 2) == 2


def test_an_environment_variable_picks_the_solver_path(monkeypatch):
    monkeypatch.delenv("LAFORTUNA_SIMD", raising=False)
    assert native.active_path() == native.paths()[0]
    monkeypatch.setenv("LAFORTUNA_SIMD", "plain")
    assert native.active_path() == "plain"
    monkeypatch.setenv("LAFORTUNA_SIMD", "unknown")
    with pytest.raises(ValueError, match="LAFORTUNA_SIMD"):
        native.active_path()


def test_frames_and_colours():
    sizes = [device.Frame(bytes(153_600), device.Orientation(turns)).size for turns in range(4)]
    assert sizes == [(320, 240), (240, 320)] * 2
    assert device.Orientation.PORTRAIT.size == (240, 320)
    assert (device.rgb565(255, 0, 0), device.rgb565(0, 255, 255)) == (0xF800, 0x07FF)
    with pytest.raises(ValueError, match="153"):
        device.Frame(bytes(10))


def test_a_memory_device():
    frame, press = device.Frame(b"\x1f\0" * 76_800), device.Press(0, device.Button.UP)
    with device.MemoryDevice(device.MemoryEeprom(bytes(4096))) as board:
        assert (board.shown(), board.poll(250), board.now()) == (None, [], 250)
        board.send(press, device.Quit(1))
        assert board.poll() == [press, device.Quit(1)]
        board.present(frame)
        assert board.shown().pixels == frame.pixels
        board.eeprom.write(4094, b"ab")
        board.eeprom.flush()
        assert board.eeprom.read() == bytes(4094) + b"ab"
        board.set_backlight(7)
        board.set_wheel(-4)
        assert (board.backlight, board.copy("text")) == (7, False)
        with pytest.raises(ValueError):
            board.eeprom.write(4095, b"ab")
        with pytest.raises(ValueError):
            board.set_backlight(256)
        with pytest.raises(ValueError):
            board.set_wheel(0)


def test_the_emulator_keeps_its_eeprom_in_a_locked_file(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    path, frame = tmp_path / "new.bin", device.Frame(bytes(153_600))
    with (
        emulator.EepromFile(path) as eeprom,
        emulator.open_emulator(eeprom, title="Mine", scale=1, screenshots=tmp_path) as board,
    ):
        assert isinstance(board, device.Device)
        board.present(frame)
        assert board.shown() == frame
        board.eeprom.write(0, b"ab")
        with pytest.raises(device.DeviceError):
            emulator.EepromFile(str(path))
    assert path.read_bytes() == b"ab" + b"\xff" * 4094


def test_a_missing_board_is_a_device_error(tmp_path):
    with pytest.raises(device.DeviceError, match="no-port"):
        device.open_board(str(tmp_path / "no-port"), report=print)
