"""`make wheels`: an sdist, and from it a checked wheel for each platform."""

import json
import os
import shutil
import sys
from functools import cache
from pathlib import Path

from .compilers import PLATFORMS, compiler_for
from .tools import BUILD, DIST, ROOT, empty_folder, run, say


@cache
def build_sdist() -> Path:
    folder = empty_folder(BUILD / "sdist")
    run(sys.executable, "-m", "build", "--sdist", "--no-isolation", "--outdir", folder)
    (sdist,) = folder.iterdir()
    return sdist


def build_wheel(platform: str) -> Path:
    compiler_for(platform)  # Whatever is missing is fetched or reported first.
    say(f"Building the wheel for {platform}...")
    folder = empty_folder(BUILD / platform)
    run("tar", "-xf", build_sdist(), "--strip-components=1", cwd=folder)
    run(
        *(sys.executable, "-m", "release.cross_build", platform, "dist"),
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
    )
    (wheel,) = (folder / "dist").iterdir()
    return wheel


def check_wheel(wheel: Path, platform: str) -> None:
    """Stop if it needs more of Python, or of Linux, than its name says."""
    run(sys.executable, "-m", "abi3audit", "--strict", wheel)
    if platform.startswith("manylinux"):
        report = run(sys.executable, "-m", "auditwheel", "show", "--json", wheel)
        if _glibc(json.loads(report)["overall_tag"]) > _glibc(platform):
            sys.exit(f"{report}\n{wheel.name} needs a newer Linux than its name says.")


def _glibc(tag: str) -> float:
    """The minor version of glibc that a platform tag asks for. Other tags promise nothing."""
    return int(tag.split("_")[2]) if tag.startswith("manylinux_2_") else float("inf")


def main(platforms: list[str]) -> None:
    if unknown := set(platforms) - set(PLATFORMS):
        sys.exit(f"No wheel is built for {min(unknown)}. Choose from {', '.join(PLATFORMS)}.")
    DIST.mkdir(exist_ok=True)
    for platform in platforms or PLATFORMS:
        check_wheel(wheel := build_wheel(platform), platform)
        shutil.copy(wheel, DIST)
        say(f"  dist/{wheel.name}")
    shutil.copy(build_sdist(), DIST)


if __name__ == "__main__":
    main(sys.argv[1:])
