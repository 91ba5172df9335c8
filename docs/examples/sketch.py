"""Another program for the LaFortuna: arrows draw, the wheel picks the ink, centre wipes.

python sketch.py         in the emulator
python sketch.py auto    on a board that runs the shim
"""

import sys

from lafortuna.device import Button, Device, Frame, Press, Quit, Wheel, open_board, rgb565
from lafortuna.emulator import open_emulator

INKS = [rgb565(255, 255, 255), rgb565(255, 64, 64), rgb565(64, 255, 64), rgb565(64, 160, 255)]
STEPS = {Button.UP: (0, -8), Button.DOWN: (0, 8), Button.LEFT: (-8, 0), Button.RIGHT: (8, 0)}


def sketch(device: Device) -> None:
    pixels, x, y, ink = bytearray(320 * 240 * 2), 160, 120, 0
    while True:
        for row in range(y, y + 8):
            at = 2 * (row * 320 + x)
            pixels[at : at + 16] = INKS[ink].to_bytes(2, "little") * 8
        device.present(Frame(bytes(pixels)))
        for event in device.poll(1000):
            match event:
                case Press(_, Button.CENTRE):
                    pixels = bytearray(len(pixels))
                case Press(_, button):
                    x, y = (x + STEPS[button][0]) % 320, (y + STEPS[button][1]) % 240
                case Wheel(_, steps):
                    ink = (ink + steps) % len(INKS)
                case Quit():
                    return


if __name__ == "__main__":
    with open_board(sys.argv[1]) if sys.argv[1:] else open_emulator(title="Sketch") as opened:
        sketch(opened)
