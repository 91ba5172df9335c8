import subprocess
from pathlib import Path

import pytest

from tests.device.shim.core_script import Outcome

HERE = Path(__file__).parent
CORE = HERE.parents[2] / "device" / "shim" / "core"


@pytest.fixture(scope="session")
def core(need, tmp_path_factory):
    """Runs a script on the shim's core, built for this PC under the sanitizers."""
    need("cc")
    program = tmp_path_factory.mktemp("shim") / "driver"
    flags = "-std=c11 -Wall -Wextra -Wshadow -Werror -fsanitize=address,undefined"
    flags += " -fno-sanitize-recover=all"
    sources = [HERE / "driver.c", *CORE.glob("*.c")]
    subprocess.run(
        ["cc", *flags.split(), f"-I{HERE}", f"-I{CORE}", *sources, "-o", program], check=True
    )

    def run(*script):
        result = subprocess.run(
            program,
            input=b"".join(script),
            capture_output=True,
            timeout=60,
            env={"ASAN_OPTIONS": "detect_leaks=0"},  # it has no heap
        )
        assert result.returncode == 0, result.stderr.decode()
        return Outcome(result.stdout)

    return run
