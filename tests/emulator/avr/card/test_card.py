"""The SD card's protocol, both bit by bit on the pins and through the SPI port."""

import random
from binascii import crc_hqx

import pytest

# The program exchanges the bytes of `buffer` with the card whenever the test sets `size`.
EXCHANGER = """
volatile uint8_t buffer[600], use_spi;
volatile uint16_t size;
uint8_t exchange(uint8_t byte) {
    if (use_spi) {
        SPCR = 0x50, SPDR = byte;
        loop_until_bit_is_set(SPSR, SPIF);
        return SPDR;
    }
    for (uint8_t bit = 0; bit < 8; bit++) {
        PORTB = byte & 0x80 ? PORTB | 4 : PORTB & ~4;
        byte = byte << 1 | (PINB >> 3 & 1);
        PORTB |= 2, PORTB &= ~2;
    }
    return byte;
}"""
LOOP = """
PORTB = 0x48, DDRB = 7;
note(PINB >> 6 & 1);
for (;;)
    if (size) {
        for (uint16_t i = 0; i < size; i++) buffer[i] = exchange(buffer[i]);
        size = 0;
    }"""
IDLE, ILLEGAL, CRC_ERROR, MISALIGNED, OUT_OF_RANGE = 0x01, 0x04, 0x08, 0x20, 0x40
HIGH_CAPACITY = 1 << 30


class MemoryCard(dict):
    blocks = 4096

    def read(self, block):
        return self.get(block) or random.Random(block).randbytes(512)

    def write(self, block, data):
        self[block] = data


class Driver:
    def __init__(self, board):
        self.board = board

    def exchange(self, data):
        self.board.set_variable("buffer", data)
        self.board.set_variable("size", len(data).to_bytes(2, "little"))
        while any(self.board.variable("size", 2)):
            self.board.wait(0.1)
        return self.board.variable("buffer", len(data))

    def receive(self, count):
        return self.exchange(b"\xff" * count)

    def answer(self):
        """The next byte that is not idle, or None."""
        return next((byte for _ in range(9) if (byte := self.receive(1)[0]) != 0xFF), None)

    def command(self, number, argument=0, crc=1):
        self.exchange(bytes([0x40 | number, *argument.to_bytes(4), crc]))
        return self.answer()

    def start(self, capacity=HIGH_CAPACITY):
        assert self.command(0, crc=0x95) == IDLE
        assert (self.command(8, 0x1AA, 0x87), self.receive(4)) == (IDLE, b"\0\0\1\xaa")
        assert 0 in ((self.command(55), self.command(41, capacity))[1] for _ in range(9))

    def read(self, size=512):
        assert self.answer() == 0xFE
        data = self.receive(size + 2)
        assert crc_hqx(data, 0) == 0
        return data[:size]

    def write(self, token, data):
        self.exchange(bytes([token]) + data + b"\xff\xff")
        verdict = self.answer() & 0x1F
        self.board.wait(1)
        return verdict


@pytest.fixture
def card():
    return MemoryCard()


@pytest.fixture(params=["pins", "spi"])
def driver(request, start, card):
    board = start(LOOP, EXCHANGER, card=card)
    assert board.notes(20) == [0]  # The card's switch is closed.
    board.set_variable("use_spi", bytes([request.param == "spi"]))
    return Driver(board)


@pytest.mark.parametrize(("capacity", "unit", "ocr"), [(HIGH_CAPACITY, 1, 0xC0), (0, 512, 0x80)])
def test_a_block_is_read_and_written_by_number_or_by_byte(driver, card, capacity, unit, ocr):
    driver.start(capacity)
    assert (driver.command(58), driver.receive(4)[0]) == (0, ocr)
    assert (driver.command(17, 7 * unit), driver.read()) == (0, card.read(7))
    assert (driver.command(24, 4095 * unit), driver.write(0xFE, b"ab" * 256)) == (0, 5)
    assert card == {4095: b"ab" * 256}


def test_runs_of_blocks_go_on_until_they_are_stopped(driver, card):
    driver.start()
    assert driver.command(25, 10) == 0
    assert [driver.write(0xFC, letter * 512) for letter in (b"x", b"y")] == [5, 5]
    driver.exchange(b"\xfd\xff")
    assert driver.command(18, 9) == 0
    assert [driver.read() for _ in range(3)] == [card.read(9), b"x" * 512, b"y" * 512]
    assert (driver.command(12), driver.answer()) == (0, None)


def test_the_card_states_its_size_in_both_formats(driver, card):
    driver.start()
    assert driver.command(9) == 0
    csd = int.from_bytes(driver.read(16))
    assert (csd >> 126, ((csd >> 48 & 0x3FFFFF) + 1) * 1024) == (1, card.blocks)
    driver.start(0)
    assert driver.command(9) == 0
    csd = int.from_bytes(driver.read(16))
    size = (csd >> 62 & 0xFFF) + 1 << (csd >> 47 & 7) + 2 + (csd >> 80 & 15)
    assert (csd >> 126, size) == (0, 512 * card.blocks)


def test_the_card_refuses_what_a_real_one_would(driver, card):
    assert driver.command(0, crc=1) is None
    assert (driver.command(0, crc=0x95), driver.command(17)) == (IDLE, IDLE | ILLEGAL)
    driver.start(0)
    assert (driver.command(17, 1), driver.command(24, 512 * 4096)) == (MISALIGNED, OUT_OF_RANGE)
    assert (driver.command(24), driver.write(0xFE, bytes(512)), driver.command(59, 1)) == (0, 5, 0)
    assert (driver.command(17), card) == (CRC_ERROR, {0: bytes(512)})


def test_an_empty_slot_never_answers(start):
    board = start(LOOP, EXCHANGER)
    assert (board.notes(20), Driver(board).command(0, crc=0x95)) == ([1], None)
