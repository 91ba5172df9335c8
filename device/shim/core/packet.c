#include "packet.h"

#include <string.h>

#include "board.h"
#include "checksum.h"

enum { FROM_PC = 0xC5, FROM_BOARD = 0xC6, END = 0x5C, FRAMING = 7 };

static struct packet incoming;
static uint8_t held;       /* bytes in `incoming` */
static uint8_t handed_out; /* of those, the packet that the caller has */

void packet_start(void) { held = handed_out = 0; }

static inline __attribute__((always_inline)) uint16_t checksum_of(const struct packet *packet) {
    const uint8_t *body = (const uint8_t *)packet + 1;
    uint8_t size = packet->length + 3;
    return packet->kind == DRAW ? fletcher16(body, size) : crc16(body, size);
}

/* Drops `count` bytes, and any more up to a start byte: a bad packet may hide a good one. */
static void drop(uint8_t count) {
    uint8_t *bytes = (uint8_t *)&incoming;
    while (count < held && bytes[count] != FROM_PC)
        count++;
    held -= count;
    memmove(bytes, bytes + count, held);
}

static inline __attribute__((always_inline)) bool fill_to(uint8_t count) {
    if (held < count)
        held += link_read((uint8_t *)&incoming + held, count - held);
    return held >= count;
}

struct packet *packet_receive(void) {
    if (handed_out == held)
        held = 0; /* as is usual, and quicker than `drop` */
    else if (handed_out)
        drop(handed_out);
    handed_out = 0;
    if (!fill_to(FRAMING))
        return NULL;
    if (incoming.start == FROM_PC && incoming.length <= MAX_PAYLOAD) {
        if (!fill_to(incoming.length + FRAMING))
            return NULL;
        const uint8_t *tail = incoming.payload + incoming.length;
        if (tail[2] == END && get16(tail) == checksum_of(&incoming)) {
            handed_out = incoming.length + FRAMING;
            return &incoming;
        }
    }
    drop(1);
    return NULL;
}

bool packet_send(struct packet *packet, uint8_t kind, uint8_t length) {
    packet->start = FROM_BOARD;
    packet->length = length;
    packet->kind = kind;
    packet->number = 0;
    put16(packet->payload + length, checksum_of(packet));
    packet->payload[length + 2] = END;
    return link_write((const uint8_t *)packet, length + FRAMING);
}
