from tests.emulator.avr.programs import compile_c, start

__all__ = ["compile_c", "start"]
