"""What `choose`, `find` and `expect` need from a program that knows the text that it draws."""

from typing import NamedTuple, Protocol


class Choice(NamedTuple):
    """A menu's row, which the buttons reach, or a button on the screen, which is clicked."""

    label: str
    rows_down: int = 0
    pixel: tuple[int, int] | None = None
    ready: bool = True  # A menu may ignore centre for a moment after it opens.


class ScriptScreen(Protocol):
    def words(self) -> str: ...

    def choices(self) -> list[Choice]: ...


def folded(text: str) -> str:
    """Letter case and line breaks make no difference to a script."""
    return " ".join(text.casefold().split())
