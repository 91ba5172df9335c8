/* The watchdog, which has its own oscillator and so ignores the prescaler. */
#include "../board.h"

#include <avr_watchdog.h>

enum { PERIOD_BITS = 0x27, GUARDED = WDE | PERIOD_BITS };

static Ticks fed;
static uint64_t unlocked = NEVER;

static void write_control(unsigned address, uint8_t value) {
    uint8_t old = REG(address);
    uint8_t guarded = just_after(unlocked) ? value & GUARDED : (old & GUARDED) | (value & WDE);
    if (REG(MCUSR) & BY_WATCHDOG)
        guarded |= WDE;
    unlocked = (value & WDCE) && (value & WDE) ? avr->cycle : NEVER;
    if (!(old & (WDE | WDIE)))
        fed = now();
    REG(address) = guarded | (value & WDIE) | (old & ~value & WDIF);
    look_for_interrupts();
}

static int on_instruction(avr_io_t *io, uint32_t request, void *unused) {
    (void)io, (void)unused;
    if (request != (uint32_t)AVR_IOCTL_WATCHDOG_RESET)
        return -1;
    fed = now();
    return 0;
}

void watchdog_init(void) {
    static avr_io_t listener = {.kind = "watchdog", .ioctl = on_instruction};
    avr_register_io(avr, &listener);
    hook(WDTCSR, NULL, write_control);
}

void watchdog_reset(void) {
    REG(WDTCSR) = REG(MCUSR) & BY_WATCHDOG ? WDE : 0;
    fed = now();
    unlocked = NEVER;
}

void watchdog_step(void) {
    uint8_t control = REG(WDTCSR);
    unsigned doublings = (control & 7) | (control >> 2 & 8);
    if (!(control & (WDE | WDIE)) || now() - fed < 16 * MS << doublings)
        return;
    fed = now();
    bool warned_in_vain = (control & WDE) && (control & WDIF);
    if ((control & WDIE) && !warned_in_vain)
        REG(WDTCSR) |= WDIF;
    else
        chip_reset(BY_WATCHDOG);
}
