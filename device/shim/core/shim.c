#include "shim.h"

#include <string.h>

#include "board.h"
#include "draw.h"
#include "input.h"
#include "packet.h"
#include "waiting.h"
#include "writer.h"

enum { FLAG_WRITING = 1, FLAG_MISMATCH = 2 };
enum { VERSION = 2, ID_BYTES = 4, MAX_READ = 64, MAX_EVENTS = 8, SESSION_MS = 3000 };

static const uint8_t NO_ID[ID_BYTES];

static struct {
    uint8_t session[ID_BYTES], boot_id[ID_BYTES];
    bool in_session;
    uint8_t next_number, token;
    uint16_t last_packet_time;
    uint8_t announced; /* the next event number, as of the last STATUS */
    bool status_due;
    bool mismatch;
    bool leaving; /* for the bootloader, once the write is done */
} shim;

static struct packet reply;

static bool same_id(const uint8_t *one, const uint8_t *other) {
    return !memcmp(one, other, ID_BYTES);
}

static void end_session(void) {
    memset(shim.session, 0, ID_BYTES);
    shim.in_session = shim.mismatch = false;
    input_collect(false);
    show_waiting_screen();
}

void shim_start(void) {
    memset(&shim, 0, sizeof shim);
    packet_start();
    writer_start();
    end_session();
}

static __attribute__((noinline)) void hello(const uint8_t *session) {
    if (same_id(session, NO_ID))
        return;
    if (same_id(shim.boot_id, NO_ID))
        memcpy(shim.boot_id, session, ID_BYTES);
    if (!same_id(session, shim.session)) {
        memcpy(shim.session, session, ID_BYTES);
        shim.in_session = true;
        shim.next_number = 0;
        shim.mismatch = false;
        input_collect(true);
    }
    memcpy(reply.payload, "LFSH", 4);
    reply.payload[4] = VERSION;
    memcpy(reply.payload + 5, shim.session, ID_BYTES);
    memcpy(reply.payload + 9, shim.boot_id, ID_BYTES);
    packet_send(&reply, WELCOME, 13);
}

static __attribute__((noinline)) void send_status(void) {
    uint8_t *payload = reply.payload;
    shim.announced = input_next_number();
    /* The events come first, so that none is later than the clock beside it. */
    uint8_t size = input_copy(payload + 10, MAX_EVENTS);
    memcpy(payload, shim.session, ID_BYTES);
    payload[4] = shim.next_number;
    payload[5] = shim.token;
    payload[6] = (writer_busy() ? FLAG_WRITING : 0) | (shim.mismatch ? FLAG_MISMATCH : 0);
    put16(payload + 7, input_clock());
    payload[9] = input_first_number();
    /* If the PC is not reading, its next poll asks again. */
    packet_send(&reply, STATUS, 10 + size);
    shim.status_due = false;
}

static bool fits_eeprom(uint16_t address, uint8_t count) {
    return address <= (uint16_t)(EEPROM_BYTES - count);
}

static __attribute__((noinline)) void send_data(uint16_t address, uint8_t count) {
    if (writer_busy() || count > MAX_READ || !fits_eeprom(address, count))
        return;
    put16(reply.payload, address);
    for (uint8_t index = 0; index < count; index++)
        reply.payload[2 + index] = eeprom_get(address + index);
    packet_send(&reply, DATA, 2 + count);
}

static __attribute__((noinline)) bool begin_write(const uint8_t *payload, uint8_t length) {
    enum { HEADER = ID_BYTES + 2 };
    if (length <= HEADER || length > HEADER + MAX_WRITE || !same_id(payload, shim.session))
        return false;
    uint16_t address = get16(payload + ID_BYTES);
    if (writer_busy() || !fits_eeprom(address, length - HEADER))
        return false;
    writer_begin(address, payload + HEADER, length - HEADER);
    return true;
}

/* False leaves the number unused, so that the PC never counts a refused packet as done. */
static bool handle_numbered(uint8_t kind, uint8_t *payload, uint8_t length) {
    if (kind == DRAW) {
        draw(payload, length);
        return true;
    }
    if (kind == BACKLIGHT && length == 1) {
        backlight_set(payload[0]);
        return true;
    }
    return kind == WRITE && begin_write(payload, length);
}

static void handle(struct packet *packet) {
    uint8_t *payload = packet->payload;
    uint8_t kind = packet->kind, length = packet->length;
    if (kind == HELLO && length == ID_BYTES) {
        hello(payload);
    } else if (kind == POLL && length == 2) {
        if (shim.in_session)
            input_forget_before(payload[0]);
        shim.token = payload[1];
        shim.status_due = true;
    } else if (!shim.in_session) {
        return;
    } else if (kind >= FIRST_NUMBERED) {
        if (packet->number == shim.next_number && handle_numbered(kind, payload, length))
            shim.next_number++;
    } else if (kind == READ && length == 3) {
        send_data(get16(payload), payload[2]);
    } else if (length == ID_BYTES && same_id(payload, shim.session)) {
        if (kind == BOOTLOADER)
            shim.leaving = true;
        if (kind == BYE)
            end_session();
    }
}

void shim_step(void) {
    enum writer_result result = writer_step();
    if (result == WRITER_MISMATCH && shim.in_session)
        shim.mismatch = true;
    if (shim.leaving) {
        if (!writer_busy())
            enter_bootloader();
        return;
    }

    struct packet *packet = packet_receive();
    if (packet) {
        handle(packet);
        shim.last_packet_time = input_clock();
    } else if (shim.in_session && (uint16_t)(input_clock() - shim.last_packet_time) >= SESSION_MS) {
        end_session();
    }

    if (shim.in_session && (result == WRITER_DONE || shim.announced != input_next_number()))
        shim.status_due = true;
    if (shim.status_due)
        send_status();
}
