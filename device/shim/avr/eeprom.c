/* The EEPROM. avr-libc would wait for an earlier write, but the core calls only when it is idle. */
#include <avr/eeprom.h>

#include "board.h"

bool eeprom_busy(void) { return !eeprom_is_ready(); }

uint8_t eeprom_get(uint16_t address) { return eeprom_read_byte((const uint8_t *)address); }

void eeprom_begin_write(uint16_t address, uint8_t byte) {
    eeprom_write_byte((uint8_t *)address, byte);
}
