import ssl
import subprocess
import sys
from dataclasses import replace

import pytest

from lafortuna.game.formats.supabase import SupabaseError, connection, read_table, rows
from lafortuna.game.sudoku.grid import grid_text
from tests.game.formats.supabase.server import DRIP, DROP, HANG, KEY, Reply, Server, error, row
from tests.support.puzzles import DUPLICATE, IMPOSSIBLE, PUZZLE, SEVERAL, TEXT
from tests.support.systems import WINE

FIVE = [f"{number:08x}" for number in range(1, 6)]


class Cancelled(Exception):
    pass


def titles(table):
    return [entry.title for entry in read_table(table)]


def failure(table):
    with pytest.raises(SupabaseError) as caught:
        titles(table)
    text = str(caught.value)
    assert text.isprintable() and len(text) < 300 and KEY[-12:] not in text
    return text


@pytest.mark.parametrize("strict", [False, True])
def test_a_short_page_is_not_the_end(server, strict):
    server.strict_ranges = strict
    server.rows.reverse()
    assert titles(server.table()) == FIVE
    assert [request.query["offset"] for request in server.requests] == ["0", "2", "4", "5"]


def test_a_page_is_asked_for_only_when_it_is_needed(server):
    entries = read_table(server.table())
    assert not server.requests
    assert next(entries).puzzle == next(entries).puzzle == PUZZLE
    assert len(server.requests) == 1


def test_a_row_added_meanwhile_doubles_no_other(server):
    server.script = [None, lambda: server.rows.append(row(0, TEXT))]
    assert titles(server.table()) == FIVE


def test_paging_always_ends(server, monkeypatch):
    server.script = [Reply(200, server.rows)] * 2
    assert "the same rows twice" in failure(server.table())
    monkeypatch.setattr(rows, "ROW_LIMIT", 4)
    assert "limit of 4 rows" in failure(server.table())


def test_each_bad_row_names_its_cause_and_the_rest_are_read():
    values = [None, 7, TEXT[:80], "x" + TEXT[1:], DUPLICATE, IMPOSSIBLE]
    with Server([*values, SEVERAL, f" {TEXT.replace('.', '0')}\r\n"]) as server:
        *bad, several, padded = read_table(server.table())
    assert [(entry.puzzle, entry.problem) for entry in bad] == [
        (None, "the puzzle is null"),
        (None, "the puzzle is not text"),
        (None, "wrong length: 80 cells, 81 needed"),
        (None, "character 1 is 'x', not a digit or a dot"),
        (None, "duplicate given: 5 twice in row 1 (r1c1 and r1c4)"),
        (None, "no solution"),
    ]
    assert bad[0].where == f"sudoku_puzzles, id {server.rows[0]['id']}"
    assert (grid_text(several.puzzle.givens), several.problem) == (SEVERAL, "")
    assert padded.puzzle == PUZZLE


@pytest.mark.parametrize(("key", "bearer"), [(KEY, None), ("eyJa.b.c", "Bearer eyJa.b.c")])
def test_only_an_older_key_is_also_a_bearer(server, key, bearer):
    server.key = key
    assert titles(server.table()) == FIVE
    assert server.requests[0].headers["Authorization"] == bearer


@pytest.mark.parametrize("name", ["a,b(*)", "../x?limit=1&y#", 'é "q" \\ +%41', "a:b::int"])
def test_names_stay_text(name):
    with Server([TEXT], name=name, column=name) as server:
        assert titles(server.table()) == FIVE[:1]
    assert list(server.requests[0].query) == ["select", "order", "limit", "offset"]


