/* Framing and checking packets, as in docs/protocol.md. */
#ifndef PACKET_H
#define PACKET_H

#include <stdbool.h>
#include <stdint.h>

#include "instructions.h"

#define MAX_PAYLOAD 121

/* The kinds of packet. 0x10 was protocol 1's DRAW. */
enum { HELLO = 0x01, POLL, READ, BOOTLOADER, BYE };
enum { FIRST_NUMBERED = 0x10, BACKLIGHT, WRITE, DRAW };
enum { WELCOME = 0x81, STATUS, DATA };

/* The bytes as they are on the wire. */
struct packet {
    uint8_t start, length, kind, number;
    /* The checksum and the end byte follow the payload. There is also the room that `draw` needs.
     */
    uint8_t payload[MAX_PAYLOAD + END_BYTES];
};

void packet_start(void);
/* The next good packet, valid until the next call, or NULL if none has arrived whole. */
struct packet *packet_receive(void);
/* Frames and queues a packet whose payload is filled in. False if the link has no room. */
bool packet_send(struct packet *packet, uint8_t kind, uint8_t length);

static inline uint16_t get16(const uint8_t *bytes) { return (uint16_t)bytes[1] << 8 | bytes[0]; }

static inline void put16(uint8_t *bytes, uint16_t value) {
    bytes[0] = (uint8_t)value;
    bytes[1] = (uint8_t)(value >> 8);
}

#endif
