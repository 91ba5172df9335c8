import os
import subprocess

import pytest
from pypdf import PdfReader

from lafortuna.game.cli import commands
from lafortuna.game.formats.killer_json import write_killer
from tests.support.puzzles import DUPLICATE, KILLER, SEVERAL, SOLUTION_TEXT, TEXT
from tests.support.systems import INTERRUPTIBLE, interrupt, needs_posix

MIXED = f"{TEXT}\n{write_killer(KILLER)}\n{TEXT}\n"


def convert(*arguments):
    return commands.lafortuna.main(["convert", *map(str, arguments)], standalone_mode=False)


@pytest.fixture
def kept(tmp_path):
    """A file that must still be whole, and have no draft beside it, when the test ends."""
    path = tmp_path / "out" / "kept.txt"
    path.parent.mkdir()
    path.write_text(MIXED)
    yield path
    assert path.read_text() == MIXED
    assert list(path.parent.iterdir()) == [path]


def test_a_refusal_names_its_place_and_the_rest_go_on(lafortuna, tmp_path):
    (tmp_path / "in.txt").write_text(MIXED)
    result = lafortuna("convert", "in.txt", "gone.txt", TEXT, "--to", "line")
    assert (result.returncode, result.stdout) == (1, f"{TEXT}\n" * 3)
    refusal, missing = result.stderr.splitlines()
    assert refusal == "lafortuna: in.txt:2: the line format cannot hold cages"
    assert "gone.txt" in missing


@needs_posix("links and modes")
def test_a_file_converts_in_place_through_a_link(lafortuna, tmp_path):
    real = tmp_path / "real.txt"
    real.write_text(TEXT)
    real.chmod(0o640)
    (tmp_path / "link").symlink_to(real)
    assert lafortuna("convert", real, "--to", "sdk", "-o", "link").returncode == 0
    assert real.read_text().split() == [TEXT[start : start + 9] for start in range(0, 81, 9)]
    assert real.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("source", "format", "cause"),
    [
        ("out/kept.txt", "line", "would lose the puzzle at"),
        ("out/kept.txt", "pdf", "is left as it was"),
        ("gone.txt", "line", "no puzzle to put in it"),
    ],
)
def test_the_output_is_kept_rather_than_lose_puzzles(lafortuna, kept, source, format, cause):
    result = lafortuna("convert", source, "--to", format, "-o", kept)
    assert result.returncode
    assert cause in result.stderr


def test_a_read_only_output_is_kept(lafortuna, kept):
    kept.chmod(0o444)
    assert "read-only" in lafortuna("convert", TEXT, "--to", "line", "-o", kept).stderr


@needs_posix("a limit on the size of files")
@pytest.mark.usefixtures("no_side_files")
def test_a_write_that_fails_keeps_the_old_file(command, kept):
    import resource

    result = subprocess.run(
        [command, "convert", "-", "--to", "grid", "-o", kept],
        input=f"{TEXT}\n" * 100,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1
    assert result.stderr == f"lafortuna: {kept}: cannot write it: File too large\n"


@pytest.mark.parametrize(
    "stop", [interrupt, pytest.param(subprocess.Popen.terminate, marks=needs_posix("SIGTERM"))]
)
def test_being_stopped_keeps_the_old_file(command, kept, stop):
    with subprocess.Popen(
        [command, "convert", "-", "--to", "grid", "-o", kept],
        stdin=subprocess.PIPE,
        **INTERRUPTIBLE,
    ) as process:
        process.stdin.write(f"{TEXT}\n".encode() * 2000)  # more than a pipe holds, so it has begun
        process.stdin.flush()
        stop(process)
        assert process.wait(30) == 130


@needs_posix("a pty")
def test_a_pdf_goes_to_a_file_and_never_to_a_terminal(lafortuna, command, tmp_path):
    options = ["--to", "pdf", "--answers", "--per-page", "1", "--paper", "Letter"]
    assert lafortuna("convert", TEXT, TEXT, *options, "-o", "a.pdf").returncode == 0
    assert [page.mediabox.width for page in PdfReader(tmp_path / "a.pdf").pages] == [612] * 3
    ends = os.openpty()
    result = subprocess.run(
        [command, "convert", TEXT, *options], stdout=ends[1], stderr=subprocess.PIPE, timeout=30
    )
    for end in ends:
        os.close(end)
    assert result.returncode == 2
    assert b"add -o FILE.pdf" in result.stderr


@pytest.mark.parametrize("option", ["--answers", "--paper=a4"])
def test_an_option_that_the_format_would_ignore_is_refused(lafortuna, option):
    result = lafortuna("convert", TEXT, "--to", "line", option)
    assert (result.returncode, result.stdout) == (2, "")


@pytest.mark.parametrize("output", ["/dev/stdout", "/dev/stderr", "/dev/fd/1"])
@needs_posix("/dev")
def test_a_file_that_the_shell_appends_to_keeps_what_it_had(command, tmp_path, output):
    path = tmp_path / "all.txt"
    path.write_text(MIXED)
    with path.open("a") as file:
        arguments = [command, "convert", TEXT, "--to", "line", "-o", output]
        subprocess.run(arguments, stdout=file, stderr=file, check=True)
    assert path.read_text() == f"{MIXED}{TEXT}\n"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"{TEXT}\n# {TEXT[::-1]}\n", 2),
        (f"{TEXT}\n{TEXT} 7.1\n", 2),
        (f"puzzle,author\n{TEXT},Me\n", 1),
        (f"{TEXT}\n{SOLUTION_TEXT}\n", 1),
        (f"{TEXT} 0.0\n", 1),
        (f"puzzle,grid\n{TEXT},***\n", 2),
    ],
    ids=["a comment", "a rating", "a column", "a solution", "a zero", "stars"],
)
def test_a_source_that_holds_more_is_replaced_only_by_force(tmp_path, capsys, text, line):
    path = tmp_path / "p.txt"
    path.write_text(text)
    arguments = [str(path), "--to", "line", "-o", str(path)]
    assert convert(*arguments) == 1
    assert f"p.txt:{line}; write to another file" in capsys.readouterr().err
    assert path.read_text() == text
    assert convert(*arguments, "--force") == 0
    assert set(path.read_text().split()) == {TEXT}


