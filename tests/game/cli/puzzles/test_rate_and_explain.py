import re

from tests.support.puzzles import DUPLICATE, EMPTY, IMPOSSIBLE, SEVERAL, SOLUTION_TEXT, TEXT


def test_rate_gives_a_line_a_puzzle_whatever_is_wrong(lafortuna):
    one_gap = "." + SOLUTION_TEXT[1:]
    lines = [one_gap.replace(".", "0"), DUPLICATE, IMPOSSIBLE, SEVERAL, TEXT[1:], SOLUTION_TEXT]
    result = lafortuna("rate", "missing.txt", "-", input="\n".join(lines))
    assert [line.split("\t") for line in result.stdout.splitlines()] == [
        [one_gap, "1.0", "Full House"],
        [DUPLICATE, "-", "invalid"],
        [IMPOSSIBLE, "-", "none"],
        [SEVERAL, "-", "multiple"],
        ["-", "-", "invalid"],
        [SOLUTION_TEXT, "0.0", "Solved"],
    ]
    assert result.returncode == 1
    assert "missing.txt" in result.stderr
    assert re.findall(r"<stdin>:(\d)", result.stderr) == ["2", "3", "4", "5"]


def test_rate_agrees_with_the_level(lafortuna):
    puzzle = lafortuna("generate", "--level", 7, "--seed", 1).stdout.strip()
    result = lafortuna("rate", puzzle)
    assert result.returncode == 0
    assert result.stdout in (f"{puzzle}\t2.6\tPointing\n", f"{puzzle}\t2.8\tClaiming\n")


def test_explain_fills_every_empty_cell(lafortuna):
    result = lafortuna("explain", TEXT)
    assert (result.returncode, result.stderr) == (0, "")
    placed = re.findall(r"^    r(\d)c(\d) is (\d)$", result.stdout, re.MULTILINE)
    assert {int(row) * 9 + int(column) - 10: digit for row, column, digit in placed} == {
        cell: SOLUTION_TEXT[cell] for cell in EMPTY
    }
    assert result.stdout.endswith(f"Solution: {SOLUTION_TEXT}\n")


def test_explain_refuses_a_bad_puzzle_in_one_line(lafortuna):
    result = lafortuna("explain", SEVERAL)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == "lafortuna: <argument>:1: more than one solution\n"
