/* Writing the EEPROM in the background: in order, skipping equal bytes, reading each back. */
#ifndef WRITER_H
#define WRITER_H

#include <stdbool.h>
#include <stdint.h>

#define MAX_WRITE 64

enum writer_result { WRITER_NOTHING, WRITER_MISMATCH, WRITER_DONE };

void writer_start(void);
bool writer_busy(void);
/* Only while not busy, with 1 to MAX_WRITE bytes that fit in the EEPROM. */
void writer_begin(uint16_t address, const uint8_t *bytes, uint8_t count);
/* Deals with one byte at most, and never waits. */
enum writer_result writer_step(void);

#endif