def test_a_file_of_puzzles_titles_and_solutions_converts_in_place_through_every_format(tmp_path):
    path = tmp_path / "p.txt"
    path.write_text(f"quizzes,solutions\n{TEXT},{SOLUTION_TEXT}\n")

    def to(*format):
        return convert(path, "-o", path, "--to", *format)

    assert (to("json", "--answers"), to("json")) == (0, 1)
    path.write_text(f"{TEXT}\tCafé 7\n")
    for format in ("grid", "sdk", "csv", "json", "jsonl", "c", "solo", "fpuzzles", "line"):
        assert to(format) == 0
    assert path.read_text() == f"{TEXT} # Café 7\n"
    cells = [cell.strip(".") for cell in TEXT]
    path.write_text("".join(",".join(cells[at : at + 9]) + "\n" for at in range(0, 81, 9)))
    assert (to("line"), path.read_text()) == (0, f"{TEXT}\n")


def test_a_source_that_comes_through_a_pipe_is_not_replaced_with_less(lafortuna, kept):
    result = lafortuna("convert", "-", "--to", "line", "-o", kept, input=MIXED)
    assert (result.returncode, "kept.txt:2; write to another" in result.stderr) == (1, True)


@pytest.mark.parametrize("text", [f"{SEVERAL}\n", f"{TEXT} # Mine\n", "A shopping list\n", "\0\1"])
def test_another_file_of_the_users_is_not_replaced_with_less(tmp_path, text):
    (path := tmp_path / "mine.txt").write_text(text)
    assert (convert(TEXT, "--to", "line", "-o", path), path.read_text()) == (1, text)


@pytest.mark.parametrize("text", ["", f"{TEXT}\n", f"{TEXT}\n{SEVERAL}\n"])
def test_a_file_is_replaced_with_one_that_holds_as_much_in_any_order(tmp_path, text):
    (path := tmp_path / "mine.txt").write_text(text)
    assert convert(SEVERAL, TEXT, "--to", "csv", "-o", path) == 0
    assert path.read_text().startswith("puzzle,")


@pytest.mark.parametrize("format", ["line", "pdf"])
def test_its_own_output_is_renewed_until_the_user_changes_it(tmp_path, format):
    path = tmp_path / "out"
    assert [convert(text, "--to", format, "-o", path) for text in (TEXT, SEVERAL)] == [0, 0]
    path.write_bytes(edited := path.read_bytes() + b"# a note\n")
    assert (convert(TEXT, "--to", format, "-o", path), path.read_bytes()) == (1, edited)


def test_a_run_with_a_refusal_drops_nothing_even_from_its_own_output(lafortuna, tmp_path):
    lafortuna("convert", "-", "--to", "jsonl", "-o", "f", input=MIXED)
    whole = (tmp_path / "f").read_text()
    assert lafortuna("convert", "-", "--to", "line", "-o", "f", input=whole).returncode == 1
    assert (whole.count("\n"), (tmp_path / "f").read_text()) == (3, whole)


def test_a_users_file_stays_theirs_after_it_is_converted_in_place(tmp_path):
    (path := tmp_path / "mine").write_text(f"{TEXT}\n")
    assert convert(path, "--to", "grid", "-o", path) == 0
    assert convert(SEVERAL, "--to", "grid", "-o", path) == 1


@pytest.mark.parametrize(
    ("text", "format", "status"), [(TEXT, "line", 1), (TEXT, "pdf", 1), (DUPLICATE, "line", 0)]
)
def test_its_own_output_is_known_when_it_comes_back_through_a_pipe(lafortuna, text, format, status):
    lafortuna("convert", SEVERAL, TEXT, "--to", "line", "-o", "f")
    assert lafortuna("convert", "-", "--to", format, "-o", "f", input=text).returncode == status
