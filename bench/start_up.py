"""`lafortuna solve` on one puzzle, as a whole process, beside a Python that does nothing."""

import os
import subprocess
import sysconfig
import tempfile
import time
import venv
from collections.abc import Iterator
from pathlib import Path

from bench.report import Figure
from lafortuna import native
from lafortuna.game.sudoku.grid import grid_text
from lafortuna.game.sudoku.puzzle import Puzzle

ROUNDS = 40

_LAUNCHER = "import re, sys\nfrom lafortuna.game.cli import main\nsys.exit(main())"  # as pip's does


def measure() -> Iterator[Figure]:
    grid = native.generate_minimal(1)
    line = grid_text(grid)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        python, file = _ordinary_install(folder), folder / "one.txt"
        file.write_text(f"{line}\n")
        environment = os.environ | {"PYTHONPYCACHEPREFIX": name, "PYTHONDONTWRITEBYTECODE": ""}

        def seconds(*arguments: str | Path) -> float:
            command, start = [python, "-P", "-c", *arguments], time.perf_counter()
            subprocess.run(
                command, input=line, text=True, env=environment, capture_output=True, check=True
            )
            return time.perf_counter() - start

        sources: list[str | Path] = [line, file, "-", str(Puzzle(grid))]
        rounds = [
            (seconds("pass"), *(seconds(_LAUNCHER, "solve", source) for source in sources))
            for _ in range(ROUNDS)
        ]
    bare, *solving, drawn = map(min, zip(*rounds, strict=True))
    yield Figure("A bare Python start", bare * 1000, "ms")
    for kind, taken in zip(("an argument", "a file", "a pipe"), solving, strict=True):
        yield Figure(f"solve on one line in {kind}, against that", taken / bare, "x")
    yield Figure("solve on one drawn grid, against that", drawn / bare, "x")


def _ordinary_install(folder: Path) -> Path:
    """An editable install's import hook slows a bare start too, which would flatter the ratio."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    (packages / "lafortuna").mkdir()
    for package in ("game", "device", "emulator", "native"):
        (packages / "lafortuna" / package).symlink_to(Path(__file__).parents[1] / package)
    return folder / "bin" / "python"
