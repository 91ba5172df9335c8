"""What the simulated SD card holds: a raw image, or a folder laid out as a FAT volume."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .folder import FolderCard
from .image import ImageCard, open_image

__all__ = ["open_card"]


@contextmanager
def open_card(path: Path) -> Iterator[FolderCard | ImageCard]:
    if path.is_dir():
        yield FolderCard(path)
    else:
        with open_image(path) as card:
            yield card
