/* The EEPROM. avr-libc waits only for an earlier write, and core/writer.c sees that none is on. */
#include <avr/eeprom.h>

#include "board.h"

bool eeprom_busy(void) { return !eeprom_is_ready(); }

uint8_t eeprom_get(uint16_t address) { return eeprom_read_byte((const uint8_t *)address); }

void eeprom_begin_write(uint16_t address, uint8_t byte) {
    eeprom_write_byte((uint8_t *)address, byte);
}
