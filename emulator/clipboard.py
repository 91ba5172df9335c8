"""The desktop's clipboard, which pygame and pygame-ce reach in different ways."""

from contextlib import suppress

from lafortuna.device.host.text import encoding_of
from lafortuna.device.picture import pygame

_TEXT = "text/plain;charset=utf-8"


def read_clipboard() -> str:
    try:
        if get_text := getattr(pygame.scrap, "get_text", None):
            return str(get_text())
        pygame.scrap.init()
        data = (pygame.scrap.get(_TEXT) or b"").rstrip(b"\0")
    except UnicodeDecodeError as error:  # programs do not always offer the UTF-8 that they claim
        data = bytes(error.object)
    except pygame.error:
        return ""
    return data.decode(encoding_of(data), errors="replace")


def write_clipboard(text: str) -> bool:
    with suppress(pygame.error):
        if put_text := getattr(pygame.scrap, "put_text", None):
            put_text(text)
        else:
            pygame.scrap.init()
            pygame.scrap.put(_TEXT, text.encode())
        return True
    return False
