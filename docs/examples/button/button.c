/* The screen is blue, and turns red while the centre button is held down. */
#include <avr/io.h>
#include <avr/power.h>
#include <util/delay.h>
#define COMMAND (*(volatile uint8_t *)0x4000)
#define DATA (*(volatile uint8_t *)0x4100)

int main(void) {
    clock_prescale_set(clock_div_1);                  /* Run at 8 MHz. */
    XMCRB = _BV(XMM2) | _BV(XMM1), XMCRA = _BV(SRE);  /* The LCD is on the memory bus. */
    DDRB = PORTB = _BV(PB4), PORTE = _BV(PE7);        /* Backlight on, button pulled up. */
    DDRC = _BV(PC7), _delay_ms(20), PORTC = _BV(PC7); /* Reset the LCD. */
    _delay_ms(120), COMMAND = 0x11, _delay_ms(60);    /* Wake it. */
    COMMAND = 0x36, DATA = 0x48;                      /* Its glass has blue first. */
    COMMAND = 0x3A, DATA = 0x55, COMMAND = 0x29;      /* 16 bits a pixel, display on. */
    for (;;) {
        uint16_t colour = PINE & _BV(PE7) ? 0x001F : 0xF800;
        COMMAND = 0x2C; /* Pixels follow. */
        for (long pixel = 0; pixel < 240L * 320; pixel++)
            DATA = colour >> 8, DATA = colour;
    }
}
