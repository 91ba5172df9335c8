/* Firmware for the tests. Each -D option makes it do one thing, or get one thing wrong. */
#include <avr/eeprom.h>
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/power.h>
#include <avr/wdt.h>

#define COMMAND (*(volatile uint8_t *)0x4000)
#define DATA (*(volatile uint8_t *)0x4100)

static volatile uint8_t ticks, presses, tears;
ISR(TIMER1_COMPA_vect) { ticks++; }
ISR(INT7_vect) { presses++; }
ISR(INT6_vect) { tears++; }

static void pause(void) { __builtin_avr_delay_cycles(1100000); }

static void paint_red_corner(void) {
    XMCRB = 0x06, XMCRA = 0x80;
    DDRC |= 0x80, DDRB |= 0x10;
    PORTC |= 0x80;
    pause();
#ifndef ASLEEP
    COMMAND = 0x11;
#endif
    pause();
    COMMAND = 0x3A, DATA = 0x55;
    COMMAND = 0x36, DATA = 0xE8;
    COMMAND = 0x2C, DATA = 0xF8, DATA = 0x00;
    COMMAND = 0x29;
    COMMAND = 0x35, DATA = 0;
    PORTB |= 0x10;
}

int main(void) {
#ifndef SLOW
    clock_prescale_set(clock_div_1);
#endif
#ifdef CRASH
    ((void (*)(void))0x1234)();
#endif
#ifdef BOOTLOADER
    ((void (*)(void))0xF000)();
#endif
#ifdef WATCHDOG
    if (!(MCUSR & _BV(WDRF)))
        wdt_enable(WDTO_120MS);
    eeprom_write_byte((uint8_t *)0, eeprom_read_byte(0) + 1); /* counts the restarts */
    for (;;) {
    }
#endif
#ifdef BUS_FLAGS
    UHWCON = 0x81, USBCON = 0xA0, PLLCSR = 0x0E;
    loop_until_bit_is_set(PLLCSR, PLOCK);
    USBCON = 0x90, UDCON = 0;
    for (;;)
        eeprom_update_byte((uint8_t *)0, UDINT & (_BV(WAKEUPI) | _BV(SUSPI)));
#endif
#ifdef FILL_EEPROM
    for (uint16_t at = 0;; at++)
        eeprom_write_byte((uint8_t *)at, 0);
#endif
#ifdef LCD
    paint_red_corner();
#else
    (void)paint_red_corner;
#endif
    OCR1A = 12499, TCCR1B = 0x0B, TIMSK1 = 0x02; /* ten times a second at 8 MHz */
    PORTE |= 0x80;
    EICRB = 0xB0, EIFR = 0xFF, EIMSK = 0xC0; /* centre falling, tearing pulse rising */
    sei();
    for (;;) {
        eeprom_update_byte((uint8_t *)0, ticks);
        eeprom_update_byte((uint8_t *)1, presses);
        eeprom_update_byte((uint8_t *)2, tears);
    }
}
