#include "draw.h"

#include <stdbool.h>
#include <string.h>

#include "bus.h"
#include "packet.h"
#include "paint.h"

enum { LCD_MADCTL = 0x36, MADCTL_SWAPS_AXES = 0x20 };

uint8_t inks[INKS][2];
uint16_t last_row;
uint8_t shape_cache[CACHE_BYTES + END_BYTES];

/* These two are not inlined, because `draw` would then save their registers for every packet. */
static __attribute__((noinline)) bool orient(uint8_t madctl) {
    if (madctl != 0xE8 && madctl != 0x48 && madctl != 0x28 && madctl != 0x88)
        return false;
    lcd_command(LCD_MADCTL);
    lcd_data(madctl);
    last_row = madctl & MADCTL_SWAPS_AXES ? 239 : 319;
    return true;
}

static __attribute__((noinline)) bool store(uint16_t address, const uint8_t *shape, uint8_t count,
                                            const uint8_t *end) {
    if (address > (uint16_t)(CACHE_BYTES - count) || end - shape < count)
        return false;
    memcpy(shape_cache + address, shape, count);
    shape_cache[address + count] = DRAW_END;
    return true;
}

void draw(uint8_t *code, uint8_t length) {
    const uint8_t *at = code, *end = code + length;
    memset(code + length, DRAW_END, END_BYTES);
    for (;;) {
        at = paint(at);
        if (*at == DRAW_STORE && store(get16(at + 1), at + 4, at[3], end))
            at += 4;
        else if (*at == DRAW_ORIENT && orient(at[1]))
            at += 2;
        else
            return;
    }
}
