/* Runs each opcode on our core and on libsimavr's, from the same random states, and compares what
 * they leave. test_cpu.py loads this as a library, and passes it the functions of the extension. */
#include <stdio.h>
#include <string.h>

#include <simavr/sim_avr.h>
#include <simavr/sim_core.h>

#include "simulator.h"

enum { RAMPZ = 0x5B, SPL = 0x5D, SPH, SREG, EECR = 0x3F, RAM_START = 0x100 };
enum { READ_EEPROM = 0x9AF8 }; /* sbi EECR, EERE */

typedef struct {
    __typeof__(board_read) *read;
    __typeof__(board_write) *write;
    __typeof__(board_set_pc) *set_pc;
    __typeof__(board_step) *step;
    __typeof__(board_status) *status;
    __typeof__(board_reset) *reset;
} Functions;

static Functions ours;
static Board *board;
static avr_t reference = {.mmcu = "at90usb1286",
                          .ioend = RAM_START - 1,
                          .ramend = DATA_SIZE - 1,
                          .flashend = FLASH_SIZE - 1,
                          .vector_size = 4,
                          .rampz = RAMPZ};
static uint64_t seed = 1;
static char difference[200];

static unsigned random_below(unsigned limit) {
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    return (seed >> 33) % limit;
}

static uint8_t random_value(void) {
    static const uint8_t edges[] = {0x00, 0x01, 0x0F, 0x10, 0x7F, 0x80, 0xFE, 0xFF};
    return random_below(2) ? edges[random_below(sizeof edges)] : random_below(256);
}

static void set_data(unsigned address, const uint8_t *bytes, unsigned size) {
    memcpy(reference.data + address, bytes, size);
    ours.write(board, MEMORY_DATA, address, bytes, size);
}

static void set_byte(unsigned address, uint8_t value) { set_data(address, &value, 1); }

static void set_word(unsigned address, unsigned word) {
    reference.flash[address] = word & 0xFF, reference.flash[address + 1] = word >> 8;
    ours.write(board, MEMORY_FLASH, address, reference.flash + address, 2);
}

static void set_sreg(uint8_t sreg) {
    set_byte(SREG, sreg);
    for (unsigned bit = 0; bit < 8; bit++)
        reference.sreg[bit] = sreg >> bit & 1;
}

static bool differs(unsigned opcode, const char *what, unsigned got, unsigned wanted) {
    if (got != wanted && !difference[0])
        snprintf(difference, sizeof difference, "opcode %04X: %s is 0x%X, not 0x%X", opcode, what,
                 got, wanted);
    return got != wanted;
}

static void compare_data(unsigned opcode, unsigned start, unsigned size) {
    static uint8_t data[DATA_SIZE];
    char name[20];
    ours.read(board, MEMORY_DATA, start, data, size);
    if (!memcmp(data, reference.data + start, size))
        return;
    for (unsigned i = 0; i < size; i++) {
        snprintf(name, sizeof name, "data[0x%X]", start + i);
        differs(opcode, name, data[i], reference.data[start + i]);
    }
}

/* Returns false if our core refuses the instruction. */
static bool step_both(unsigned opcode, unsigned pc) {
    ours.set_pc(board, 0);
    ours.set_pc(board, pc);
    uint64_t began = ours.status(board).cycles;
    ours.step(board);
    BoardStatus status = ours.status(board);
    if (status.state == CPU_CRASHED)
        return false;
    reference.pc = pc, reference.state = cpu_Running;
    reference.cycle = opcode == READ_EEPROM ? 4 : 0; /* The reference has no EEPROM to wait for. */
    reference.run_cycle_count = 1;
    differs(opcode, "pc", status.pc, avr_run_one(&reference) % FLASH_SIZE);
    differs(opcode, "the cycle count", status.cycles - began, reference.cycle);
    reference.data[SREG] = 0;
    for (unsigned bit = 0; bit < 8; bit++)
        reference.data[SREG] |= !!reference.sreg[bit] << bit;
    compare_data(opcode, 0, 32);
    reference.data[RAMPZ] &= 1; /* ELPM Z+ at the end of flash carries into a bit the chip lacks. */
    compare_data(opcode, RAMPZ, 1);
    compare_data(opcode, SPL, 3);
    return true;
}

