"""Where the board's sound goes: a WAV file, and the PC's speakers."""

import os
import threading
import wave
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import TYPE_CHECKING

from lafortuna.device import DeviceError
from lafortuna.emulator.avr.model.machine import SAMPLE_RATE

from .output_file import OutputFile

if TYPE_CHECKING:
    from lafortuna.device.picture import pygame

_CHANNELS, _SAMPLE_BYTES = 2, 2
_FRAME_BYTES = _CHANNELS * _SAMPLE_BYTES
_LONGEST_WAV = 2**32 - 64  # The header has 32 bits for the size, which is about 6.7 hours.
# Playing starts once there is enough to cover a late turn of the main loop. When the board gets
# far ahead of the sound card, the oldest sound is dropped.
_SHORTEST_START = SAMPLE_RATE * 80 // 1000 * _FRAME_BYTES
_LONGEST_BACKLOG = SAMPLE_RATE * 250 // 1000 * _FRAME_BYTES


class WavWriter:
    """The header is brought up to date with every write, so even a killed run leaves a WAV file."""

    def __init__(self, output: OutputFile) -> None:
        if not output.file.seekable():
            raise DeviceError(f"cannot write {output.path}: a WAV file must be a regular file")
        self._output = output
        self._wave: wave.Wave_write | None = None
        self._size = 0

    def begin(self) -> None:
        self._output.begin()
        self._wave = wave.open(self._output.file, "wb")  # noqa: SIM115
        self._wave.setparams((_CHANNELS, _SAMPLE_BYTES, SAMPLE_RATE, 0, "NONE", ""))
        self.write(b"")

    def write(self, samples: bytes) -> None:
        self._size += len(samples)
        if self._size > _LONGEST_WAV:
            raise DeviceError(f"{self._output.path} has reached 4 GiB, the limit of a WAV file")
        if self._wave:
            with self._output.explained():
                self._wave.writeframes(samples)

    def close(self) -> None:
        if self._wave:
            with suppress(OSError):  # If writing failed, that has already been reported.
                self._wave.close()


class Speaker:
    """Opens the audio device at the first sound. If there is none, it stays silent."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._backlog = bytearray()
        self._channel: pygame.mixer.Channel | None = None
        self._tried = False

    def write(self, samples: bytes) -> None:
        """Take samples from the board's thread."""
        with self._lock:
            self._backlog += samples
            del self._backlog[:-_LONGEST_BACKLOG]

    def play(self) -> None:
        """Hand what has come to the sound card. Call it every 20 ms or so."""
        from lafortuna.device.picture import pygame

        channel = self._channel
        playing = channel is not None and channel.get_busy()
        with self._lock:
            if channel and playing and channel.get_queue():
                return
            if len(self._backlog) < (_SHORTEST_START // 2 if playing else _SHORTEST_START):
                return
            samples = bytes(self._backlog)
            self._backlog.clear()
        if not self._tried and any(samples):
            self._open()
        if self._channel:
            self._channel.queue(pygame.mixer.Sound(buffer=samples))

    def close(self) -> None:
        if self._channel:
            from lafortuna.device.picture import pygame

            pygame.mixer.quit()

    def _open(self) -> None:
        from lafortuna.device.picture import pygame

        self._tried = True
        with _without_stderr(), suppress(pygame.error, ImportError):
            import_module("pygame.mixer")  # The commands start pygame without it.
            pygame.mixer.init(SAMPLE_RATE, -8 * _SAMPLE_BYTES, _CHANNELS, 512, allowedchanges=0)
            self._channel = pygame.mixer.Channel(0)


@contextmanager
def _without_stderr() -> Iterator[None]:
    """ALSA prints a page of errors when a PC has no sound card."""
    saved, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(nowhere, 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
        os.close(nowhere)
