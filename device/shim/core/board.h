/* What the portable core needs from a board: avr/ provides it, and so do the tests on a PC.
 *
 * Each also has a "bus.h", with the parts that must be inline:
 *   lcd_command(byte), lcd_data(byte)   one write to the display
 *   UNINTERRUPTED { ... }               a block in which the controls are not sampled
 */
#ifndef BOARD_H
#define BOARD_H

#include <stdbool.h>
#include <stdint.h>

#define EEPROM_BYTES 4096

/* Takes up to `most` bytes that have arrived, and returns how many. Never waits. */
uint8_t link_read(uint8_t *bytes, uint8_t most);
/* Queues all of the bytes, or none if they do not fit. Never waits. */
bool link_write(const uint8_t *bytes, uint8_t count);

/* Only call the other two while the EEPROM is not busy. */
bool eeprom_busy(void);
uint8_t eeprom_get(uint16_t address);
void eeprom_begin_write(uint16_t address, uint8_t byte);

void backlight_set(uint8_t level);
void enter_bootloader(void);

#endif
