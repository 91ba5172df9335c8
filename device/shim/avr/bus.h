/* The inline part of core/board.h. */
#ifndef BUS_H
#define BUS_H

#include <stdint.h>
#include <util/atomic.h>

#define UNINTERRUPTED ATOMIC_BLOCK(ATOMIC_RESTORESTATE)

/* The display is external memory, and address line 8 tells commands from data. */
#define lcd_command(byte) (*(volatile uint8_t *)0x4000 = (byte))
#define lcd_data(byte) (*(volatile uint8_t *)0x4100 = (byte))

#endif
