"""Self-programming, the boot section's vectors, and blank flash."""

import pytest

from lafortuna.device.firmware import read_bootloader
from lafortuna.emulator.avr import FaultKind, Memory
from tests.emulator.avr.programs import PRELUDE

PAGE = 0x10100
HELPERS = """
#include <avr/eeprom.h>
void program(uint32_t page, uint16_t word, uint8_t erase) {
    if (erase) { boot_page_erase(page); boot_spm_busy_wait(); }
    for (uint16_t at = 0; at < SPM_PAGESIZE; at += 2) boot_page_fill(page + at, word);
    boot_page_write(page);
    boot_spm_busy_wait();
    boot_rww_enable();
}
void record(uint8_t value) { eeprom_write_byte((uint8_t *)0, value); }
"""


@pytest.fixture
def boot(compile_c, start):
    """Press reset on a board with a bootloader, given the body of that one's main()."""

    def run(body, before="", program=""):
        source = f"{PRELUDE}{HELPERS}{before}\nint main(void) {{ {body}\nfor (;;); }}"
        bootloader = compile_c(source, "-Wl,-Ttext=0x1E000", read=read_bootloader)
        board = start(program, HELPERS, bootloader=bootloader)
        board.wait(5)
        assert not board.in_bootloader
        board.reset()
        return board

    return run


def flash(board, address, size):
    with board.hold() as machine:
        return machine.read(Memory.FLASH, address, size)


def test_blank_flash_and_the_signature_read_as_on_the_chip(start):
    board = start(
        """
        note(pgm_read_word(0x8000)); note(pgm_read_word_far(0x1FFFE));
        for (uint8_t at = 0; at < 6; at += 2) note(boot_signature_byte_get(at));
        note(boot_lock_fuse_bits_get(GET_LOW_FUSE_BITS));"""
    )
    assert board.notes(5) == [0xFFFF, 0xFFFF, 0x1E, 0x97, 0x82, 0x5E]


def test_a_bootloader_programs_a_page_in_its_real_time(boot):
    board = boot(f"program({PAGE}, 0x1234, 1); record(1);")
    board.wait(12)  # Erasing, writing and the EEPROM take about 4 ms each.
    assert (board.in_bootloader, board.eeprom()[0]) == (True, 0xFF)
    board.wait(10)
    assert board.eeprom()[0] == 1
    assert flash(board, PAGE - 1, 258) == b"\xff" + b"\x34\x12" * 128 + b"\xff"


def test_a_page_that_is_not_erased_first_can_only_lose_bits(boot):
    board = boot(f"program({PAGE}, 0x0FF0, 1); program({PAGE}, 0x3C3C, 0);")
    board.wait(40)
    assert flash(board, PAGE, 2) == b"\x30\x0c"


def test_neither_a_program_nor_the_bootloader_can_rewrite_its_own_section(start, boot):
    program, bootloader = start(f"program({PAGE}, 0, 1);", HELPERS), boot("program(0x1FF00, 0, 1);")
    program.wait(40)
    bootloader.wait(40)
    assert flash(program, PAGE, 2) == flash(bootloader, 0x1FF00, 2) == b"\xff\xff"


def test_code_that_has_run_is_replaced_when_its_page_is(boot):
    board = boot(r'program(0, 0xCFFF, 1); asm("jmp 0");')  # That word is a jump to itself.
    board.wait(40)
    with board.hold() as machine:
        assert (machine.halted, machine.pc) == (True, 0)


@pytest.mark.parametrize(
    ("move", "handled"), [("MCUCR = _BV(IVCE), MCUCR = _BV(IVSEL)", True), ("MCUCR = 2", False)]
)
def test_only_the_timed_sequence_moves_the_vectors_to_the_boot_section(boot, move, handled):
    board = boot(f"{move}; TCCR0B = 1, TIMSK0 = 1; sei();", "ISR(TIMER0_OVF_vect) { record(7); }")
    board.wait(20)
    fault = board.fault and board.fault.kind
    assert (board.eeprom()[0], fault) == (
        (7, None) if handled else (0xFF, FaultKind.UNHANDLED_INTERRUPT)
    )


def test_an_erased_chip_starts_its_bootloader_at_power_on(boot):
    board = boot("boot_page_erase(0);")
    board.wait(10)
    board.power_cut()
    board.wait(1)
    assert (board.in_bootloader, board.crash) == (True, None)


def test_a_bootloader_that_switches_usb_off_leaves_no_interrupt_behind(boot):
    """The factory bootloader ends like this, and programs without a USB handler then work."""
    board = boot(
        r'UHWCON = 0x81, USBCON = 0x91; _delay_us(10); USBCON = 0x01; asm("jmp 0");',
        program="sei(); record(MCUSR);",
    )
    board.wait(10)
    assert (board.crash, board.eeprom()[0]) == (None, 3)