def test_a_wrong_setting_is_named_and_not_retried(server):
    assert "refused the key" in failure(replace(server.table(), key="sb_publishable_other"))
    assert "no table other" in failure(replace(server.table(), name="other"))
    assert "check --column" in failure(replace(server.table(), column="other"))
    server.policy = False
    assert "empty, or not readable with this key" in failure(server.table())
    server.granted = False
    assert "grant select" in failure(server.table())
    assert len(server.requests) == 5


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (error(404, "42P01", "no relation"), "no table sudoku_puzzles"),
        (error(403, "42501", "denied"), "no permission"),
        (error(416, "PGRST103", "bad range"), "HTTP 416"),
        (Reply(404, b"<html>"), "HTTP 404"),
        (Reply(400, {"code": [], "message": {"a": 1}}), "HTTP 400"),
        (Reply(200, b"<html>\xff"), "not JSON rows"),
        (Reply(200, b"[" * 100_000), "not JSON rows"),
        (Reply(200, [{"id": 1}]), "not JSON rows"),
        (Reply(200, b" " * (connection.REPLY_LIMIT + 1)), "limit of 4 MiB"),
        (Reply(401, {"message": f"bad\n\x1b[2J {KEY}"}), "bad [2J [key]"),
        (Reply(401, {"message": f"{'.' * 100}{KEY[3:]}{'!' * 9999}"}), ".[key]!"),
    ],
)
def test_an_odd_reply_gets_one_line(server, reply, words):
    server.script = [reply]
    assert words in failure(server.table())


def test_a_key_echoed_in_a_row_or_a_broken_header_is_hidden(server):
    server.rows = [{"id": f"a\n{KEY}", "puzzle": KEY}]
    (entry,) = read_table(server.table())
    assert (entry.where, entry.title) == ("sudoku_puzzles, id a [key]", "Puzzle a [key]")
    server.script = [Reply(200, [], {f"{KEY} (": "x"})] * 4
    assert "[key]" in failure(server.table())


def test_a_data_api_that_is_switched_off_is_named(server):
    server.script = [Reply(503, {"code": "PGRST002", "message": "Could not query"})] * 4
    assert "Data API may be switched off" in failure(server.table())


def test_an_outage_is_retried_at_the_same_place_but_not_for_ever(server):
    server.script = [None, Reply(503), DROP, Reply(429)]
    assert titles(server.table()) == FIVE
    server.requests, server.script = [], [Reply(503)] * 9
    assert "unavailable (HTTP 503)" in failure(server.table())
    assert len(server.requests) == 4


@pytest.mark.parametrize("step", [HANG, DRIP])
def test_a_slow_server_times_out(server, monkeypatch, step):
    monkeypatch.setattr(connection, "REPLY_SECONDS", 0.05)
    server.script = [step] * 4
    assert "timed out" in failure(server.table())


@pytest.mark.parametrize("step", [HANG, DRIP, Reply(429, headers={"Retry-After": "3600"})])
def test_any_wait_ticks_and_can_be_cancelled(server, step):
    server.script, ticks = [step], []

    def check_cancelled():
        ticks.extend(server.requests)
        if len(ticks) > 10:
            raise Cancelled

    with pytest.raises(Cancelled):
        next(read_table(server.table(), check_cancelled))
    assert len(server.requests) == 1


def test_the_key_follows_no_redirect_and_no_proxy_in_the_clear(server, monkeypatch):
    with Server([TEXT]) as other:
        monkeypatch.setenv("http_proxy", other.url)
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.delenv("NO_PROXY", raising=False)
        server.script = [Reply(307, headers={"Location": f"{other.url}/rest/v1/sudoku_puzzles"})]
        assert "redirect" in failure(server.table())
    assert not other.requests


@pytest.mark.skipif(WINE, reason="openssl cannot make the certificate under Wine")
def test_https_needs_a_trusted_certificate(need, monkeypatch):
    need("openssl")
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    make += " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(make.split(), check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain("cert.pem", "key.pem")
    with Server([TEXT], tls=tls) as server:
        assert "is not trusted" in failure(server.table())
        assert not server.requests
        monkeypatch.setenv("SSL_CERT_FILE", "cert.pem")
        assert titles(server.table()) == FIVE[:1]


def test_httpx_is_not_loaded_until_a_table_is_read():
    code = "import sys, lafortuna.game.cli.puzzles.pull; sys.exit('httpx' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
