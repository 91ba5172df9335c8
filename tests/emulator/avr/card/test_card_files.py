"""Card images, and folders as FAT volumes, which fsck.fat and mtools judge."""

import os
import random
import subprocess

import pytest

from lafortuna.device import DeviceError
from lafortuna.emulator.avr.card import open_card
from tests.support.systems import needs_posix

FILES = {
    "README.TXT": 5,
    "lower.txt": 512,
    "empty": 0,
    "A long name for a song.wav": 32768,
    "A long name for another song.wav": 32769,
    "ALONGN~1.WAV": 3,
    "thirteen.char": 1,
    "café 日本+.tar.gz": 7,
    "games/deep/PONG.CH8": 70_000,
    **{f"many/picture number {n}.bmp": 0 for n in range(400)},  # more than one cluster of names
}


def run(*command):
    environment = os.environ | {"LC_ALL": "C.UTF-8", "PATH": f"{os.environ['PATH']}:/usr/sbin"}
    result = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "card").mkdir()
    return tmp_path / "card"


def test_a_folder_becomes_a_sound_fat_volume(need, folder, tmp_path):
    need("mcopy")
    for name, size in {**FILES, ".hidden": 1}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(random.Random(name).randbytes(size))
    image, copy = tmp_path / "card.img", tmp_path / "copy"
    with open_card(folder) as card, image.open("wb") as file:
        file.writelines(map(card.read, range(2048)))
        file.truncate(card.blocks * 512)
    assert len(run("fsck.fat", "-n", image).splitlines()) == 2  # its name and a count, no remarks
    copy.mkdir()
    run("mcopy", "-s", "-i", image, "::*", copy)
    assert contents(copy) == {name: (folder / name).read_bytes() for name in FILES}
    assert "ALONGN~2.WAV" in run("mshortname", "-i", image, "::A long name for a song.wav")


def test_writes_to_a_folders_card_are_read_back_but_never_reach_the_folder(folder):
    (folder / "a.txt").write_bytes(b"old")
    with open_card(folder) as card:
        (block,) = [block for block in range(1000) if card.read(block).startswith(b"old")]
        card.write(block, b"n" * 512)
        assert card.read(block) == b"n" * 512
    assert contents(folder) == {"a.txt": b"old"}


def test_an_image_is_written_in_place_by_one_board_at_a_time(tmp_path):
    path = tmp_path / "card.img"
    path.write_bytes(b"a" * 512 * 3)
    with open_card(path) as card:
        card.write(1, b"b" * 512)
        assert (card.blocks, card.read(2)) == (3, b"a" * 512)
        assert path.read_bytes() == b"a" * 512 + b"b" * 512 + b"a" * 512
        with pytest.raises(DeviceError, match="in use"), open_card(path):
            pass


@pytest.mark.parametrize(
    ("size", "mode", "cause"),
    [(513, 0o644, "not a whole number"), (0, 0o644, "empty"), (512, 0o444, "read-only")],
)
def test_a_bad_image_is_refused_and_nothing_is_made(folder, size, mode, cause):
    (folder / "card.img").write_bytes(bytes(size))
    (folder / "card.img").chmod(mode)
    with pytest.raises(DeviceError, match=cause), open_card(folder / "card.img"):
        pass
    assert contents(folder) == {"card.img": bytes(size)}


def on_posix(*case):
    return pytest.param(*case, marks=needs_posix("links and named pipes"))


def too_big(folder):
    with (folder / "film").open("wb") as file:
        file.truncate(2 * 1024**3)


@pytest.mark.parametrize(
    ("prepare", "cause"),
    [
        (too_big, "too big for the card"),
        on_posix(
            lambda folder: (folder / "loop").symlink_to(folder), "loop on a card: it links to a"
        ),
        on_posix(lambda folder: (folder / "link").symlink_to("lost"), "cannot put .*link"),
        on_posix(lambda folder: os.mkfifo(folder / "pipe"), "not a regular file"),
        (lambda folder: folder.rmdir(), "No such file|not found|cannot find"),
    ],
    ids=["too big", "loop", "broken link", "pipe", "missing"],
)
def test_a_folder_that_no_card_could_hold(folder, prepare, cause):
    prepare(folder)
    with pytest.raises(DeviceError, match=cause), open_card(folder):
        pass
