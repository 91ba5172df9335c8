"""Makes the standard streams and Ctrl-C behave on Windows as they do elsewhere."""

import errno
import io
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import TYPE_CHECKING, TextIO

assert sys.platform == "win32"

from lafortuna.device.files.streams import is_terminal
from lafortuna.device.files.windows import cancel_blocking_io, on_ctrl_c

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_GRACE_SECONDS = 0.05


@contextmanager
def behaving_as_on_posix() -> Iterator[None]:
    with (
        redirect_stdout(_as_on_posix(sys.stdout)),
        redirect_stderr(_as_on_posix(sys.stderr)),
        _ctrl_c_ending_reads_and_writes(),
    ):
        yield


class _Output(io.FileIO):
    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EINVAL:  # This is all that Windows says of a closed pipe.
                raise BrokenPipeError(errno.EPIPE, "Broken pipe") from error
            raise


def _as_on_posix(stream: TextIO) -> TextIO:
    """A pipe or a file gets UTF-8 and LF, in place of the local code page and CRLF."""
    if is_terminal(stream):
        return stream
    return io.TextIOWrapper(
        io.BufferedWriter(_Output(stream.fileno(), "w", closefd=False)),
        encoding="utf-8",
        errors="backslashreplace",
        newline="\n",
        line_buffering=True,
    )


@contextmanager
def _ctrl_c_ending_reads_and_writes() -> Iterator[None]:
    """Python acts on Ctrl-C in the main thread, which Windows leaves waiting on a silent pipe."""
    handled, main_thread = threading.Event(), threading.get_native_id()

    def interrupt(*_: object) -> None:
        handled.set()
        raise KeyboardInterrupt

    def wake_main_thread() -> None:
        # A command that has put in its own handler, as `play` has, may be saving.
        while not handled.wait(_GRACE_SECONDS) and signal.getsignal(signal.SIGINT) is interrupt:
            cancel_blocking_io(main_thread)

    signal.signal(signal.SIGINT, interrupt)
    with on_ctrl_c(lambda: threading.Thread(target=wake_main_thread, daemon=True).start()):
        yield
