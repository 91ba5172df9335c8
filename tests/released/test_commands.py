"""The released commands, their options, and their exit statuses."""

import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.released.puzzles import PUZZLE, SOLUTION
from tests.support.systems import INTERRUPTIBLE, interrupt

COMMANDS = [
    *("convert", "eeprom", "explain", "flash", "generate", "play", "ports", "pull", "rate"),
    *("run", "selftest", "solve"),
]

# These get past the parser, whose status is 2, and then fail for want of the file `missing`.
FAILURES = [
    "solve missing missing --any --threads 2",
    "rate missing missing --threads 1",
    "explain missing",
    "convert missing missing --to line",
    "eeprom show missing",
    "eeprom pull copy.bin --port ./missing",
    "eeprom pull --port ./missing",
    "eeprom push missing --port ./missing",
    "flash missing --port ./missing --wait 0",
    "selftest --port ./missing --seconds 0",
    "play --port ./missing",
    "play --headless --puzzle missing",
    "play --headless --script missing",
    *(
        f"run missing --headless --eeprom e.bin --scale 8 --orientation {held}"
        for held in ("landscape", "portrait", "landscape-flipped", "portrait-flipped")
    ),
]
WRONG_USAGE = [
    "no-such-command",
    "solve",
    "solve --no-such-option -",
    "convert -",
    "convert - --to no-such-format",
    "generate --level no-such-level",
    "generate --seed -1",
    "play --headless --theme no-such-theme",
    "play --headless --cell-size 0",
]


def test_help_and_version(cli):
    for flag in ("-h", "--help"):
        assert set(COMMANDS) <= set(cli(flag).stdout.split())
        for name in [*COMMANDS, "eeprom show", "eeprom pull", "eeprom push"]:
            result = cli(*name.split(), flag)
            assert (result.returncode, f"lafortuna {name}" in result.stdout) == (0, True), name
    assert cli("--version").stdout.startswith("lafortuna, version ")


@pytest.mark.parametrize("line", FAILURES)
def test_a_failed_operation_exits_1_and_names_the_cause(cli, line):
    result = cli(*line.split())
    assert (result.returncode, result.stdout) == (1, "")
    assert "missing" in result.stderr


@pytest.mark.parametrize("line", WRONG_USAGE)
def test_wrong_usage_exits_2(cli, line):
    result = cli(*line.split())
    assert (result.returncode, result.stdout) == (2, "")


def test_ctrl_c_exits_130(command):
    arguments = [command, "generate", "--level", "0", "--count", "100000000", "--threads", "1"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, **INTERRUPTIBLE) as process:
        try:
            process.stdout.readline()
            interrupt(process)
            process.communicate(timeout=30)
        finally:
            process.kill()
    assert process.returncode == 130


def test_the_installed_command_reads_standard_input(lafortuna):
    result = lafortuna("solve", "-", input=PUZZLE)
    assert (result.returncode, result.stdout, result.stderr) == (0, f"{SOLUTION}\n", "")


def test_an_unknown_solver_path_is_wrong_usage(cli, monkeypatch):
    monkeypatch.setenv("LAFORTUNA_SIMD", "unknown")
    result = cli("solve", PUZZLE)
    assert (result.returncode, "LAFORTUNA_SIMD" in result.stderr) == (2, True)


def test_ports_succeeds_with_or_without_a_board(cli):
    result = cli("ports")
    assert result.returncode == 0
    assert all("\t" in line for line in result.stdout.splitlines())


def test_options_that_mirror_a_setting_are_not_stored(play):
    before = play("", "--puzzle", PUZZLE).settings
    for theme in ("Paper", "night"):
        assert play("", "--theme", theme).settings == before
    for size, held in ((8, "portrait"), (25, "landscape")):
        options = "--cell-size", size, "--orientation", held, "--scale", 1, "--level", "Baby"
        state = play("choose New Game", *options)
        assert (state.level, state.settings) == (0, before)


