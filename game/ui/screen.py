"""What a screen is, and the stack on which screens stand."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from .gestures import Gesture
from .graphics.canvas import Canvas
from .session import Session

_NOTICE_MS = 3000


class Notice(NamedTuple):
    """A few words over the screen, gone at the next input, which still has its effect."""

    title: str
    detail: str
    until: int


class Screen(ABC):
    covers = True  # False: the screen below shows around it

    def __init__(self, stage: "Stage") -> None:
        self.stage = stage
        self.session = stage.session

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def handle(self, gesture: Gesture) -> None:
        """Clicks go to the hotspots that `draw` made instead."""

    @property
    def timed(self) -> bool:
        """Whether the game's clock runs while this screen is on top."""
        return False

    @property
    def due(self) -> int | None:
        """When it next changes without input."""
        return None

    @property
    def busy_at_top(self) -> bool:
        """Whether a notice had better stand at the bottom."""
        return True

    def tick(self) -> None:  # noqa: B027
        """Called when `due` has come."""

    def leave(self) -> None:  # noqa: B027
        """Called when it is taken off the stage."""

    def settle(self) -> None:  # noqa: B027
        """Make anything half done count, before a click or the end of the program."""


class Stage:
    def __init__(self, session: Session, now: int) -> None:
        self.session = session
        self.now = now
        self.screens: list[Screen] = []
        self.notice: Notice | None = None
        self.remark = ""  # stands in for the line about the controls, until the next input

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)

    def pop(self) -> None:
        if len(self.screens) > 1:
            self.screens.pop().leave()

    def clear(self) -> None:
        while len(self.screens) > 1:
            self.pop()

    def home(self) -> None:
        self.clear()
        self.session.look_ahead()

    def say(self, title: str, detail: str = "") -> None:
        self.notice = Notice(title, detail, self.now + _NOTICE_MS)
