/* The shim: a LaFortuna as a PC's screen, controls and EEPROM. */
#include <avr/interrupt.h>
#include <avr/power.h>
#include <avr/wdt.h>
#include <util/delay.h>

#include "board.h"
#include "peripherals.h"
#include "shim.h"

#define BOOTLOADER_WORD 0xF000

void enter_bootloader(void) {
    cli();
    usb_stop();
    controls_stop();
    backlight_set(0);
    _delay_ms(100); /* for the host to see that the port has gone */
    ((void (*)(void))BOOTLOADER_WORD)();
}

int main(void) {
    /* The bootloader may leave the watchdog running, and USB on with its interrupts enabled. */
    cli();
    MCUSR = 0;
    wdt_disable();
    clock_prescale_set(clock_div_1);
    MCUCR = _BV(IVCE); /* our interrupt vectors, not the bootloader's */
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
