#include "paint.h"

#include <stdbool.h>
#include <string.h>

#include "bus.h"

enum { LCD_COLUMNS = 0x2A, LCD_ROWS = 0x2B, LCD_PIXELS = 0x2C };

static void put(const uint8_t *colour, unsigned count) {
    while (count--) {
        lcd_data(colour[1]);
        lcd_data(colour[0]);
    }
}

static void set_range(uint8_t command, unsigned first, unsigned last) {
    lcd_command(command);
    lcd_data((uint8_t)(first >> 8));
    lcd_data((uint8_t)first);
    lcd_data((uint8_t)(last >> 8));
    lcd_data((uint8_t)last);
}

/* Carries out one instruction that needs no other code, and returns where the next begins. */
static const uint8_t *step(uint8_t code, const uint8_t *operands) {
    if (code >= DRAW_QUAD) {
        for (int shift = 6; shift >= 0; shift -= 2)
            put(inks[code >> shift & 3], 1);
    } else if (code >= DRAW_TOP) {
        set_range(LCD_ROWS, (code & 1) << 8 | *operands++, last_row);
        lcd_command(LCD_PIXELS);
    } else if (code >= DRAW_COLUMNS) {
        set_range(LCD_COLUMNS, (code & 2) << 7 | operands[0], (code & 1) << 8 | operands[1]);
        operands += 2;
    } else if (code >= DRAW_INK) {
        memcpy(inks[code - DRAW_INK], operands, 2);
        operands += 2;
    } else if (code >= DRAW_PAIR + QUAD_INKS) {
        put(inks[code - DRAW_PAIR], 2);
    } else if (code == DRAW_RAW) {
        for (int pixel = 0; pixel < RAW_PIXELS; pixel++, operands += 2)
            put(operands, 1);
    } else if (code == DRAW_RUN) {
        put(inks[operands[0] % INKS], operands[1]);
        operands += 2;
    } else if (code == DRAW_LONG_GAP) {
        put(inks[0], MAX_GAP * (*operands++ + 1));
    } else if (code > DRAW_DOT) {
        put(inks[code - DRAW_DOT], 1);
    } else {
        put(inks[0], code);
    }
    return operands;
}

static bool ends_painting(uint8_t code) {
    return code == DRAW_END || code == DRAW_STORE || code == DRAW_ORIENT;
}

static void paint_shape(const uint8_t *shape) {
    while (!ends_painting(*shape) && *shape != DRAW_SHAPE)
        shape = step(*shape, shape + 1);
}

const uint8_t *paint(const uint8_t *code) {
    while (!ends_painting(*code)) {
        if (*code == DRAW_SHAPE) {
            unsigned address = (unsigned)code[2] << 8 | code[1];
            if (address < CACHE_BYTES)
                paint_shape(shape_cache + address);
            code += 3;
        } else {
            code = step(*code, code + 1);
        }
    }
    return code;
}
