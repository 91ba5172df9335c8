import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text()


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


def test_every_link_in_the_manual_leads_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        links = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text())
        assert [link for link in links if not (page.parent / link).exists()] == [], page
