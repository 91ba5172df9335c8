"""The example of docs/firmware.md, built and tested with its own Makefile."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).parents[3] / "docs"
EXAMPLE = DOCS / "examples" / "button"


def test_the_example_passes_its_test_until_it_reads_the_wrong_pin(need, tmp_path, monkeypatch):
    need("make", "avr-gcc")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    folder = shutil.copytree(EXAMPLE, tmp_path / "button")

    def make_test():
        command = ["make", "--always-make", "test"]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True)

    made = make_test()
    assert ("1 passed" in made.stdout, "warning" in made.stderr) == (True, False), made
    source = folder / "button.c"
    source.write_text(source.read_text().replace("PINE", "PIND"))
    assert "1 failed" in make_test().stdout


def test_the_manual_shows_the_examples_own_test():
    assert (EXAMPLE / "test_button.py").read_text() in (DOCS / "firmware.md").read_text()
