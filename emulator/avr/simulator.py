"""The simulated board with its files, its USB cable and its clock, for use from any thread."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self, TypeVar

from lafortuna.device import EEPROM_SIZE, DeviceError, Eeprom, Frame, MemoryEeprom, Orientation
from lafortuna.device.firmware import BOOTLOADER_START, Firmware, read_bootloader, read_firmware
from lafortuna.device.internal import ERASED
from lafortuna.emulator.eeprom_file import EepromFile

from .faults import Fault
from .machine import MS, Activity, Card, Machine, Memory, Stop, StopReason
from .ports import SerialPort, make_port
from .usb.host import UsbDriver
from .usb.pc import Pc

T = TypeVar("T")

STEPPED = 0.0
_LONGEST_RUN = 20 * MS  # Other threads, and the serial port, get their turn between runs.
_MAX_LAG_SECONDS = 0.05  # A board that falls further behind does not hurry to make up for it.


class Simulator:
    """Use it in a `with` block.

    It runs by itself at `speed` times real time, or flat out for None. A STEPPED board moves only
    inside the methods that wait, so it does the same on every run.

    The cable goes to `usb`, or else to a PC that offers a serial port and reads a keyboard. That
    PC raises DTR if `dtr` is set, and uses `serial` in place of a port that programs can open.
    The callbacks run with the board held. If one raises an exception, the board stops for good and
    every later call raises it again.
    """

    def __init__(
        self,
        firmware: Path | Firmware,
        eeprom: Path | None = None,
        *,
        speed: float | None = 1.0,
        dtr: bool = False,
        bootloader: Path | Firmware | None = None,
        card: Card | None = None,
        usb: UsbDriver | None = None,
        serial: SerialPort | None = None,
        steady_port: bool = False,
        paused: bool = False,
        profile: bool = False,
        on_uart: Callable[[bytes], None] | None = None,
        on_sound: Callable[[bytes], None] | None = None,
        on_keys: Callable[[str], None] | None = None,
    ) -> None:
        self._speed = math.inf if speed is None else speed
        if not self._speed >= 0:
            raise ValueError(f"the speed cannot be {speed}")
        if bootloader is not None and not isinstance(bootloader, Firmware):
            bootloader = read_bootloader(Path(bootloader))
        self._bootloader = bootloader
        firmware = self._read(firmware)
        self._lock, self._turning = threading.RLock(), threading.Lock()
        self._waiting_threads: list[None] = []
        self._closed = False
        self._error: Exception | None = None
        self._pause = Stop(StopReason.PAUSE, 0) if paused else None
        with ExitStack() as held:
            stored = held.enter_context(EepromFile(eeprom)) if eeprom else MemoryEeprom()
            _fill_if_erased(stored, firmware)
            self._port = serial or make_port(steady=steady_port)
            held.callback(self._port.release)
            self.port = self._port.name
            self._pc = Pc(self._port, dtr=dtr, on_keys=on_keys)
            self._driver = usb or self._pc
            held.callback(self._driver.close)
            self._machine = Machine(
                stored, card=card, profile=profile, on_uart=on_uart, on_sound=on_sound
            )
            self._machine.load(firmware, self._bootloader)
            self._held = held.pop_all()
        self._thread = threading.Thread(target=self._run_freely, name="board", daemon=True)
        if self._speed != STEPPED:
            self._thread.start()

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        if self._thread.is_alive() and self._thread is not threading.current_thread():
            self._thread.join()
        with self._lock, self._held:
            if not self._error:
                self._machine.finish_eeprom_write()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def hold(self) -> Iterator[Machine]:
        """The machine, which stands still until the block ends."""
        self._waiting_threads.append(None)
        try:
            self._lock.acquire()
        finally:
            self._waiting_threads.pop()
        try:
            self._check()
            yield self._machine
        finally:
            self._lock.release()

    def load(self, firmware: Path | Firmware) -> None:
        """Start another program from power-on. A paused board stays paused."""
        firmware = self._read(firmware)
        self._act(lambda machine: machine.load(firmware, self._bootloader))

    @property
    def time_ms(self) -> float:
        """Board time. It runs on through resets and after a crash."""
        self._check()
        return self._machine.time / MS

    def wait(self, ms: float) -> None:
        """Let board time pass. Like all waits, this ends early if the board is paused."""
        self._wait_until(self._machine.time + round(ms * MS))

    def set_switch(self, name: str, closed: bool) -> None:
        with self.hold() as machine:
            machine.close_switch(name, None if closed else 0)

    def tap(self, name: str, ms: float = 40) -> None:
        """Close a switch for `ms`, and leave it open for as long."""
        ticks = max(0, round(ms * MS))
        with self.hold() as machine:
            machine.close_switch(name, ticks)
            end = machine.time + 2 * ticks
        self._wait_until(end)

    def turn(self, edges: int) -> None:
        """Edges come 4 ms apart. Positive ones take AB through 11, 01, 00, 10, starting at 11."""
        with self._turning:
            self._wait_until(self._ask(lambda machine: machine.turn(edges)))

    def send_uart(self, data: bytes) -> None:
        self._ask(lambda machine: machine.send_uart(data))

    @property
    def uart_backlog(self) -> int:
        return self._ask(lambda machine: machine.uart_backlog)

    def reset(self) -> None:
        """Press the reset button. That starts the bootloader, if one is loaded."""
        self._act(Machine.reset)

    def power_cut(self) -> None:
        """Power returns at once. RAM, the LCD and an EEPROM byte under way hold rubbish."""
        self._act(Machine.power_cut)

    def unplug(self) -> None:
        """Pull the cable. The board runs on, as on its battery."""
        self._act(lambda machine: machine.plug(False))

    def plug(self) -> None:
        self._act(lambda machine: machine.plug(True))

    def panel(self, orientation: Orientation = Orientation.LANDSCAPE) -> Frame:
        """What someone who holds the board this way sees, were the backlight full on."""
        return self._ask(lambda machine: machine.panel(orientation))

    @property
    def backlight(self) -> int:
        return self._ask(lambda machine: machine.backlight)

    @property
    def led(self) -> int:
        return self._ask(lambda machine: machine.led)

    def eeprom(self) -> bytes:
        """The bytes stored so far, without one that is under way."""
        return self._ask(lambda machine: machine.read(Memory.EEPROM, 0, EEPROM_SIZE))

    def mark(self) -> None:
        self._ask(Machine.mark)

    def since_mark(self) -> Activity:
        return self._ask(Machine.since_mark)

    @property
    def stack_low_water(self) -> int:
        """The lowest stack pointer since the last reset. RAM ends at 0x20FF."""
        return self._ask(lambda machine: machine.stack_low_water)

    @property
    def in_bootloader(self) -> bool:
        return self._ask(lambda machine: machine.in_bootloader)

    @property
    def registers_at_bootloader(self) -> bytes | None:
        """Data addresses 0 to 0xFF, as they were when the bootloader was last entered."""
        return self._ask(lambda machine: machine.registers_at_bootloader)

    @property
    def halted(self) -> bool:
        return self._ask(lambda machine: machine.halted)

    @property
    def fault(self) -> Fault | None:
        """Why and where the CPU has crashed. A reset starts it again."""
        return self._ask(lambda machine: machine.fault)

    @property
    def crash(self) -> str | None:
        return str(fault) if (fault := self.fault) else None

    @property
    def enumerated(self) -> bool:
        """Whether `port` exists."""
        return self._ask(lambda _: self._pc.has_serial_port)

    @property
    def usb_problem(self) -> str | None:
        """Why enumeration has failed, if it has."""
        return self._ask(lambda _: self._pc.problem)

    def wait_for_usb(self, timeout: float = 10.0) -> None:
        """Wait for `port`. The seconds are real ones, but board time on a stepped board."""
        clock: Callable[[], float] = time.monotonic if self._speed else lambda: self.time_ms / 1000
        deadline = clock() + timeout
        while not self.enumerated:
            if crash := self.crash:
                raise DeviceError(f"the firmware crashed: {crash}")
            if self.in_bootloader and not self._bootloader:
                raise DeviceError("no serial port: the firmware has jumped to the bootloader")
            if self._pause and self._speed == STEPPED:
                raise DeviceError("no serial port: the board is paused")
            if clock() >= deadline:
                why = self._ask(lambda machine: self._pc.why_no_serial_port(machine.usb))
                raise DeviceError(f"no serial port after {timeout:g} s: {why}")
            self.wait(2)

    @property
    def stop(self) -> Stop | None:
        """Why the CPU stands still, or None while it runs."""
        with self.hold() as machine:
            return Stop(StopReason.FAULT, machine.pc) if machine.fault else self._pause

    def pause(self) -> None:
        """Stop the board and its time, until `resume`."""
        with self.hold() as machine:
            self._pause = self._pause or Stop(StopReason.PAUSE, machine.pc)

    def resume(self) -> None:
        with self.hold():
            self._pause = None

    def step(self) -> Stop:
        """Run one instruction, and pause."""
        with self.hold() as machine:
            self._pause = machine.step()
            return self.stop or self._pause

    def wait_for_stop(self, timeout: float) -> Stop | None:
        """Wait for up to that many real seconds. This does not move a stepped board."""
        deadline = time.monotonic() + timeout
        while not (stop := self.stop) and time.monotonic() < deadline:
            time.sleep(0.001)
        return stop

    def _read(self, firmware: Path | Firmware) -> Firmware:
        if not isinstance(firmware, Firmware):
            firmware = read_firmware(Path(firmware))
        if self._bootloader and len(firmware.flash) > BOOTLOADER_START:
            raise DeviceError(f"{firmware.path}: the program reaches into the bootloader's 8 KiB")
        return firmware

    def _check(self) -> None:
        if self._error:
            raise self._error
        if self._closed:
            raise DeviceError("the simulated board is closed")

    def _ask(self, question: Callable[[Machine], T]) -> T:
        with self.hold() as machine:
            return question(machine)

    def _act(self, action: Callable[[Machine], None]) -> None:
        """Do something that may detach the device, and let the USB driver see that at once."""
        with self.hold() as machine:
            action(machine)
            self._driver.poll(machine.usb)
            if self._pause:
                self._pause = Stop(StopReason.PAUSE, machine.pc)

    def _run(self, until: int) -> None:
        machine = self._machine
        until = min(until, machine.time + _LONGEST_RUN)
        with self._lock:
            try:
                self._driver.poll(machine.usb)
                while machine.time < until and not self._pause:
                    stop = machine.run(until)
                    if stop and stop.reason is not StopReason.FAULT:
                        self._pause = stop
                    if machine.usb.take_news():
                        self._driver.poll(machine.usb)
            except Exception as error:
                self._error = error
        if self._waiting_threads:
            time.sleep(
                0.0001
            )  # Python's locks are not fair, so let the other thread have this one.

    def _run_freely(self) -> None:
        reached = time.monotonic()  # the real time that the board's time stands for
        while not (self._closed or self._error):
            now, began = time.monotonic(), self._machine.time
            reached = max(reached, now - _MAX_LAG_SECONDS)
            owed = (
                _LONGEST_RUN
                if math.isinf(self._speed)
                else (now - reached) * self._speed * 1000 * MS
            )
            if self._pause or owed < MS * min(self._speed, 1):
                time.sleep(0.001)
                continue
            self._run(began + math.ceil(owed))
            reached += (self._machine.time - began) / MS / 1000 / self._speed

    def _wait_until(self, ticks: int) -> None:
        while (left := ticks - self._machine.time) > 0 and not self._pause:
            self._check()
            if self._speed == STEPPED:
                self._run(ticks)
            else:
                time.sleep(min(max(left / MS / 1000 / self._speed, 0.0005), 0.05))
        self._check()


def _fill_if_erased(eeprom: Eeprom, firmware: Firmware) -> None:
    """A program's EEPROM data gives first values, so it must not replace what has been saved."""
    if eeprom.read() == ERASED:
        for address, data in firmware.eeprom:
            eeprom.write(address, data)
