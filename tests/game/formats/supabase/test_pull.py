import os
import signal
from pathlib import Path

import pytest

from lafortuna.game.cli import commands
from lafortuna.game.cli.support.folders import collections_folder
from lafortuna.game.errors import GameError
from lafortuna.game.formats.supabase import SupabaseError
from tests.game.formats.supabase.server import KEY, Reply, Server, row
from tests.support.puzzles import DUPLICATE, SEVERAL, SOLUTION_TEXT, TEXT
from tests.support.systems import needs_posix


def run(server, *arguments):
    handler = signal.getsignal(signal.SIGTERM)
    try:
        commands.lafortuna.main(["pull", *server.options(), *arguments], standalone_mode=False)
    finally:
        signal.signal(signal.SIGTERM, handler)


def test_a_pulled_table_is_a_collection_that_works_offline(lafortuna):
    with Server([TEXT, DUPLICATE, SEVERAL], cap=2) as server:
        Path(".env.local").write_text(f"SUPABASE_URL={server.url}\nSUPABASE_ANON_KEY={KEY}\n")
        result = lafortuna("pull")
    path = collections_folder() / "sudoku_puzzles.txt"
    assert path.read_text() == f"{TEXT} # 00000001\n{SEVERAL} # 00000003 (more than one solution)\n"
    assert (result.returncode, result.stdout) == (0, "")
    assert result.stderr.splitlines() == [
        f"lafortuna: sudoku_puzzles, id {server.rows[1]['id']}: "
        "duplicate given: 5 twice in row 1 (r1c1 and r1c4)",
        f"lafortuna: saved 2 puzzles in {path}; marked 1 with more than one solution; "
        "skipped 1 bad row",
    ]
    assert lafortuna("solve", path).stdout.split() == [SOLUTION_TEXT, "multiple"]


def test_without_settings_it_says_what_to_set(lafortuna):
    result = lafortuna("pull")
    assert result.returncode == 1
    assert "set SUPABASE_URL and SUPABASE_PUBLISHABLE_KEY" in result.stderr


@pytest.mark.parametrize(
    "script",
    [[None, *[Reply(503)] * 4], [Reply(200, [])], [Reply(200, [row(1, "")]), Reply(200, [])]],
    ids=["outage", "empty", "only bad rows"],
)
def test_a_failed_pull_leaves_the_earlier_collection_whole(server, script):
    run(server)
    (path,) = collections_folder().iterdir()
    earlier, server.script = path.read_text(), list(script)
    with pytest.raises(SupabaseError):
        run(server)
    assert list(collections_folder().iterdir()) == [path]
    assert path.read_text() == earlier


def test_a_tables_name_cannot_lead_out_of_the_folder(server):
    server.name = "../up"
    run(server, "--table", "../up")
    assert [path.name for path in collections_folder().iterdir()] == ["%2E%2E%2Fup.txt"]


@needs_posix("links and modes")
def test_the_output_keeps_its_link_and_its_mode(server):
    real, link = Path("real"), Path("link")
    real.touch(0o600)
    link.symlink_to(real)
    run(server, "-o", "link")
    assert link.is_symlink() and real.stat().st_mode & 0o777 == 0o600
    assert real.read_text().count(TEXT) == 5


@needs_posix("a named pipe")
def test_a_pipe_is_written_to_and_not_replaced(server):
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        run(server, "-o", "pipe")
        assert pipe.read().count(TEXT) == 5


@pytest.mark.parametrize("output", ["-", "/dev/stdout"])
def test_it_can_go_to_standard_output(server, capsys, output):
    run(server, "-o", output)
    printed = capsys.readouterr()
    assert printed.out.count(TEXT) == 5
    assert "saved 5 puzzles to standard output" in printed.err


@pytest.mark.parametrize("output", [".", "kept", "kept/below"])
def test_a_bad_output_is_found_before_any_request(server, output):
    Path("kept").touch(0o444)
    with pytest.raises(SupabaseError, match=r"cannot write|read-only"):
        run(server, "-o", output)
    assert not server.requests


def test_a_collection_that_was_written_by_hand_is_replaced_only_by_force(server):
    collections_folder().mkdir(parents=True)
    (path := collections_folder() / "sudoku_puzzles.txt").write_text(f"{SEVERAL}\n")
    with pytest.raises(GameError, match=r"would lose the puzzle at .*txt:1"):
        run(server)
    assert path.read_text() == f"{SEVERAL}\n"
    run(server, "--force")
    assert path.read_text().count(TEXT) == 5


def test_a_table_replaces_its_own_earlier_pull_but_not_another_projects(server):
    run(server)
    server.rows = server.rows[:2]
    run(server)
    with Server([SEVERAL]) as other, pytest.raises(GameError, match="is left as it was"):
        run(other)
    assert (collections_folder() / "sudoku_puzzles.txt").read_text().count(TEXT) == 2
