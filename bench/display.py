"""A display for the benchmarks that open a window."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from tests.support.display import virtual_display


@contextmanager
def own_display() -> Iterator[None]:
    """Windows open on Xvfb if it is installed, and otherwise on the desktop."""
    with virtual_display() if shutil.which("Xvfb") else nullcontext("") as name:
        if name:
            os.environ["DISPLAY"] = name
        yield
