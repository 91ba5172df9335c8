"""What the log costs: on each move, on the disk, and when the game starts."""

import os
import random
import sqlite3
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from lafortuna.device import MemoryEeprom
from lafortuna.game.archive.archive import Archive
from lafortuna.game.archive.events import Kind
from lafortuna.game.storage.store import Store
from lafortuna.game.sudoku.hints import solving_move
from lafortuna.game.ui.app import App
from lafortuna.game.ui.job import BlockingRunner
from lafortuna.game.ui.session import Session
from tests.support.player import THEMES
from tests.support.saves import random_move, random_start

from .game import COMMAND
from .report import Figure, percentile

_GAMES, _PLAYED = 10_000, 200
_SPARE_MOVES = 250  # notes, slips and colours, beside the digits that win
_DAILIES = 1000


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        full, empty = folder / "full.sqlite", folder / "empty.sqlite"
        yield from _play(full, folder / "eeprom")
        _multiply(full)
        yield Figure(f"The file with {_GAMES:,} games", full.stat().st_size / 1e6, "MB", 50)
        yield from _first_menu(folder, full, empty)
        began = time.perf_counter()
        listing = [COMMAND, "games", "--json", "--eeprom", "eeprom", "--shelf", full.name]
        subprocess.run(listing, cwd=folder, stdout=subprocess.DEVNULL, check=True)
        yield Figure("Listing them all with their lines", time.perf_counter() - began, "s")


def _session(path: Path, image: bytes | None = None) -> Session:
    eeprom = MemoryEeprom(image) if image else MemoryEeprom()
    return Session(Store(eeprom, 0), THEMES, BlockingRunner(), archive=Archive(path))


def _play(path: Path, image: Path) -> Iterator[Figure]:
    """Half are Killers, and a tenth are left unfinished. One game in ten is timed."""
    chance, session, moves, pauses = random.Random(1), _session(path), [], []
    for number in range(_PLAYED):
        start = random_start(chance)
        session.start(start.puzzle, start.level)
        for _ in range(_SPARE_MOVES):
            log, roll = session.keeper.log, chance.random()
            session.run_clock(chance.randrange(9000))
            if roll < 0.05:
                session.go_to(log.line[max(0, log.here.depth - chance.randint(1, 3))])
            elif roll < 0.06:
                session.note(Kind.HINT, b"Hidden Single")
            move = random_move(session.store.save, chance).move
            began = time.perf_counter()
            session.play(move)
            if number % 10 == 0:
                moves.append((made := time.perf_counter()) - began)
                session.keeper.flush()
                pauses.append(time.perf_counter() - made)
        for edit in solving_move(session.game.board) if number % 10 != 9 else ():
            session.run_clock(chance.randrange(9000))
            session.play((edit,))
    session.keeper.flush()
    image.write_bytes(session.store.eeprom.read())
    yield Figure("Making, saving and logging a move, 99th percentile", _ms(moves, 99), "ms", 2)
    yield Figure(
        "Writing the log in the pause after it, 99th percentile", _ms(pauses, 99), "ms", 16
    )


def _multiply(path: Path) -> None:
    """Copy the games under new ids, and make some of them daily puzzles."""
    with closing(sqlite3.connect(path)) as file, file:
        for table, column in (("games", 0), ("logs", 0), ("history", 10)):
            rows = [list(row) for row in file.execute(f"SELECT * FROM {table}")]
            insert = f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})"
            for copy in range(1, _GAMES // _PLAYED):
                for row in rows:
                    row[column] = bytes([copy, copy]) + row[column][2:]
                file.executemany(insert, rows)
        for days in range(_DAILIES):
            day = (date.today() - timedelta(days)).isoformat()
            file.execute("UPDATE history SET daily = ? WHERE rowid = ?", (day, 1 + 7 * days))


def _first_menu(folder: Path, *shelves: Path) -> Iterator[Figure]:
    """By turns, with the same game in the EEPROM."""

    def in_process(shelf: Path) -> None:
        App(_session(shelf, (folder / "eeprom").read_bytes()), 0).canvas.frame()

    def whole(shelf: Path) -> None:
        command = [COMMAND, "--headless", "--eeprom", "eeprom", "--shelf", shelf.name]
        subprocess.run(command, cwd=folder, env=os.environ | {"XDG_DATA_HOME": "."}, check=True)

    for name, start, target in (
        ("the whole command", whole, 1.2),
        ("once loaded", in_process, None),
    ):
        times: list[list[float]] = [[] for _ in shelves]
        for _ in range(21):
            for shelf, taken in zip(shelves, times, strict=True):
                began = time.perf_counter()
                start(shelf)
                taken.append(time.perf_counter() - began)
        full, empty = (_ms(taken, 50) for taken in times)
        yield Figure(f"First menu with them, {name}", full, "ms")
        yield Figure("  against a file with no other game", full / empty, "x", target, binding=True)


def _ms(seconds: list[float], percent: int) -> float:
    return 1000 * percentile(seconds, percent)
