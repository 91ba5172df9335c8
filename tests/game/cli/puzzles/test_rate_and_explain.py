import json
import re

import pytest

from lafortuna import game
from tests.support.puzzles import (
    DUPLICATE,
    EMPTY,
    IMPOSSIBLE,
    NEEDS_A_CHAIN,
    SEVERAL,
    SOLUTION_TEXT,
    TEXT,
)


def test_rate_gives_a_line_a_puzzle_whatever_is_wrong(lafortuna):
    one_gap = "." + SOLUTION_TEXT[1:]
    full = SOLUTION_TEXT[::-1]  # the solution of an earlier puzzle would be passed over
    lines = [one_gap.replace(".", "0"), DUPLICATE, IMPOSSIBLE, SEVERAL, TEXT[1:], full]
    result = lafortuna("rate", "missing.txt", "-", input="\n".join(lines))
    assert [line.split("\t") for line in result.stdout.splitlines()] == [
        [one_gap, "1.0", "Full House"],
        [DUPLICATE, "-", "invalid"],
        [IMPOSSIBLE, "-", "none"],
        [SEVERAL, "-", "multiple"],
        ["-", "-", "invalid"],
        [full, "0.0", "Solved"],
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


def test_explain_gives_the_same_proof_as_text_as_json_and_in_the_library(lafortuna):
    text = lafortuna("explain", NEEDS_A_CHAIN).stdout
    record = json.loads(lafortuna("explain", "--json", NEEDS_A_CHAIN).stdout)
    puzzle = next(game.read(NEEDS_A_CHAIN))
    assert (record["puzzle"], record["error"]) == (NEEDS_A_CHAIN, None)
    assert text.endswith(f"Solution: {record['solution']}\n")
    for found, step in zip(record["steps"], game.explain(puzzle), strict=True):
        assert (found["technique"], found["rating"]) == (step.technique, step.rating)
        assert " ".join(found["sentences"]) == step.why
        assert found["placements"] == [list(each) for each in step.placements]
        assert found["eliminations"] == [list(each) for each in step.eliminations]
        assert f"): {step.why}\n" in text
    chain = next(found for found in record["steps"] if found["technique"] == "XY-Chain")
    assert f"\n    Eureka: {chain['eureka']}\n" in text
    links = chain["links"]
    assert [link["strong"] for link in links] == [n % 2 == 0 for n in range(len(links))]
    assert [link["to"] for link in links[:-1]] == [link["from"] for link in links[1:]]
    assert chain["eureka"].count(" - ") == len(links) // 2 >= 3


def test_json_has_a_line_for_a_bad_puzzle_too(lafortuna):
    result = lafortuna("explain", "--json", "-", input="\n".join([SEVERAL, TEXT[1:], TEXT]))
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(each["puzzle"], each["error"], each["solution"]) for each in records] == [
        (SEVERAL, "multiple", None),
        (None, "invalid", None),
        (TEXT, None, SOLUTION_TEXT),
    ]
    assert result.returncode == 1


@pytest.mark.parametrize(
    ("words", "shown"),
    [("rate", "\t-\ttimeout\n"), ("explain", "Puzzle: "), ("explain --json", '"error": "timeout"')],
)
def test_a_time_limit_gives_up_on_each_puzzle_in_turn(lafortuna, words, shown):
    result = lafortuna(*words.split(), "-", "--time-limit", "1e-9", input=f"{TEXT}\n{TEXT}\n")
    assert (result.returncode, result.stdout.count(shown)) == (1, 2)
    assert re.findall(r"<stdin>:(\d): not finished within the time limit", result.stderr) == [
        "1",
        "2",
    ]


@pytest.mark.parametrize(("seconds", "status"), [("0", 2), ("nan", 2), ("60", 0)])
def test_a_time_limit_must_be_positive(lafortuna, seconds, status):
    result = lafortuna("rate", TEXT, "--time-limit", seconds)
    assert result.returncode == status
    assert ("more than 0 seconds" in result.stderr) == bool(status)
