"""`lafortuna selftest`: a minute's check of a board."""

import statistics
import time

import click

from lafortuna.device import Button, Device, Disconnected, Frame, Press, Quit, Release, Wheel
from lafortuna.game.cli.support.messages import report
from lafortuna.game.cli.support.options import SIMULATOR, port_option

from .connection import connected

_CLOCKWISE, _ANTICLOCKWISE = "wheel +", "wheel -"
_CONTROLS = (*(button.value for button in Button), _CLOCKWISE, _ANTICLOCKWISE)


@click.command()
@port_option
@click.option(
    "--seconds",
    type=click.IntRange(0),
    default=60,
    show_default=True,
    metavar="N",
    help="How long to wait for the controls.",
)
@click.option("--headless", is_flag=True, help="Open no window for the simulated board.")
def selftest(port: str, seconds: int, headless: bool) -> int:
    """Show a test pattern, time the link, and echo each control. The EEPROM is only read."""
    began = time.perf_counter()
    with connected(port, window="never" if headless else "if possible") as board:
        print(f"handshake and EEPROM read: {1000 * (time.perf_counter() - began):.0f} ms")
        _time_link(board)
        print("The bars should be red, green, blue and white, inside a thin white frame.")
        print(
            "Press each button. Turn the wheel one click clockwise, then one click back.",
            flush=True,
        )
        board.set_wheel(1)
        if port == SIMULATOR:
            _stand_in_for_the_user(board)
        unseen = _echo_controls(board, seconds)
    if unseen:
        report(f"no sign of: {', '.join(unseen)}")
    else:
        print("Every control answered. In Settings, set Wheel click to the edges of one click,")
        print("and set Wheel to Reversed if clockwise was negative.")
    return int(bool(unseen))


def _stand_in_for_the_user(board: Device) -> None:
    from .simulated import SimulatedDevice

    if isinstance(board, SimulatedDevice) and not board.has_window:
        print("The simulated board has no window, so the test works its controls.")
        board.work_every_control()


def _pattern(seen: set[str], edges: int) -> Frame:
    from lafortuna.game.ui.widgets.test_pattern import draw_pattern

    return draw_pattern({name: name in seen for name in _CONTROLS}, edges)


def _time_link(board: Device) -> None:
    times = []
    for frame in [_pattern(set(), edges) for edges in range(20, -1, -1)]:
        began = time.perf_counter()
        board.present(frame)
        board.shown()
        times.append(1000 * (time.perf_counter() - began))
    print(f"whole screen: {times[0]:.0f} ms")
    print(f"small change: {statistics.median(times[1:]):.1f} ms, at worst {max(times[1:]):.1f} ms")


def _echo_controls(board: Device, seconds: int) -> list[str]:
    seen: set[str] = set()
    edges, deadline = 0, board.now() + 1000 * seconds
    while True:
        for event in board.poll(max(0, deadline - board.now())):
            match event:
                case Press(_, button):
                    print(f"{button.value} pressed", flush=True)
                case Release(_, button):
                    seen.add(button.value)
                case Wheel(_, steps):
                    edges += steps
                    seen.add(_CLOCKWISE if steps > 0 else _ANTICLOCKWISE)
                    print(f"wheel at {edges:+} edges", flush=True)
                case Disconnected():
                    seen.clear()
                case Quit():
                    deadline = board.now()
        board.present(_pattern(seen, edges))
        if len(seen) == len(_CONTROLS):
            deadline = min(deadline, board.now() + 1000)  # time to see the last light come on
        if board.now() >= deadline:
            return [name for name in _CONTROLS if name not in seen]
