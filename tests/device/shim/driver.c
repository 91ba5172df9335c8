/* The shim's core on a PC, on a board that aborts when it is misused.
 *
 * A script is a row of records: an action, a size, and that many bytes. Any bytes are a script, so
 * this is also a fuzz target (docs/drawing.md has the command). As a program it reads a script,
 * and writes the panel, the EEPROM, the board's few other facts, and what the shim sent.
 */
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "board.h"
#include "checksum.h"
#include "bus.h"
#include "input.h"
#include "packet.h"
#include "shim.h"

enum action { BYTES, PACKET, WAIT, WHEEL, WEAR, RESTART, ACTIONS };
enum { PIXELS = 240 * 320, WRITE_MS = 4 };

static struct {
    uint8_t panel[2 * PIXELS]; /* as a Frame has it */
    uint8_t eeprom[EEPROM_BYTES];
    uint8_t writes[2], madctl, backlight, in_bootloader;
} result;
static uint8_t sent[1 << 20];
static size_t sent_size;

static struct {
    const uint8_t *line;
    size_t waiting;
    int busy_ms, worn;
    uint8_t command, arguments[4];
    unsigned taken, left, right, top, bottom;
} board;

void lcd_command(uint8_t byte) {
    assert(byte == 0x2A || byte == 0x2B || byte == 0x2C || byte == 0x36);
    board.command = byte;
    board.taken = 0;
}

void lcd_data(uint8_t byte) {
#ifdef FUZZER
    if (board.command == 0x2C) /* nobody looks at a fuzzer's picture */
        return;
#endif
    /* Like the display, this ignores surplus arguments, and a window that is not on the screen. */
    unsigned width = result.madctl & 0x20 ? 320 : 240, at = board.taken++;
    if (board.command == 0x2C) {
        if (board.left > board.right || board.right >= width || board.top > board.bottom ||
            board.bottom >= PIXELS / width)
            return;
        unsigned across = board.right - board.left + 1, down = board.bottom - board.top + 1;
        unsigned x = board.left + at / 2 % across, y = board.top + at / 2 / across % down;
        result.panel[2 * (y * width + x) + 1 - at % 2] = byte;
    } else if (board.command == 0x36) {
        result.madctl = at ? result.madctl : byte;
    } else if (at < 4) {
        board.arguments[at] = byte;
        const uint8_t *range = board.arguments;
        *(board.command == 0x2A ? &board.left : &board.top) = range[0] << 8 | range[1];
        *(board.command == 0x2A ? &board.right : &board.bottom) = range[2] << 8 | range[3];
    }
}

uint8_t link_read(uint8_t *bytes, uint8_t most) {
    uint8_t count = board.waiting < most ? (uint8_t)board.waiting : most;
    for (uint8_t at = 0; at < count; at++)
        bytes[at] = *board.line++;
    board.waiting -= count;
    return count;
}

bool link_write(const uint8_t *bytes, uint8_t count) {
    if (sent_size + count > sizeof sent)
        return false;
    memcpy(sent + sent_size, bytes, count);
    sent_size += count;
    return true;
}

bool eeprom_busy(void) { return board.busy_ms; }

uint8_t eeprom_get(uint16_t address) {
    assert(!board.busy_ms && address < EEPROM_BYTES);
    return result.eeprom[address];
}

void eeprom_begin_write(uint16_t address, uint8_t byte) {
    assert(!board.busy_ms && address < EEPROM_BYTES);
    result.eeprom[address] = address == board.worn ? byte ^ 1 : byte;
    put16(result.writes, get16(result.writes) + 1);
    board.busy_ms = WRITE_MS;
}

void backlight_set(uint8_t level) { result.backlight = level; }

void enter_bootloader(void) {
    assert(!board.busy_ms);
    result.in_bootloader = true;
}

static void feed(const uint8_t *bytes, size_t size) {
    board.line = bytes;
    board.waiting = size;
    /* Enough steps to take every byte, and to search what the shim held from before. */
    for (size_t steps = size + sizeof(struct packet); steps && !result.in_bootloader; steps--)
        shim_step();
    board.waiting = 0;
}

/* Frames a kind, a number and a payload, since a fuzzer would seldom hit on the checksum. */
static void feed_packet(const uint8_t *bytes, uint8_t size) {
    uint8_t line[260] = {0xC5, size - 2};
    memcpy(line + 2, bytes, size);
    put16(line + size + 2, (line[2] == DRAW ? fletcher16 : crc16)(line + 1, size + 1));
    line[size + 4] = 0x5C;
    feed(line, size + 5);
}

static void pass_time(uint8_t milliseconds, uint8_t switches) {
    while (milliseconds-- && !result.in_bootloader) {
        board.busy_ms -= board.busy_ms > 0;
        input_tick(switches & 31);
        shim_step();
    }
}

static void restart(uint8_t switches, uint8_t wheel) {
    memset(&board, 0, sizeof board);
    board.worn = -1;
    result.in_bootloader = false;
    input_start(switches & 31, wheel);
    shim_start();
}

static void act(enum action action, const uint8_t *bytes, uint8_t size) {
    if (action == BYTES)
        feed(bytes, size);
    for (int at = 0; action == WHEEL && at < size; at++)
        input_wheel(bytes[at]);
    if (size < 2)
        return;
    if (action == PACKET)
        feed_packet(bytes, size);
    if (action == WAIT)
        pass_time(bytes[0], bytes[1]);
    if (action == WEAR)
        board.worn = get16(bytes);
    if (action == RESTART)
        restart(bytes[0], bytes[1]);
}

int LLVMFuzzerTestOneInput(const uint8_t *script, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *script, size_t size) {
    memset(&result, 0, sizeof result);
    memset(result.eeprom, 0xFF, EEPROM_BYTES);
    sent_size = 0;
    restart(0, 3);
    for (size_t at = 0; at + 2 <= size && at + 2 + script[at + 1] <= size; at += 2 + script[at + 1])
        act(script[at] % ACTIONS, script + at + 2, script[at + 1]);
    return 0;
}

#ifndef FUZZER
int main(void) {
    static uint8_t script[1 << 22];
    size_t size = fread(script, 1, sizeof script, stdin);
    assert(size < sizeof script);
    LLVMFuzzerTestOneInput(script, size);
    fwrite(&result, 1, sizeof result, stdout);
    fwrite(sent, 1, sent_size, stdout);
    return 0;
}
#endif
