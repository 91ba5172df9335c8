"""What the game's Library lists."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from lafortuna.game.formats.collections import Collection, file_collection, folder_collections
from lafortuna.game.formats.entry import Entry
from lafortuna.game.formats.supabase import SupabaseError, Table, read_table
from lafortuna.game.sudoku.puzzle import CancelCheck

from .folders import collections_folder


def list_collections(
    paths: tuple[Path, ...], find_table: Callable[[], Table | None]
) -> list[Collection]:
    found: list[Collection] = []
    for path in paths:
        found += folder_collections(path) if path.is_dir() else [file_collection(path)]
    found += folder_collections(collections_folder())
    try:
        wanted = find_table() is not None
    except SupabaseError:
        wanted = True  # so that opening it says what is wrong
    return found + [Collection("Supabase", partial(_read_table, find_table), "Supabase")] * wanted


def _read_table(
    find_table: Callable[[], Table | None], check_cancelled: CancelCheck
) -> Iterator[Entry]:
    if table := find_table():
        yield from read_table(table, check_cancelled)
