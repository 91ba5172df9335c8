/* The EEPROM. A byte takes its real time, and goes to the file as soon as it is stored. */
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "../board.h"

enum { MODE_BITS = 0x30, ERASE_ONLY = 0x10, WRITE_ONLY = 0x20 };

uint8_t eeprom[EEPROM_SIZE];

static int file = -1;
static uint64_t unlocked = NEVER;
static struct {
    Ticks done;
    unsigned address;
    uint8_t value;
} writing = {.done = NEVER};

static bool busy(void) { return writing.done != NEVER; }

void eeprom_finish(void) {
    if (!busy())
        return;
    writing.done = NEVER;
    REG(EECR) &= ~EEPE;
    eeprom[writing.address] = writing.value;
    if (file >= 0 && pwrite(file, &writing.value, 1, writing.address) != 1)
        fail("cannot write the EEPROM file");
}

void eeprom_step(void) {
    if (now() >= writing.done)
        eeprom_finish();
}

static void start_writing(unsigned cell, unsigned mode) {
    writing.address = cell;
    writing.value = mode == ERASE_ONLY ? 0xFF : REG(EEDR);
    if (mode == WRITE_ONLY)
        writing.value &= eeprom[cell];
    writing.done = now() + (mode ? 18 : 34) * MS / 10;
    avr->cycle += 2;
}

static uint8_t read_control(unsigned address) {
    eeprom_step();
    return (REG(address) & ~EEMPE) | (just_after(unlocked) ? EEMPE : 0);
}

static void write_control(unsigned address, uint8_t value) {
    unsigned cell = (REG(EEARL) | REG(EEARH) << 8) % EEPROM_SIZE;
    unsigned mode = (busy() ? REG(address) : value) & MODE_BITS;
    if (!busy() && (value & EEPE) && just_after(unlocked)) {
        start_writing(cell, mode);
    } else if (!busy() && (value & EERE)) {
        REG(EEDR) = eeprom[cell];
        avr->cycle += 4;
    }
    if ((value & EEMPE) && !just_after(unlocked))
        unlocked = avr->cycle;
    REG(address) = mode | (value & EERIE) | (busy() ? EEPE : 0);
    look_for_interrupts();
}

static void write_address(unsigned address, uint8_t value) {
    if (!busy())
        REG(address) = value;
}

void eeprom_init(const char *path) {
    memset(eeprom, 0xFF, sizeof eeprom);
    if (*path && ((file = open(path, O_RDWR)) < 0 || read(file, eeprom, EEPROM_SIZE) < EEPROM_SIZE))
        fail("cannot read the EEPROM file");
    hook(EECR, read_control, write_control);
    hook(EEARL, NULL, write_address);
    hook(EEARH, NULL, write_address);
}

/* A write outlasts a reset, but not a loss of power. */
void eeprom_reset(ResetCause cause) {
    unlocked = NEVER;
    if (!busy())
        return;
    REG(EECR) = EEPE;
    if (cause != BY_POWER)
        return;
    uint8_t wanted = writing.value;
    while (writing.value == wanted || writing.value == eeprom[writing.address])
        writing.value = rubbish();
    eeprom_finish();
}
