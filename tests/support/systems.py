"""What differs between Windows and the POSIX systems, for tests that run on both."""

import ctypes
import signal
import subprocess
import sys

import pytest

WINDOWS = sys.platform == "win32"
WINE = WINDOWS and hasattr(ctypes.windll.ntdll, "wine_get_version")

windows_only = pytest.mark.skipif(not WINDOWS, reason="tests what only Windows does")
needs_links = pytest.mark.skipif(
    WINDOWS, reason="needs symbolic links: Windows asks for a privilege, and Wine makes none"
)

# Windows sends Ctrl-C to all the programs of a console, so the command gets one of its own.
INTERRUPTIBLE = {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {}
_SEND_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""


def needs_posix(feature):
    """Marks a test that Windows skips."""
    return pytest.mark.skipif(WINDOWS, reason=f"needs {feature}, which only POSIX has")


def interrupt(process):
    """Press Ctrl-C for a process that was started with `**INTERRUPTIBLE`."""
    if WINDOWS:
        command = [sys.executable, "-c", _SEND_CTRL_C, str(process.pid)]
        subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    else:
        process.send_signal(signal.SIGINT)
