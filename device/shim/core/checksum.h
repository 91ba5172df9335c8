/* The two checksums that packets carry; docs/protocol.md says which kind has which. */
#ifndef CHECKSUM_H
#define CHECKSUM_H

#include <stdint.h>

/* CRC-16 with the polynomial 0x1021, high bit first, from 0xFFFF. */
uint16_t crc16(const uint8_t *bytes, uint8_t count);

/* Fletcher's checksum modulo 256: the sum of the bytes, and in the high byte the sum of the
 * running sums. Every byte of a picture passes through here, at under five cycles each. */
uint16_t fletcher16(const uint8_t *bytes, uint8_t count);

#endif
