#include "waiting.h"

#include "board.h"
#include "draw.h"

enum { NAVY = 0x10A6, WHITE = 0xFFFF, DOT = 3, LETTER_ROWS = 7 };

/* "Waiting for the PC", a column of dots to a byte, with the top one in bit 0. */
static const uint8_t TEXT[] = {
    0x3F, 0x40, 0x38, 0x40, 0x3F, 0,    /* W */
    0x20, 0x54, 0x54, 0x78, 0,          /* a */
    0x7D, 0,                            /* i */
    0x04, 0x3F, 0x44, 0,                /* t */
    0x7D, 0,                            /* i */
    0x7C, 0x04, 0x04, 0x78, 0,          /* n */
    0x18, 0xA4, 0xA4, 0x7C, 0,    0, 0, /* g */
    0x04, 0x7E, 0x05, 0,                /* f */
    0x38, 0x44, 0x44, 0x38, 0,          /* o */
    0x7C, 0x08, 0x04, 0,    0,    0,    /* r */
    0x04, 0x3F, 0x44, 0,                /* t */
    0x7F, 0x04, 0x04, 0x78, 0,          /* h */
    0x38, 0x54, 0x54, 0x58, 0,    0, 0, /* e */
    0x7F, 0x09, 0x09, 0x06, 0,          /* P */
    0x3E, 0x41, 0x41, 0x22,             /* C */
};

static __attribute__((noinline)) void open_window(uint16_t left, uint16_t right, uint8_t top) {
    uint8_t code[5 + END_BYTES] = {DRAW_COLUMNS | left >> 8 << 1 | right >> 8, (uint8_t)left,
                                   (uint8_t)right, DRAW_TOP, top};
    draw(code, 5);
}

static __attribute__((noinline)) void two_bytes(uint8_t first, uint8_t second) {
    uint8_t code[2 + END_BYTES] = {first, second};
    draw(code, 2);
}

/* Draws a gap of `count` pixels, on paper of this colour. */
static __attribute__((noinline)) void fill(uint16_t colour, uint8_t count) {
    uint8_t code[4 + END_BYTES] = {DRAW_INK, (uint8_t)colour, colour >> 8, count};
    draw(code, 4);
}

void show_waiting_screen(void) {
    two_bytes(DRAW_ORIENT, 0xE8);
    open_window(0, 319, 0);
    fill(NAVY, 0);
    for (uint8_t row = 0; row < 240; row++)
        two_bytes(DRAW_LONG_GAP, 320 / MAX_GAP - 1);

    uint16_t left = (320 - DOT * sizeof TEXT) / 2;
    for (uint8_t column = 0; column < sizeof TEXT; column++, left += DOT) {
        open_window(left, left + DOT - 1, (240 - DOT * LETTER_ROWS) / 2);
        for (uint8_t dots = TEXT[column]; dots; dots >>= 1)
            fill(dots & 1 ? WHITE : NAVY, DOT * DOT);
    }
    backlight_set(255);
}
