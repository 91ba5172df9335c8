/* Which interrupt is due. As on the chip, that follows from the flags and masks alone, so a flag
 * that was set before its interrupt was enabled still counts. libsimavr's own queue forgets it. */
#include "../board.h"

enum {
    INT0_VECTOR = 1,
    PCINT_VECTOR = 9,
    USB_GENERAL_VECTOR,
    USB_ENDPOINT_VECTOR,
    WATCHDOG_VECTOR,
    TIMER2_VECTOR,
    TIMER1_VECTOR = 16,
    TIMER0_VECTOR = 21,
    SPI_VECTOR = 24,
    UART_EMPTY_VECTOR = 26,
    ADC_VECTOR = 29,
    EEPROM_VECTOR,
    TIMER3_VECTOR
};

static void write_mask(unsigned address, uint8_t value) {
    REG(address) = value;
    look_for_interrupts();
}

static void write_flags(unsigned address, uint8_t value) { REG(address) &= ~ones_written(value); }

void interrupts_init(void) {
    static const uint8_t masks[] = {EIMSK, EICRA, EICRB, PCICR, UDIEN, SPCR, UCSR1B};
    for (unsigned i = 0; i < COUNT(masks); i++)
        hook(masks[i], NULL, write_mask);
    hook(EIFR, NULL, write_flags);
    hook(PCIFR, NULL, write_flags);
}

/* Entering a handler clears the flag that called it. */
static bool take(unsigned flags, uint8_t flag, bool enabled) {
    if (!enabled || !(REG(flags) & flag))
        return false;
    REG(flags) &= ~flag;
    return true;
}

static unsigned take_timer(unsigned number, unsigned vector) {
    /* The flags in the order of their vectors: capture, compare A, B and C, overflow. */
    static const uint8_t wide[] = {BIT(5), BIT(1), BIT(2), BIT(3), BIT(0), 0};
    static const uint8_t narrow[] = {BIT(1), BIT(2), BIT(0), 0};
    uint8_t mask = REG(TIMSK0 + number);
    if (mask & REG(TIFR0 + number))
        for (const uint8_t *flag = number % 2 ? wide : narrow; *flag; flag++, vector++)
            if (take(TIFR0 + number, *flag, mask & *flag))
                return vector;
    return 0;
}

unsigned interrupt_take(void) {
    unsigned vector;
    uint8_t pins = REG(EIMSK) ? REG(EIMSK) & (REG(EIFR) | pins_held_low()) : 0;
    for (unsigned pin = 0; pins; pin++)
        if (pins & BIT(pin)) {
            REG(EIFR) &= ~BIT(pin);
            return INT0_VECTOR + pin;
        }
    if (take(PCIFR, 1, REG(PCICR) & 1))
        return PCINT_VECTOR;
    if (usb_general_interrupt())
        return USB_GENERAL_VECTOR;
    if (endpoints_interrupting())
        return USB_ENDPOINT_VECTOR;
    if (take(WDTCSR, WDIF, REG(WDTCSR) & WDIE)) {
        if (REG(WDTCSR) & WDE)
            REG(WDTCSR) &= ~WDIE; /* the next time-out resets */
        return WATCHDOG_VECTOR;
    }
    if ((vector = take_timer(2, TIMER2_VECTOR)))
        return vector;
    if ((vector = take_timer(1, TIMER1_VECTOR)))
        return vector;
    if ((vector = take_timer(0, TIMER0_VECTOR)))
        return vector;
    if (take(SPSR, SPIF, REG(SPCR) & SPIE))
        return SPI_VECTOR;
    if (REG(UCSR1B) & UDRIE)
        return UART_EMPTY_VECTOR;
    if (take(ADCSRA, ADIF, REG(ADCSRA) & ADIE))
        return ADC_VECTOR;
    if ((REG(EECR) & (EERIE | EEPE)) == EERIE)
        return EEPROM_VECTOR;
    return take_timer(3, TIMER3_VECTOR);
}
