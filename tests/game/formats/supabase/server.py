"""A stand-in for a Supabase project, speaking real HTTP on loopback.

with Server([TEXT, SEVERAL], cap=1) as server:
    server.script = [None, Reply(503)]  # the first request is served, the second fails
    entries = list(read_table(server.table()))
"""

import json
import re
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from lafortuna.game.formats.supabase import Table

KEY = "sb_publishable_madeUpForTheseTests_0123"
NAME = "sudoku_puzzles"

# Steps for a script, besides a Reply, None (serve as usual) and a function (call it, then serve).
HANG = "hang"  # say nothing until `released` is set, then serve as usual
DROP = "drop"  # close the connection in the middle of a reply
DRIP = "drip"  # send a reply that never ends, a byte at a time

_FIELD = r'(?:\w+|"(?:[^"\\]|\\.)*")'


@dataclass
class Reply:
    status: int
    body: object = b""  # bytes as they are, anything else as JSON
    headers: dict = field(default_factory=dict)


class Request(NamedTuple):
    path: str
    query: dict
    headers: object


def error(status, code, message):
    return Reply(status, {"code": code, "message": message, "details": None, "hint": None})


def row(number, puzzle, column="puzzle"):
    """Rows are served in order of `number`, and a puzzle's title is it in eight hex digits."""
    uuid = f"{number:08x}-0000-4000-8000-000000000000"
    return {"id": uuid, "created_at": "2025-01-01T00:00:00+00:00", column: puzzle}


class Server:
    def __init__(self, puzzles=(), *, key=KEY, name=NAME, column="puzzle", cap=1000, tls=None):
        self.rows = [row(number, puzzle, column) for number, puzzle in enumerate(puzzles, 1)]
        self.key, self.name, self.column, self.cap = key, name, column, cap
        self.granted = True
        self.policy = True  # whether row-level security lets the key read
        self.strict_ranges = False  # answer 206 and 416, as when rows are counted
        self.script = []  # one step for each coming request
        self.requests = []
        self.released = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.project = self
        if tls:
            self._http.socket = tls.wrap_socket(self._http.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self._http.shutdown()
        self._http.server_close()

    def table(self):
        return Table(self.url, self.key, self.name, self.column)

    def options(self):
        return ["--supabase-url", self.url, "--supabase-key", self.key]

    def answer(self, request):
        if request.headers["apikey"] != self.key:
            return Reply(401, {"message": "Invalid API key", "hint": "Check the key."})
        bearer = request.headers["Authorization"]
        if bearer and not bearer.startswith("Bearer eyJ"):
            return error(401, "PGRST301", "the token is no JWT")
        path = re.fullmatch("/rest/v1/([^/]+)", request.path)
        if not path or unquote(path[1]) != self.name:
            return error(404, "PGRST205", "no such table in the schema cache")
        select = request.query["select"]
        if not re.fullmatch(f"{_FIELD}(,{_FIELD})*", select):
            return error(400, "PGRST100", "failed to parse select parameter")
        columns = [
            re.sub(r"\\(.)", r"\1", name[1:-1]) if name[0] == '"' else name
            for name in re.findall(_FIELD, select)
        ]
        if missing := set(columns) - {"id", "created_at", self.column}:
            return error(400, "42703", f"column {self.name}.{min(missing)} does not exist")
        if not self.granted:
            return error(401, "42501", f"permission denied for table {self.name}")
        return self._page(request.query, columns)

    def _page(self, query, columns):
        rows = sorted(self.rows, key=lambda row: row[query["order"]]) if self.policy else []
        offset, limit = int(query["offset"]), min(int(query["limit"]), self.cap)
        page = [{name: row[name] for name in columns} for row in rows[offset : offset + limit]]
        if self.strict_ranges and offset and not page:
            return error(416, "PGRST103", "Requested range not satisfiable")
        span = f"{offset}-{offset + len(page) - 1}" if page else "*"
        status = 206 if self.strict_ranges and len(page) < len(rows) else 200
        return Reply(status, page, {"Content-Range": f"{span}/*"})


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(OSError):  # the client may leave at any time
            super().handle()

    def do_GET(self):
        project, parts = self.server.project, urlsplit(self.path)
        request = Request(parts.path, dict(parse_qsl(parts.query)), self.headers)
        project.requests.append(request)
        step = project.script.pop(0) if project.script else None
        if step in (DROP, DRIP):
            self._begin(Reply(200), 1_000_000)
            while step == DRIP and not project.released.wait(0.005):
                self.wfile.write(b" ")
            self.close_connection = True
            return
        if step == HANG:
            project.released.wait()
        elif callable(step):
            step()
        reply = step if isinstance(step, Reply) else project.answer(request)
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self._begin(reply, len(body))
        self.wfile.write(body)

    def _begin(self, reply, length):
        self.send_response(reply.status)
        headers = {"Content-Type": "application/json", "Content-Length": length, **reply.headers}
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *_):
        pass
