"""The process that is the board. src/main.c describes its commands."""

import subprocess
import threading
from contextlib import suppress
from pathlib import Path

from lafortuna.device import DeviceError


class BoardProcess:
    def __init__(self, program: Path, *arguments: str | Path) -> None:
        self._lock = threading.Lock()
        self._closed = False
        pipe = subprocess.PIPE
        try:
            # In its own session, so that Ctrl-C reaches only its owner, who ends it in good order.
            self._process = subprocess.Popen(
                [program, *arguments], stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise DeviceError(f"cannot start {program}: {error.strerror}") from error

    def ask(self, verb: str, a: int = 0, b: int = 0) -> bytes:
        process = self._process
        assert process.stdin and process.stdout and process.stderr
        with self._lock:
            if self._closed:
                raise DeviceError("the simulated board is closed")
            try:
                with suppress(BrokenPipeError):
                    process.stdin.write(f"{verb} {a} {b}\n".encode())
                    process.stdin.flush()
                if length := process.stdout.readline():
                    return process.stdout.read(int(length))
            except BaseException:
                self._end()  # or the next question would get this one's answer
                raise
            cause = " ".join(process.stderr.read().decode(errors="replace").split())
            raise DeviceError(f"the simulated board ended: {cause or f'status {process.wait()}'}")

    def close(self) -> None:
        with self._lock:
            self._end()

    def _end(self) -> None:
        self._closed = True
        for pipe in (self._process.stdin, self._process.stdout, self._process.stderr):
            assert pipe
            with suppress(BrokenPipeError):
                pipe.close()
        self._process.wait()
