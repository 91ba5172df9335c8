/* Starting the ILI9341 display. paint.S does the drawing. */
#include <avr/io.h>
#include <util/delay.h>

#include "bus.h"
#include "peripherals.h"

#define RESET_PIN _BV(PC7)

enum { SLEEP_OUT = 0x11, DISPLAY_OFF = 0x28, DISPLAY_ON = 0x29 };

/* A command, the number of its arguments, and the arguments. */
static const uint8_t SETTINGS[] = {
    0xCB, 1, 0x01,             /* power control A */
    0xC0, 2, 0x26, 0x08,       /* power control 1 */
    0xC1, 1, 0x10,             /* power control 2 */
    0xC5, 2, 0x35, 0x3E,       /* VCOM control 1 */
    0xC7, 1, 0xB5,             /* VCOM control 2 */
    0xF6, 3, 0x01, 0x00, 0x00, /* interface: pixels past a window's end wrap to its start */
    0x3A, 1, 0x55,             /* RGB565 */
};

void lcd_start(void) {
    XMCRB = _BV(XMM2) | _BV(XMM1); /* keeps PC2 to PC7 off the address bus */
    XMCRA = _BV(SRE);

    PORTC |= RESET_PIN;
    DDRC |= RESET_PIN;
    _delay_ms(1);
    PORTC &= ~RESET_PIN;
    _delay_ms(20);
    PORTC |= RESET_PIN;
    _delay_ms(120);

    lcd_command(DISPLAY_OFF);
    lcd_command(SLEEP_OUT);
    _delay_ms(60);
    for (const uint8_t *at = SETTINGS; at < SETTINGS + sizeof SETTINGS;) {
        lcd_command(*at++);
        for (uint8_t count = *at++; count; count--)
            lcd_data(*at++);
    }
}

/* Only after the first picture: the display's memory starts as noise. */
void lcd_show(void) { lcd_command(DISPLAY_ON); }
