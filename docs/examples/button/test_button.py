from pathlib import Path

from lafortuna.device import rgb565
from lafortuna.emulator import SimulatedBoard

FIRMWARE = Path(__file__).with_name("button.elf")
RED, BLUE = rgb565(255, 0, 0), rgb565(0, 0, 255)


def test_the_screen_is_red_while_the_button_is_down() -> None:
    with SimulatedBoard(FIRMWARE) as board:
        board.wait(500)
        assert board.pixel(160, 120) == BLUE
        board.press("centre")
        board.wait(300)
        assert board.pixel(160, 120) == RED
        board.release("centre")
        board.wait(300)
        assert board.pixel(160, 120) == BLUE