@pytest.mark.skipif(sys.platform != "linux", reason="the XDG variables are Linux's")
def test_with_no_command_it_plays_with_the_files_in_the_users_folders(cli, home):
    (home / "config/lafortuna").mkdir(parents=True)
    (home / "config/lafortuna/plum.toml").write_text('name = "Plum"')
    assert cli("--headless", "--puzzle", PUZZLE, "--theme", "Plum").returncode == 0
    assert (home / "data/lafortuna/eeprom.bin").stat().st_size == 4096
    assert json.loads(cli("eeprom", "show", "--json").stdout)["game"]["givens"] == PUZZLE


@pytest.fixture
def supabase():
    """A table of one row, whatever its name. The server keeps each request's path and key."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            query = parse_qs(url.query)
            server.requests.add((url.path, self.headers["apikey"]))
            column = query["select"][0].split(",")[-1].strip('"')
            rows = [{"id": 7, column: PUZZLE}] if query["offset"] == ["0"] else []
            server.columns.add(column)
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(rows).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.requests, server.columns = set(), set()
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        yield server
        server.shutdown()


def test_the_supabase_options(cli, play, supabase):
    options = ["--supabase-url", supabase.url, "--supabase-key", "anon"]
    options += ["--table", "mine", "--column", "grid"]
    assert cli("pull", *options, "-o", "pulled.txt").returncode == 0
    assert Path("pulled.txt").read_text() == f"{PUZZLE} # Puzzle 7\n"
    assert play("choose Library, down, centre*2", *options).givens == PUZZLE
    assert (supabase.requests, supabase.columns) == ({("/rest/v1/mine", "anon")}, {"grid"})


@pytest.mark.parametrize("prefix", ["", "NEXT_PUBLIC_"])
def test_the_supabase_variables(cli, monkeypatch, supabase, prefix):
    url, key = f"{prefix}SUPABASE_URL", f"{prefix}SUPABASE_ANON_KEY"
    Path(".env.local").write_text(f"{url}={supabase.url}\n{key}=from-file\n")
    assert cli("pull", "--output", "pulled.txt").returncode == 0
    monkeypatch.setenv(url, supabase.url)
    monkeypatch.setenv(key, "from-environment")
    assert cli("pull").returncode == 0
    path = "/rest/v1/sudoku_puzzles"
    assert supabase.requests == {(path, "from-file"), (path, "from-environment")}
    assert supabase.columns == {"puzzle"}
    assert len(list(Path.home().rglob("lafortuna/collections/sudoku_puzzles.txt"))) == 1


@pytest.fixture
def firmware(tmp_path):
    """A HEX file whose program waits for the centre button, then stores 42 at EEPROM address 0."""
    instructions = [
        *(0x9A77, 0x0000),  # sbi PORTE,7; nop
        *(0x9967, 0xCFFE),  # sbic PINE,7; rjmp back
        *(0xE20A, 0xBD00),  # ldi r16,42; out EEDR,r16
        *(0xE010, 0xBD11, 0xBD12),  # ldi r17,0; out EEARL,r17; out EEARH,r17
        *(0x9AFA, 0x9AF9, 0xCFFF),  # sbi EECR,EEMPE; sbi EECR,EEPE; rjmp to itself
    ]
    code = b"".join(word.to_bytes(2, "little") for word in instructions)
    record = bytes([len(code), 0, 0, 0]) + code
    path = tmp_path / "program.hex"
    path.write_text(f":{record.hex().upper()}{-sum(record) % 256:02X}\n:00000001FF\n")
    return path


@pytest.mark.skipif(sys.platform != "linux", reason="the simulated board was released for Linux")
def test_run_gives_a_scripts_buttons_to_the_firmware(cli, firmware, home):
    for button, options, folder, byte in (
        ("up", ["--eeprom", "board.bin"], Path(), 255),
        ("centre", [], home / "data/lafortuna", 42),
    ):
        Path("script.txt").write_text(f"wait 10\n{button}\n")
        result = cli("run", firmware, "--headless", "--script", "script.txt", *options)
        assert result.returncode == 0, result.stderr
        (path,) = folder.rglob("*.bin")
        assert path.read_bytes() == bytes([byte]) + b"\xff" * 4095
