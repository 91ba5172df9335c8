"""Random play on every screen, with restarts, power cuts and unplugging.

A long run: .venv/bin/python -m tests.support.random_play 1000000 [SEED]
"""

import random
import sys
from collections import Counter

from lafortuna.device import (
    Button,
    Disconnected,
    Focus,
    Key,
    Paste,
    PointerDown,
    PointerMove,
    PointerUp,
    Press,
    Reconnected,
    Release,
    Wheel,
)
from lafortuna.game.archive.archive import Archive
from lafortuna.game.formats.collections import text_collection
from lafortuna.game.formats.killer_json import write_killer
from lafortuna.game.storage.save import Restore, Start
from lafortuna.game.storage.store import Store
from lafortuna.game.sudoku.grid import grid_text
from lafortuna.game.ui.app import App
from lafortuna.game.ui.gestures import Arrow, Select, Turn
from lafortuna.game.ui.play.actions import BY_KEY
from lafortuna.game.ui.play.screen import PlayScreen
from lafortuna.game.ui.script_view import ScriptView
from lafortuna.game.ui.session import Session
from tests.support.jobs import LateRunner
from tests.support.layout import layout_faults
from tests.support.player import THEMES
from tests.support.puzzles import DUPLICATE, IMPOSSIBLE, KILLER, SOLUTION_TEXT, TEXT
from tests.support.saves import RecordingEeprom

KEYS = [
    *"0123456789",
    *(f"{modifier}+{digit}" for modifier in ("shift", "ctrl") for digit in (1, 5, 9)),
    *BY_KEY,
    "delete",
    "j",  # which does nothing
]
ARROWS = [button for button in Button if button is not Button.CENTRE]
AIDS = ["guard_entries", "show_wrong_digits", "show_impossible_notes", "centre_places_lone_note"]
TEXTS = [
    TEXT,
    DUPLICATE,
    IMPOSSIBLE,
    write_killer(KILLER),
    "." + SOLUTION_TEXT[1:],
    ".." + SOLUTION_TEXT[2:],
    SOLUTION_TEXT,
    "what?",
]
SAMPLE = ["Library", Select(), "Own Killer", Select(), Select(long=True), "Sample", Select()]
OPENINGS = [
    [],
    ["Load Game", Select()],
    ["Load Game", Turn(1), Select()],
    ["Load Game", Turn(1), Select(long=True)],
    ["History", Select(), Select(), "Open it", Select()],
    ["Library", Select()],
    SAMPLE[:4],
    [*SAMPLE, Select(long=True), "Solve", Select()],
]


class WatchedStore(Store):
    """Remembers its last change, so that the power can fail in the middle of it."""

    def __init__(self, image):
        self.eeprom = RecordingEeprom(image)
        super().__init__(self.eeprom, 1)
        self.before = self.save, image
        self.on_change = lambda before, after: None

    def commit(self, change):
        earlier, image, writes = self.save, self.eeprom.read(), self.eeprom.writes
        self.eeprom.writes = []
        try:
            super().commit(change)
        finally:
            written, self.eeprom.writes = self.eeprom.writes, self.eeprom.writes or writes
        if not written:
            return
        self.before = earlier, image
        self.on_change(earlier, self.save)
        if game := self.save.game:
            assert isinstance(change, Start | Restore) or game.puzzle == earlier.game.puzzle
            pairs = zip(game.puzzle.givens, game.board.cells, strict=True)
            assert all(given in (0, digit) for given, digit in pairs), grid_text(game.board.cells)


