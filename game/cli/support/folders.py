"""Where the user's files are kept."""

from pathlib import Path

import platformdirs

_NAME = "lafortuna"


def data_folder() -> Path:
    return platformdirs.user_data_path(_NAME, appauthor=False)


def config_folder() -> Path:
    return platformdirs.user_config_path(_NAME, appauthor=False)


def default_eeprom() -> Path:
    return data_folder() / "eeprom.bin"


def default_archive() -> Path:
    return data_folder() / "games.sqlite"


def collections_folder() -> Path:
    return data_folder() / "collections"
