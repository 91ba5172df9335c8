"""Where a table is and the key that reads it, checked before anything is sent."""

import base64
import ipaddress
import json
import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from lafortuna.game.formats.errors import SourceError

DEFAULT_NAME = "sudoku_puzzles"
DEFAULT_COLUMN = "puzzle"

# So narrow that no two URL parsers can disagree about the host.
_URL = re.compile(
    r"(?P<origin>https?://(?:[\w-]{1,63}(?:\.[\w-]{1,63})*|\[[0-9a-f:]+\])(?::\d{1,5})?)"
    r"(?P<path>(?:/[\w~-][\w.~-]*)*)/*",
    re.ASCII | re.IGNORECASE,
)
_KEY = re.compile(r"[\w.~+/=-]+", re.ASCII)
_SETTING_LIMIT = 4096
_NAME_BYTES = 63  # PostgreSQL's limit
_KEY_PIECE = 12  # so much of a key is hidden even without the rest


class SupabaseError(SourceError):
    """Its text is one line that names the cause and what to do. It never holds the key."""


@dataclass(frozen=True)
class Table:
    """Making one raises SupabaseError for bad settings, and touches no network."""

    url: str
    key: str = field(repr=False)
    name: str = DEFAULT_NAME
    column: str = DEFAULT_COLUMN

    def __post_init__(self) -> None:
        # No message quotes a bad setting: it may be the key, pasted in the wrong place.
        object.__setattr__(self, "url", project_url(self.url))
        _check_key(self.key)
        for what, name in (("table", self.name), ("column", self.column)):
            if not (name.isprintable() and name.strip(". ") and len(name.encode()) <= _NAME_BYTES):
                raise SupabaseError(
                    f"the Supabase {what} needs a name of 1 to {_NAME_BYTES} bytes of plain text, "
                    f"and not dots alone: check --{what}"
                )

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    def quote(self, text: object, limit: int = 120) -> str:
        """A server's words, made fit to show: one short line, with no piece of the key."""
        line = str(text)[: limit + _SETTING_LIMIT]
        line = "".join(filter(str.isprintable, " ".join(line.split())))
        size = min(_KEY_PIECE, len(self.key))
        hidden: set[int] = set()
        for start in range(len(line) - size + 1):
            if line[start : start + size] in self.key:
                hidden.update(range(start, start + size))
        line = "".join("\0" if at in hidden else letter for at, letter in enumerate(line))
        line = re.sub("\0+", "[key]", line)
        return line if len(line) <= limit else f"{line[: limit - 3]}..."


def project_url(text: str) -> str:
    """The one spelling of a project's URL, without the REST path that is often copied with it."""
    match = _URL.fullmatch(text.strip()) if len(text) <= _SETTING_LIMIT else None
    try:
        parts = urlsplit(match["origin"].lower() if match else "")
        sound = parts.port != 0
    except ValueError:
        sound = False
    if not match or not sound or parts.hostname in ("supabase.com", "app.supabase.com"):
        raise SupabaseError(
            "the Supabase URL is not a project's: it should look like https://PROJECT.supabase.co"
        )
    if parts.scheme == "http" and not is_loopback(parts.geturl()):
        raise SupabaseError(
            "the Supabase URL must begin with https://, or the key would travel unencrypted"
        )
    return parts.geturl() + match["path"].removesuffix("/rest/v1")


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _check_key(key: str) -> None:
    if len(key) > _SETTING_LIMIT or not _KEY.fullmatch(key):
        raise SupabaseError(
            "the Supabase key has characters that no key has: copy it again, whole and on one line"
        )
    if key.startswith("sb_secret_") or _role(key) == "service_role":
        raise SupabaseError(
            "that is a secret Supabase key, which bypasses row-level security: "
            "use the publishable (anon) key"
        )


def _role(key: str) -> object:
    """The older keys are JWTs, whose middle part says whom they act as."""
    try:
        return json.loads(base64.urlsafe_b64decode(key.split(".")[1] + "=="))["role"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
