/* The shim: a LaFortuna as a PC's screen, controls and EEPROM. startup.c runs before this. */
#include <avr/interrupt.h>

#include "peripherals.h"
#include "shim.h"

int main(void) {
    /* The bootloader may leave its own interrupt vectors chosen, and USB switched on. */
    MCUCR = _BV(IVCE);
    MCUCR = 0;
    usb_stop();

    backlight_start();
    lcd_start();
    controls_start();
    shim_start();
    lcd_show();
    usb_start();
    sei();
    for (;;) {
        usb_step();
        shim_step();
    }
}
