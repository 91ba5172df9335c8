"""`make test-windows`: the test suite on the Windows wheel, under Wine."""

import subprocess
import sys
import tomllib

from .compilers import WINDOWS
from .tools import ROOT
from .wheels import build_wheel
from .wine import windows_python


def main(options: list[str]) -> int:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wheel = build_wheel(WINDOWS)
    with windows_python() as python:
        python.install(wheel, *project["optional-dependencies"]["test"])
        # Only pytest's own process is put in UTF-8 mode. The commands under test are not.
        command = python.command("-X", "utf8", "-m", "pytest", "-q", *options)
        # Under Wine, Python cannot start with a file or a Unix terminal as its output.
        with subprocess.Popen(
            command,
            cwd=ROOT,
            env=python.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
        ) as tests:
            assert tests.stdout
            while text := tests.stdout.read(4096):
                sys.stdout.buffer.write(text)
                sys.stdout.flush()
        return tests.returncode


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:  # Wine has been stopped by now.
        sys.exit(130)
