"""Random play with a real shelf that fails now and then, watched for any loss of work.

A long run: .venv/bin/python -m tests.support.kept_work 200000 [SEED]
"""

import sys
from contextlib import ExitStack, suppress
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

from lafortuna.device import Key
from lafortuna.game.archive.archive import Archive
from lafortuna.game.archive.keeper import UnkeptError
from lafortuna.game.archive.keys import game_id
from lafortuna.game.storage.store import read_save
from lafortuna.game.sudoku.board import Board
from lafortuna.game.sudoku.moves import apply
from tests.support.faults import full_disk, locked
from tests.support.puzzles import KILLER, PUZZLE
from tests.support.random_play import Monkey

SLIPS = ["u", "u", "u", "r", "home", "end", "m", "shift+m", "i", "o", "w", *"12345", "shift+5"]


def held(game):
    """The boards that undo and redo reach in the EEPROM alone."""
    return set(accumulate(game.history, apply, initial=game.origin)) if game else set()


class Forgetful(Monkey):
    """Knows every position that it reached, and forgets only those that it chose to give up."""

    def __init__(self, seed, path):
        self.path, self.fault = path, ExitStack()
        self.reached, self.drafts, self.images = {}, set(), []
        super().__init__(seed)

    def open_archive(self):
        archive = Archive(self.path)
        remove = archive.shelf.remove

        def confirmed_removal(id):
            self.reached.pop(id, None)
            self.seen["removal"] += 1
            remove(id)

        archive.shelf.remove = confirmed_removal
        return archive

    def boot(self, image):
        super().boot(image)
        self.insisted, keeper = False, self.app.session.keeper
        waive = keeper.waive

        def insist(*losses):
            self.insisted = True
            self.seen["insisting"] += 1
            waive(*losses)

        keeper.waive, self.store.on_change = insist, self.note

    def note(self, before, after):
        old, new = before.game, after.game
        if self.insisted:
            given_up = before.drafts.values()
            self.drafts = {d for d in self.drafts if not any(_within(d, g) for g in given_up)}
            goes_on = bool(old and new and game_id(old) == game_id(new))
            if old and game_id(old) in self.reached:
                self.reached[game_id(old)] -= held(old) - held(new if goes_on else None)
            self.insisted = goes_on or not old
        self.last = None
        if new and (new.level is None or new.board != Board.start(new.puzzle)):
            boards = self.reached.setdefault(game_id(new), set())
            self.last = None if new.board in boards else (boards, new.board)
            boards.add(new.board)
        self.new_drafts = set(after.drafts.values()) - self.drafts
        self.drafts |= self.new_drafts

    def cut_power(self):
        """The change that was being written may be lost, and no other."""
        after = self.store.save
        super().cut_power()
        if self.store.save != after:
            self.drafts -= self.new_drafts
            if self.last:
                self.last[0].discard(self.last[1])

    def some_input(self):
        chance, roll = self.chance, self.chance.random()
        if roll < 0.01:
            self.fault.close()
            if fault := chance.choice([full_disk, locked, None, None]):
                self.fault.enter_context(fault(self.path))
        elif roll < 0.02:
            self.run_a_command()
        if chance.random() < 0.3:
            return [Key(self.now, chance.choice(SLIPS))]
        return super().some_input()

    def run_a_command(self):
        """The game is killed. Then comes `play --puzzle`, `eeprom push` or a plain start."""
        image, roll = self.store.eeprom.read(), self.chance.random()
        self.images.append(image)
        self.boot(image)
        self.seen["kill"] += 1
        if roll < 0.4:
            self.app.start(self.chance.choice([PUZZLE, KILLER]))
        elif roll < 0.7:
            with suppress(UnkeptError):
                self.store.overwrite(self.chance.choice(self.images))
                self.seen["copy"] += 1
            self.boot(self.store.eeprom.read())
        else:
            self.open_somewhere()

    def lost(self):
        """What the player could not get back to, if the game were killed now."""
        self.fault.close()
        archive, save = Archive(self.path), read_save(self.store.eeprom.read()).save
        shelf, current = archive.shelf, save and save.game
        listed = [shelf.game(index, current) for index in range(shelf.count(current))]
        listed += [shelf.find(finished.id) for finished in archive.history.games()]
        games = {kept.id: kept.game for kept in listed if kept}
        games |= {game_id(current): current} if current else {}
        lost = []
        for id, boards in self.reached.items():
            if game := games.get(id):
                boards = boards - {Board.start(game.puzzle)}  # Clear board gives that.
                (log := shelf.log(game)).take_in(game)
                # Lines leads to each end, and undo from there through all that came before it.
                for end in (log.here, *(line.end for line in log.lines())):
                    boards = boards - held(log.whole_game(game, end))
            lost += boards
        kept = [*(save.drafts.values() if save else ())]
        kept += [
            draft for killer in (False, True) for draft in archive.drafts.earlier(killer=killer)
        ]
        return lost + [draft for draft in self.drafts if not any(_within(draft, k) for k in kept)]


def _within(draft, other):
    pairs = zip(draft.givens, other.givens, strict=True)
    empty = not draft.cages and not any(draft.givens)
    return empty or (set(draft.cages) <= set(other.cages) and all(a in (0, b) for a, b in pairs))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        monkey = Forgetful(int(sys.argv[2]) if sys.argv[2:] else 0, Path(folder, "games.sqlite"))
        lost = monkey.play(int(sys.argv[1])).lost()
    print(dict(monkey.seen), sum(map(len, monkey.reached.values())), "positions")
    sys.exit(f"{len(lost)} were lost" if lost else None)
