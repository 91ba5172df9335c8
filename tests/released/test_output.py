"""The output that other programs read. JSON objects may gain keys."""

import csv
import json
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

from lafortuna import game
from tests.released.puzzles import CAGES, DUPLICATE, IMPOSSIBLE, PUZZLE, SEVERAL, SOLUTION

ROWS = [PUZZLE[at : at + 9] for at in range(0, 81, 9)]
TITLED = f"{PUZZLE} # One"
KILLER = json.dumps({"name": "Two", "cages": CAGES, "givens": PUZZLE})
TWO_CAGES = '{"cages": [[3, [0, 1]], [17, [2, 11]]]}'


@pytest.fixture
def output(cli):
    def run(*arguments):
        result = cli(*arguments)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    return run


@pytest.fixture
def convert(output):
    def run(text, form, *options):
        Path("source.txt").write_text(text)
        return output("convert", "source.txt", "--to", form, *options)

    return run


@pytest.fixture
def mixed(tmp_path):
    path = tmp_path / "mixed.txt"
    path.write_text("\n".join([PUZZLE, DUPLICATE, IMPOSSIBLE, SEVERAL, PUZZLE[:-1], ""]))
    return path


def has(found, **wanted):
    return {key: found[key] for key in wanted} == wanted


def test_solve(cli, output, mixed):
    result = cli("solve", mixed, KILLER, "--threads", 2)
    assert result.returncode == 1
    assert result.stdout == f"{SOLUTION}\ninvalid\nnone\nmultiple\ninvalid\n{SOLUTION}\n"
    assert re.findall(r"mixed\.txt:(\d+)", result.stderr) == ["2", "3", "4", "5"]
    assert re.fullmatch(r"[1-9]{81}\n", output("solve", "--any", SEVERAL))


def test_rate(cli, mixed):
    result = cli("rate", mixed, SOLUTION, KILLER, "--threads", 1)
    first, *others, killer = [line.split("\t") for line in result.stdout.splitlines()]
    value, technique = game.rate(next(game.read(PUZZLE)))
    assert (result.returncode, first) == (1, [PUZZLE, f"{value:.1f}", technique])
    assert others == [
        [DUPLICATE, "-", "invalid"],
        [IMPOSSIBLE, "-", "none"],
        [SEVERAL, "-", "multiple"],
        ["-", "-", "invalid"],
        [SOLUTION, "0.0", "Solved"],
    ]
    assert len(killer) == 3 and has(json.loads(killer[0]), cages=CAGES, givens=PUZZLE)


def test_explain(cli, output):
    first, step, *_, last = output("explain", PUZZLE).splitlines()
    assert (first, last) == (f"Puzzle: {PUZZLE}", f"Solution: {SOLUTION}")
    assert re.match(r"1\. .+ \(\d\.\d\): .", step)
    assert cli("explain", SEVERAL).returncode == 1


def test_generate(output):
    text = output("generate", "--count", 3, "--seed", 2**64 - 1, "--threads", 1)
    assert re.fullmatch(r"([1-9.]{81}\n){3}", text)
    assert [line.count(".") for line in set(text.split())] == [40] * 3
    assert output("generate", "--count", 3, "--seed", 2**64 - 1, "--threads", 1) == text
    assert output("generate", "--count", 0) == ""
    assert re.fullmatch(r"[1-9.]{81}\n", output("generate", "--minimal"))
    for level, empty in {"1": 24, "baby": 20, "Easy": 30, "MEDIUM": 40, "Hard": 50}.items():
        assert output("generate", "--level", level, "--seed", 1).count(".") == empty
    assert output("generate", "--level", "Expert", "--seed", 1).count(".") == 60


def test_generate_killers(output):
    (line,) = output("generate", "--killer", "--level", 0, "--seed", 1).splitlines()
    killer = json.loads(line)
    assert killer["name"] == "killer-0-1"
    assert re.fullmatch(r"[1-9.]{81}", killer["givens"])
    assert sorted(cell for _, cells in killer["cages"] for cell in cells) == list(range(81))
    for total, cells in killer["cages"]:
        assert sum(int(killer["solution"][cell]) for cell in cells) == total