/* The I/O register that the instruction names, or 0. */
static unsigned io_address(unsigned opcode) {
    if ((opcode & 0xF000) == 0xB000)
        return 0x20 + ((opcode >> 5 & 0x30) | (opcode & 15));
    return (opcode & 0xFC00) == 0x9800 ? 0x20 + (opcode >> 3 & 31) : 0;
}

static bool try_opcode(unsigned opcode) {
    unsigned pc = 2 * (0x900 + random_below(0xD000)), next = random_below(0x10000);
    unsigned io = io_address(opcode);
    bool is_memory = (opcode & 0xD000) == 0x8000 || (opcode & 0xFC00) == 0x9000;
    bool is_flash = (opcode & 0xFE0C) == 0x9004;
    uint8_t registers[32];
    /* The manual leaves the result undefined when LPM or ELPM both loads and increments Z. */
    if ((opcode & 0xFFED) == 0x91E5)
        return true;
    for (unsigned i = 0; i < 32; i++)
        registers[i] = random_value();
    /* The reference has no peripherals and no external bus, so pointers stay in the RAM. */
    for (unsigned high = 27; high < 32 && is_memory && !is_flash; high += 2)
        registers[high] = 2 + random_below(0x1E);
    if ((opcode & 0xFC0F) == 0x9000)
        next = RAM_START + random_below(DATA_SIZE - RAM_START);
    /* A known fault of libsimavr 1.6: it skips two words for some ADIW and SBIW instructions. */
    else if ((next & 0xFE0C) == 0x960C)
        next = 0x940C;
    if (io == EECR) /* Reading the EEPROM would halt the CPU for a few cycles. */
        registers[opcode >> 4 & 31] &= 0xF8;
    if (io == RAMPZ) /* This chip has only one bit of it. */
        registers[opcode >> 4 & 31] &= 1;
    set_word(pc, opcode), set_word(pc + 2, next);
    set_data(0, registers, 32);
    set_byte(SPH, 2 + random_below(0x1E)), set_byte(SPL, random_value());
    set_byte(RAMPZ, random_below(2));
    set_sreg(random_value());
    bool is_plain = io == 0x3E || io == 0x40 || io == 0x4A || io == 0x4B;
    if (is_plain)
        set_byte(io, random_value());
    if (io)
        ours.read(board, MEMORY_DATA, io, reference.data + io, 1);
    bool legal = step_both(opcode, pc);
    if (legal)
        compare_data(opcode, RAM_START, DATA_SIZE - RAM_START);
    if (is_plain)
        compare_data(opcode, io, 1);
    if (io)
        ours.reset(board, BY_BUTTON);
    return legal;
}

/* Every pair of values, for an instruction on r16 and r17, or on the pair r24 and r25. */
static void try_all_values(unsigned opcode, unsigned first) {
    set_word(0x100, opcode), set_word(0x102, 0);
    for (unsigned values = 0; values < 0x10000; values++) {
        set_data(first, (const uint8_t[]){values & 0xFF, values >> 8}, 2);
        set_sreg(random_below(256));
        differs(opcode, "legality", step_both(opcode, 0x100), true);
    }
}

static void ignore_log(avr_t *core, const int level, const char *format, va_list arguments) {
    (void)core, (void)level, (void)format, (void)arguments;
}

/* Returns the first difference, or an empty string. `legal` gets a 1 for each opcode that ran. */
const char *compare_cores(const Functions *functions, Board *our_board, unsigned rounds,
                          uint8_t *legal) {
    static const uint16_t on_bytes[] = {0x0F01, 0x1F01, 0x1B01, 0x0B01, 0x0701, 0x9F01,
                                        0x0201, 0x0301, 0x0309, 0x0381, 0x0389};
    ours = *functions, board = our_board;
    avr_global_logger_set(ignore_log);
    avr_init(&reference);
    avr_reset(&reference);
    for (unsigned address = 0; address < FLASH_SIZE; address += 2)
        set_word(address, random_below(0x10000));
    for (unsigned address = RAM_START; address < DATA_SIZE; address++)
        set_byte(address, random_below(256));
    for (unsigned round = 0; round < rounds; round++)
        for (unsigned opcode = 0; opcode < 0x10000 && !difference[0]; opcode++)
            legal[opcode] = try_opcode(opcode);
    for (unsigned i = 0; i < sizeof on_bytes / sizeof *on_bytes; i++)
        try_all_values(on_bytes[i], 16);
    try_all_values(0x96CF, 24), try_all_values(0x97CF, 24);
    return difference;
}
