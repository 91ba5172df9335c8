/* The packets' CRC. core/crc.c is the portable version, and avr/crc.S the firmware's. */
#ifndef CRC_H
#define CRC_H

#include <stdint.h>

/* The high bytes of each byte's CRC, then the low bytes. core/packet.c fills it in. */
extern uint8_t crc_table[512];

uint16_t crc16(const uint8_t *bytes, uint8_t count);

#endif
