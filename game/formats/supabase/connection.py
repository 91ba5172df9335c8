"""Asking PostgREST for pages of rows, with a bound on every wait and size."""

import json
import re
import ssl
import threading
import time
from concurrent.futures import Future, wait
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

import httpx

from lafortuna.game.sudoku.puzzle import CancelCheck

from .table import SupabaseError, Table, is_loopback

PAGE_ROWS = 1000
REPLY_LIMIT = 4 * 1024 * 1024  # a full page is about 140 KB
REPLY_SECONDS = 10.0
RETRY_PAUSES = (0.5, 1.0, 2.0)
LONGEST_PAUSE = 10.0

_CANCEL_CHECK_SECONDS = 0.01
_RETRY_STATUSES = {408, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524}


class _Reply(NamedTuple):
    status: int
    body: Any  # None unless it is JSON
    retry_after: str


class _Outage(Exception):
    """A temporary fault, after which the request is tried again."""

    def __init__(self, cause: str, pause: float = 0.0) -> None:
        super().__init__(cause)
        self.pause = pause


class Connection:
    def __init__(self, table: Table, check_cancelled: CancelCheck) -> None:
        self._table, self._check_cancelled = table, check_cancelled
        # Uncompressed, so that the limit on a reply is also a limit on memory.
        headers = {"apikey": table.key, "Accept": "application/json", "Accept-Encoding": "identity"}
        if table.key.startswith("eyJ"):
            headers["Authorization"] = f"Bearer {table.key}"
        plain = table.url.startswith("http:")
        try:
            self._client = httpx.Client(
                headers=headers,
                timeout=REPLY_SECONDS,
                follow_redirects=False,
                # A proxy could read the key in plain HTTP, and has a loopback of its own.
                trust_env=not is_loopback(table.url),
                # Loading the authorities is slow, and plain HTTP needs none.
                verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
                if plain
                else httpx.create_ssl_context(),
            )
        except (OSError, ValueError, ImportError, httpx.InvalidURL):
            raise SupabaseError(
                "cannot set up a connection: check HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE"
            ) from None

    def close(self) -> None:
        self._client.close()

    def page(self, offset: int) -> list[dict[str, object]]:
        """The rows from `offset` on, as many as the server gives at once; none past the end."""
        pauses = iter(RETRY_PAUSES)
        while True:
            try:
                return _rows(self._table, self._request(_page_url(self._table, offset)), offset)
            except _Outage as outage:
                if (pause := next(pauses, None)) is None:
                    raise SupabaseError(str(outage)) from None
                self._wait(Future(), min(max(pause, outage.pause), LONGEST_PAUSE))

    def _wait(self, reply: Future[_Reply], seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while True:
            self._check_cancelled()
            if wait([reply], _CANCEL_CHECK_SECONDS).done or time.monotonic() >= deadline:
                return reply.done()

    def _request(self, url: str) -> _Reply:
        """Run the request in a thread, so that a slow look-up or server can still be cancelled."""
        reply: Future[_Reply] = Future()
        abandoned = threading.Event()

        def work() -> None:
            try:
                reply.set_result(self._get(url, abandoned))
            except Exception as error:
                reply.set_exception(error)

        self._check_cancelled()
        threading.Thread(target=work, name="supabase", daemon=True).start()
        try:
            if not self._wait(reply, REPLY_SECONDS):
                raise self._too_slow()
            return reply.result()
        finally:
            abandoned.set()

    def _get(self, url: str, abandoned: threading.Event) -> _Reply:
        table, data = self._table, bytearray()
        try:
            with self._client.stream("GET", url) as response:
                for chunk in response.iter_raw():
                    data += chunk
                    if abandoned.is_set():
                        raise self._too_slow()
                    if len(data) > REPLY_LIMIT:
                        raise SupabaseError(
                            f"a reply from {table.host} is larger than the limit of "
                            f"{REPLY_LIMIT >> 20} MiB: check that {table.column} holds puzzles"
                        )
        # No error is chained: httpx's own words can quote what the server sent.
        except httpx.TimeoutException:
            raise self._too_slow() from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                raise SupabaseError(
                    f"the certificate of {table.host} is not trusted: "
                    "check the URL, or name its authority in SSL_CERT_FILE"
                ) from None
            raise _Outage(
                f"the connection to {table.host} failed ({table.quote(error)}): "
                "check the URL and the network"
            ) from None
        try:
            body = json.loads(data)
        except (ValueError, RecursionError):
            body = None
        return _Reply(response.status_code, body, response.headers.get("Retry-After", ""))

    def _too_slow(self) -> _Outage:
        return _Outage(
            f"{self._table.host} timed out after {REPLY_SECONDS:g} s: "
            "check the network, or try again later"
        )


def _page_url(table: Table, offset: int) -> str:
    column = table.column
    if not re.fullmatch(r"[A-Za-z_]\w*", column, re.ASCII):
        # Bare, a comma, colon or bracket would be PostgREST's own syntax.
        column = '"' + re.sub(r'(["\\])', r"\\\1", column) + '"'
    query = {"select": f"id,{column}", "order": "id", "limit": PAGE_ROWS, "offset": offset}
    path = f"{table.url}/rest/v1/{quote(table.name, safe='')}"
    return f"{path}?{urlencode(query, safe=',', quote_via=quote)}"


def _rows(table: Table, reply: _Reply, offset: int) -> list[dict[str, object]]:
    if reply.status == 416 and offset:
        return []
    if reply.status not in (200, 206):
        raise _refusal(table, reply)
    if not isinstance(reply.body, list) or not all(
        isinstance(row, dict) and "id" in row and table.column in row for row in reply.body
    ):
        raise SupabaseError(
            f"the reply from {table.host} is not JSON rows of id and {table.column}: "
            "check that the URL is the project's"
        )
    return reply.body


def _refusal(table: Table, reply: _Reply) -> Exception:
    status, host = reply.status, table.host
    body = reply.body if isinstance(reply.body, dict) else {}
    code, message = body.get("code"), table.quote(body.get("message") or "")
    said = f"HTTP {status}: {message}" if message else f"HTTP {status}"
    if status in _RETRY_STATUSES:
        pause = int(reply.retry_after) if re.fullmatch(r"[0-9]{1,9}", reply.retry_after) else 0
        advice = "try again later"
        if code == "PGRST002":  # also sent for a moment while the project restarts
            advice = "its Data API may be switched off; turn it on in the project's dashboard"
        return _Outage(f"{host} is unavailable ({said}): {advice}", pause)
    if 300 <= status < 400:
        cause = f"{host} sent a redirect, which the key does not follow: give the project's own URL"
    elif code in ("42P01", "PGRST205"):
        cause = f"there is no table {table.name} at {host}: create it, or name another with --table"
    elif code == "42703":
        cause = f"{table.name} needs the columns id and {table.column} ({said}): check --column"
    elif code == "42501":
        cause = f"this key has no permission to read {table.name}: grant select on it to anon"
    elif status in (401, 403):
        cause = f"{host} refused the key ({said}): use this project's publishable (anon) key"
    else:
        cause = f"{host} gave no rows ({said}): check the URL, and that the project is running"
    return SupabaseError(cause)
