"""Standard input, read without waiting, for the board's UART.

A terminal behaves as a serial terminal does: each key is sent at once, and only the firmware
echoes it. Nothing is read or changed until the first call of `read`.
"""

import os
import sys
from contextlib import suppress

if sys.platform == "win32":
    import msvcrt
    import queue
    import threading

    from lafortuna.device.files.streams import is_terminal

    class TypedInput:
        def __init__(self) -> None:
            self._piped: queue.Queue[bytes] | None = None

        def read(self, size: int) -> bytes:
            data = b""
            if is_terminal(sys.stdin):
                while len(data) < size and msvcrt.kbhit():
                    data += msvcrt.getwch().replace("\r", "\n").encode(errors="replace")
                return data
            if self._piped is None:  # Windows cannot say whether reading a pipe would wait.
                self._piped = queue.Queue(4096)
                threading.Thread(target=_copy_input, args=[self._piped], daemon=True).start()
            while len(data) < size and not self._piped.empty():
                data += self._piped.get()
            return data

        def close(self) -> None:
            pass

    def _copy_input(piped: queue.Queue[bytes]) -> None:
        with suppress(OSError):
            msvcrt.setmode(sys.stdin.fileno(), os.O_BINARY)
            while byte := os.read(sys.stdin.fileno(), 1):
                piped.put(byte)

else:
    import select
    import termios
    import tty
    from typing import Any

    class TypedInput:
        def __init__(self) -> None:
            self._ended = False
            self._saved_modes: list[Any] | None = None

        def read(self, size: int) -> bytes:
            if self._ended:
                return b""
            try:
                if sys.stdin.isatty() and not self._claim_terminal():
                    return b""
                if not select.select([sys.stdin], [], [], 0)[0]:
                    return b""
                data = os.read(sys.stdin.fileno(), size)
            except (OSError, termios.error):
                data = b""
            self._ended = not data
            return data

        def close(self) -> None:
            with suppress(OSError, termios.error):
                if self._saved_modes and _in_foreground():
                    termios.tcsetattr(sys.stdin, termios.TCSANOW, self._saved_modes)

        def _claim_terminal(self) -> bool:
            # Touching the terminal would stop a run that was started in the background with &.
            if not _in_foreground():
                return False
            # The shell puts its own modes back after Ctrl-Z, so they are checked every time.
            modes = termios.tcgetattr(sys.stdin)
            if modes[tty.LFLAG] & termios.ICANON:
                self._saved_modes = self._saved_modes or termios.tcgetattr(sys.stdin)
                modes[tty.LFLAG] &= ~(termios.ICANON | termios.ECHO)
                modes[tty.CC][termios.VMIN], modes[tty.CC][termios.VTIME] = 1, 0
                termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)
            return True

    def _in_foreground() -> bool:
        try:
            return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
        except OSError:
            return True  # It is not this process's own terminal, so job control does not apply.
