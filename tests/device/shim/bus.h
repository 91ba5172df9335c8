/* The inline part of board.h, on a PC. */
#ifndef BUS_H
#define BUS_H

#include <stdint.h>

#define UNINTERRUPTED

void lcd_command(uint8_t byte);
void lcd_data(uint8_t byte);

#endif