def test_convert_to_plain_text(convert):
    assert convert(TITLED, "line") == convert(TITLED, "LINE") == f"{TITLED}\n"
    assert convert(TITLED, "sdk").splitlines() == ["#D One", *ROWS]
    rows = [" | ".join(" ".join(row[at : at + 3]) for at in (0, 3, 6)) for row in ROWS]
    rule = "------+-------+------"
    lines = ["# One", *rows[:3], rule, *rows[3:6], rule, *rows[6:]]
    assert convert(TITLED, "grid").splitlines() == lines
    array = ",".join("{" + ",".join(row.replace(".", "0")) + "}" for row in ROWS)
    source = "".join(convert(TITLED, "c").split())
    assert source == "constunsignedcharpuzzles[][9][9]={/*One*/{" + array + ",},};"


def test_convert_to_other_programs_codes(convert):
    assert convert(TITLED, "solo") == (
        "# One\n3x3:b1_9_4_6a8_7_3_4_9a8_5b2_7_8_6a1b9a8b4_6_3_5_7b7_3d4a4_9_5_8_7_1_2a6a"
        "6_7_5_3a9_2_8_9_3b2_7_6a4a5b9_8a1a\n"
    )
    assert convert(TWO_CAGES, "short") == "3<H00000000^" + "0" * 69 + "\n"
    sumocue = "3x3::k:768:768:4353:" + "0:" * 8 + "4353:" + "0:" * 69
    assert convert(TWO_CAGES, "sumocue") == sumocue + "\n"
    found = json.loads(convert(KILLER, "fpuzzles"))
    assert has(found, size=9, title="Two")
    assert found["grid"][0][1:3] == [{}, {"value": 1, "given": True}]
    assert has(found["killercage"][0], cells=["R1C1", "R1C2", "R1C3"], value="8")


def test_convert_to_records(convert):
    assert list(csv.reader(convert(TITLED, "csv").splitlines())) == [
        ["puzzle", "title"],
        [PUZZLE, "One"],
    ]
    header, row = csv.reader(convert(KILLER, "csv", "--answers").splitlines())
    assert header == ["puzzle", "title", "solution", "cages"]
    assert (row[:3], json.loads(row[3])) == ([PUZZLE, "Two", SOLUTION], CAGES)
    (found,) = json.loads(convert(TITLED, "json"))
    assert has(found, name="One", givens=PUZZLE)
    (line,) = convert(KILLER, "jsonl", "--answers").splitlines()
    assert has(json.loads(line), name="Two", givens=PUZZLE, cages=CAGES, solution=SOLUTION)


@pytest.mark.parametrize(
    ("options", "pages", "width"),
    [
        ("-o out.pdf", 2, 595),
        ("--output out.pdf --per-page 1 --paper a4", 5, 595),
        ("-o out.pdf --per-page 2 --paper letter", 3, 612),
        ("-o out.pdf --per-page 4 --answers", 3, 595),
        ("-o out.pdf --per-page 6", 1, 595),
    ],
)
def test_convert_to_pdf(convert, options, pages, width):
    assert convert(f"{PUZZLE}\n" * 5, "pdf", *options.split()) == ""
    found = PdfReader("out.pdf").pages
    assert (len(found), round(found[0].mediabox.width)) == (pages, width)


def test_convert_leaves_out_what_a_format_cannot_hold(cli):
    result = cli("convert", KILLER, PUZZLE, "--to", "line")
    assert (result.returncode, result.stdout) == (1, f"{PUZZLE}\n")


def test_eeprom_show(output, play, eeprom):
    assert play("").game is None
    found = play("key 5, wait 3000", "--puzzle", KILLER).game
    assert has(found, givens=PUZZLE, cells="5" + PUZZLE[1:], cages=CAGES, level=None, seconds=3)
    assert found["solved"] is False
    assert ["givens", PUZZLE] in map(str.split, output("eeprom", "show", eeprom).splitlines())
    assert play("", "--puzzle", PUZZLE).cages == []
