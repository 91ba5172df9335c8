/* The switches, sampled by timer 0, and the wheel, whose edges interrupt. All close to ground. */
#include <avr/interrupt.h>
#include <util/delay.h>

#include "input.h"
#include "peripherals.h"

#define ARROWS (_BV(PC2) | _BV(PC3) | _BV(PC4) | _BV(PC5))
#define CENTRE _BV(PE7)
#define ENCODER (_BV(PE4) | _BV(PE5))

static inline __attribute__((always_inline)) uint8_t switches(void) {
    uint8_t arrows = ~PINC & ARROWS;
    return arrows >> PC2 | (PINE & CENTRE ? 0 : 1 << 4);
}

static inline uint8_t wheel(void) { return (PINE & ENCODER) >> PE4; }

void controls_start(void) {
    PORTC |= ARROWS;
    PORTE |= CENTRE | ENCODER;
    _delay_ms(1); /* for the pull-ups to lift the pins */

    EICRB = _BV(ISC40) | _BV(ISC50); /* either edge */
    EIFR = _BV(INTF4) | _BV(INTF5);
    EIMSK = _BV(INT4) | _BV(INT5);
    input_start(switches(), wheel());

    TCCR0A = _BV(WGM01);            /* count to OCR0A */
    TCCR0B = _BV(CS01) | _BV(CS00); /* at 1/64 of the clock */
    OCR0A = F_CPU / 64 / 1000 - 1;
    TIMSK0 = _BV(OCIE0A);
}

ISR(TIMER0_COMPA_vect) { input_tick(switches()); }

ISR(INT4_vect) { input_wheel(wheel()); }

ISR(INT5_vect, ISR_ALIASOF(INT4_vect));
