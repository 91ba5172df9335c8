import pytest

from lafortuna.game.formats.supabase import connection
from tests.game.formats.supabase.server import Server
from tests.support.puzzles import TEXT


@pytest.fixture(autouse=True)
def scratch(monkeypatch, tmp_path):
    """An empty working folder, and short pauses between tries."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(connection, "RETRY_PAUSES", (0, 0, 0))
    for name in ("SUPABASE_URL", "SUPABASE_ANON_KEY"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(f"NEXT_PUBLIC_{name}", raising=False)


@pytest.fixture
def server():
    with Server([TEXT] * 5, cap=2) as server:
        yield server
