import os
import re
import subprocess
from pathlib import Path

import click
import pytest

from lafortuna.game.cli.commands import lafortuna

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text("utf-8")
PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    ROOT / "CONTRIBUTING.md",
    *sorted(ROOT.glob("docs/*.md")),
]


def test_its_commands_run(need, command, tmp_path):
    need("sh")
    (block,) = re.findall(r"```sh\n(lafortuna .*?)```", README, re.DOTALL)
    script = block.replace("lafortuna play", "lafortuna play --headless")
    path = f"{Path(command).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(
        ["sh", "-ec", script],
        cwd=tmp_path,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert len(re.findall(r"^\d{81}$", result.stdout, re.MULTILINE)) == 3


def test_its_make_targets_exist(need):
    need("make", "sh")
    listed = subprocess.run(["make", "-s"], cwd=ROOT, capture_output=True, text=True).stdout
    assert set(re.findall(r"(?:^|`)(make [a-z-]+)", README, re.MULTILINE)) <= set(
        re.findall(r"make \S+", listed)
    )


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_in_the_manual_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https:)([^)]+)", page.read_text("utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / (name or page.name)
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_it_links_to_every_page():
    assert [p.name for p in PAGES[1:] if f"({p.relative_to(ROOT).as_posix()})" not in README] == []


def test_the_manual_names_every_option():
    own_pages = {"convert": "converting.md", "pull": "supabase.md", "run": "firmware.md"}
    context, missing = click.Context(lafortuna), []
    for name in lafortuna.list_commands(context):
        page = (ROOT / "docs" / own_pages.get(name, "command-line.md")).read_text("utf-8")
        named = set(re.findall(r"--?[a-z][a-z-]*", page))
        command = lafortuna.get_command(context, name)
        for part in [command, *getattr(command, "commands", {}).values()]:
            options = [option for option in part.params if isinstance(option, click.Option)]
            missing += [(name, o.opts) for o in options if named.isdisjoint(o.opts)]
    assert missing == []
