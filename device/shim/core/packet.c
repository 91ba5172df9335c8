#include "packet.h"

#include <string.h>

#include "board.h"
#include "crc.h"

enum { FROM_PC = 0xC5, FROM_BOARD = 0xC6, END = 0x5C, FRAMING = 7 };

static struct packet incoming;
static uint8_t held;       /* bytes in `incoming` */
static uint8_t handed_out; /* of those, the packet that the caller has */

void packet_start(void) {
    for (uint16_t byte = 0; byte < 256; byte++) {
        uint16_t crc = byte << 8;
        for (uint8_t bit = 0; bit < 8; bit++)
            crc = (uint16_t)(crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0);
        crc_table[byte] = (uint8_t)(crc >> 8);
        crc_table[256 + byte] = (uint8_t)crc;
    }
    held = handed_out = 0;
}

static uint16_t crc_of(const struct packet *packet) {
    return crc16((const uint8_t *)packet + 1, packet->length + 3);
}

/* Drops `count` bytes, and any more up to a start byte: a bad packet may hide a good one. */
static void drop(uint8_t count) {
    uint8_t *bytes = (uint8_t *)&incoming;
    while (count < held && bytes[count] != FROM_PC)
        count++;
    held -= count;
    memmove(bytes, bytes + count, held);
}

static bool fill_to(uint8_t count) {
    if (held < count)
        held += link_read((uint8_t *)&incoming + held, count - held);
    return held >= count;
}

struct packet *packet_receive(void) {
    if (handed_out)
        drop(handed_out);
    handed_out = 0;
    if (!fill_to(FRAMING))
        return NULL;
    if (incoming.start == FROM_PC && incoming.length <= MAX_PAYLOAD) {
        if (!fill_to(incoming.length + FRAMING))
            return NULL;
        const uint8_t *tail = incoming.payload + incoming.length;
        if (tail[2] == END && get16(tail) == crc_of(&incoming)) {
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
    put16(packet->payload + length, crc_of(packet));
    packet->payload[length + 2] = END;
    return link_write((const uint8_t *)packet, length + FRAMING);
}
