"""The desktop's clipboard, which pygame and pygame-ce reach in different ways."""

from contextlib import suppress

from lafortuna.device.picture import pygame

_TEXT = "text/plain;charset=utf-8"


def read_clipboard() -> str:
    with suppress(pygame.error):
        if get_text := getattr(pygame.scrap, "get_text", None):
            return str(get_text())
        pygame.scrap.init()
        return (pygame.scrap.get(_TEXT) or b"").rstrip(b"\0").decode(errors="replace")
    return ""


def write_clipboard(text: str) -> bool:
    with suppress(pygame.error):
        if put_text := getattr(pygame.scrap, "put_text", None):
            put_text(text)
        else:
            pygame.scrap.init()
            pygame.scrap.put(_TEXT, text.encode())
        return True
    return False
