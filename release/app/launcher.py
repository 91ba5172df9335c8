"""Starts both of the app's programs: `lafortuna`, and the game that has no console."""

import multiprocessing
import sys
from pathlib import Path

from lafortuna.game.cli import main

if __name__ == "__main__":
    multiprocessing.freeze_support()
    dropped_on_icon = Path(sys.executable).stem != "lafortuna" and sys.argv[1:]
    if dropped_on_icon and Path(sys.argv[1]).is_file():
        sys.argv[1:] = ["play", "--puzzle", sys.argv[1]]
    main()