class Monkey:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.seen = Counter()
        self.faults = set()
        self.now = 0
        self.boot(b"\xff" * 4096)

    def boot(self, image):
        self.store = WatchedStore(image)
        self.jobs = LateRunner()
        mixed = text_collection("Mixed", "\n".join(TEXTS))
        aids = {name: self.chance.random() < 0.3 for name in AIDS}
        session = Session(
            self.store,
            THEMES,
            self.jobs,
            overrides=aids,
            collections=lambda: [mixed],
            archive=self.open_archive(),
        )
        self.app = App(session, self.now)
        self.app.density = self.chance.choice([1, 1, 2, 3])

    def open_archive(self):
        return Archive()

    def open_somewhere(self):
        """Chance alone would seldom get this far in."""
        for step in self.chance.choice(OPENINGS):
            if isinstance(step, str):
                rows = [
                    each.rows_down for each in ScriptView(self.app).choices() if each.label == step
                ]
                for _ in range(rows[0] if rows else 0):
                    self.app.stage.top.handle(Arrow(0, 1))
            else:
                self.app.stage.top.handle(step)
            if self.jobs.finish():
                self.app.stage.top.tick()

    def play(self, inputs):
        for _ in range(inputs):
            roll = self.chance.random()
            if roll < 0.002:
                self.restart()
            elif roll < 0.004:
                self.cut_power()
            if roll < 0.004:
                self.open_somewhere()
            if self.chance.random() < 0.6:  # Otherwise the next input meets unfinished work.
                self.jobs.finish()
            self.now += self.chance.choice([10, 50, 50, 200, 900])
            events = self.some_input()
            self.now = events[-1].time
            self.app.step(events, self.now)
            if roll < 0.1:  # and every click draws too
                self.faults.update(layout_faults(self.app.canvas))
            self.count(self.app.stage.top)
        return self

    def count(self, screen):
        self.seen[type(screen).__name__.strip("_")] += 1
        if isinstance(screen, PlayScreen):
            self.seen[type(screen.editing.tool).__name__ if screen.editing.tool else "no tool"] += 1
            self.seen.update(["selection"] * (len(screen.editing.selection) > 1))
            self.seen.update(["colours"] * bool(screen.board.colourings))
            self.seen.update(["chord"] * self.app.stage.centre_held)

    def restart(self):
        self.app.finish()
        expected = self.store.save
        self.boot(self.store.eeprom.read())
        assert self.store.save == expected
        self.seen["restart"] += 1

    def cut_power(self):
        (before, image), after, writes = (
            self.store.before,
            self.store.save,
            self.store.eeprom.writes,
        )
        image, count = bytearray(image), self.chance.randint(0, len(writes))
        for address, value in writes[:count]:
            image[address] = value
        if count < len(writes):
            image[writes[count][0]] = self.chance.randrange(256)
        self.boot(bytes(image))
        assert self.store.save in ((after,) if count == len(writes) else (before, after))
        self.seen["power cut"] += 1

    def some_input(self):
        chance, now, roll = self.chance, self.now, self.chance.random()
        later = now + (600 if chance.random() < 0.08 else 20)
        if roll < 0.06:
            return self.some_chord()
        if roll < 0.09:
            return self.some_drag()
        if roll < 0.45:
            button = chance.choice(list(Button))
            return [Press(now, button, shift=chance.random() < 0.15), Release(later, button)]
        if roll < 0.6:
            return [Wheel(now, chance.choice([-3, -1, -1, 1, 1, 2]))]
        if roll < 0.8:
            return [Key(now, chance.choice(KEYS))]
        if roll < 0.99:
            x, y = chance.randrange(320), chance.randrange(320)
            return [PointerDown(now, x, y, chance.random() < 0.1), PointerUp(later)]
        unplugged = [Press(now, Button.CENTRE), Disconnected(now), Reconnected(now + 5000)]
        return chance.choice(
            [unplugged, [Focus(now, chance.random() < 0.7)], [Paste(now, chance.choice(TEXTS))]]
        )

    def some_chord(self):
        """Centre with arrows or the wheel. The releases come in any order, and one may be late."""
        chance, now = self.chance, self.now
        events, releases = [Press(now, Button.CENTRE)], [Button.CENTRE]
        for _ in range(chance.randint(1, 3)):
            now += chance.choice([20, 200])
            if chance.random() < 0.3:
                events.append(Wheel(now, chance.choice([-1, 1, 2])))
            else:
                releases.append(chance.choice(ARROWS))
                events.append(Press(now, releases[-1]))
        chance.shuffle(releases)
        for button in releases[: chance.choice([-1, None, None, None])]:
            now += chance.choice([20, 20, 400])
            events.append(Release(now, button))
        return events

    def some_drag(self):
        chance, now = self.chance, self.now
        (x, y), *rest = [(chance.randrange(260), chance.randrange(260)) for _ in range(3)]
        moves = [PointerMove(now + 20, *point) for point in rest[: chance.randrange(3)]]
        return [PointerDown(now, x, y, ctrl=chance.random() < 0.4), *moves, PointerUp(now + 40)]


if __name__ == "__main__":
    import resource

    monkey = Monkey(int(sys.argv[2]) if sys.argv[2:] else 0)
    for tenth in range(1, 11):
        monkey.play(int(sys.argv[1]) // 10)
        print(
            f"{tenth}0%: peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MiB",
            flush=True,
        )
    print(dict(monkey.seen))
    sys.exit("\n".join(sorted(monkey.faults)) or None)
