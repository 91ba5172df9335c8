"""Starts both of the app's programs: `lafortuna`, and the game that has no console."""

import multiprocessing
import sys
import tempfile
from contextlib import redirect_stderr
from pathlib import Path

from lafortuna.game.cli import main

_TITLE = "LaFortuna Sudoku"
_LINES_SHOWN = 12


def play_without_console() -> None:
    """Nobody would see standard error, so a failure is shown in a box."""
    if sys.argv[1:] and Path(sys.argv[1]).is_file():  # a file that was dropped on the icon
        sys.argv[1:] = ["play", "--puzzle", sys.argv[1]]
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as messages:
        try:
            with redirect_stderr(messages):
                main()
        except SystemExit as stop:
            messages.seek(0)
            if stop.code and (lines := messages.readlines()):
                _show_error("".join(lines[-_LINES_SHOWN:]))
            raise


def _show_error(text: str) -> None:
    from lafortuna.emulator.display import sdl_library

    error_box = 0x10
    sdl = sdl_library()
    if not sdl or sdl.SDL_ShowSimpleMessageBox(error_box, _TITLE.encode(), text.encode(), None):
        print(text, end="", file=sys.stderr)


if __name__ == "__main__":
    multiprocessing.freeze_support()
    if Path(sys.executable).stem == "lafortuna":
        main()
    else:
        play_without_console()
