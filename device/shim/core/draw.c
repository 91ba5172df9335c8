#include "draw.h"

#include <stdbool.h>
#include <string.h>

#include "bus.h"

enum { LCD_COLUMNS = 0x2A, LCD_ROWS = 0x2B, LCD_PIXELS = 0x2C, LCD_MADCTL = 0x36 };
enum { MADCTL_SWAPS_AXES = 0x20, LONGEST_SHAPE = 59 };

/* A pixel takes the bus six cycles, so even a call or a turn of a loop for each would show. */
#define INLINE static inline __attribute__((always_inline))

struct colour {
    uint8_t low, high;
};

static struct {
    struct colour inks[4];
    uint16_t width, height; /* 0 until the orientation is set */
    bool has_columns;
    bool open; /* the display is taking pixels */
    uint8_t shape_strokes, shape[2 * LONGEST_SHAPE];
} stream;

void draw_reset(void) { memset(&stream, 0, sizeof stream); }

INLINE struct colour colour_at(const uint8_t *bytes) { return (struct colour){bytes[0], bytes[1]}; }

INLINE void put1(struct colour colour) {
    lcd_data(colour.high);
    lcd_data(colour.low);
}

INLINE void put2(struct colour colour) {
    put1(colour);
    put1(colour);
}

INLINE void put4(struct colour colour) {
    put2(colour);
    put2(colour);
}

INLINE void put8(struct colour colour) {
    put4(colour);
    put4(colour);
}

INLINE void put_run(struct colour colour, uint8_t count) {
    if (count & 1)
        put1(colour);
    if (count & 2)
        put2(colour);
    if (count & 4)
        put4(colour);
    if (count < 8)
        return;
    if (count & 8)
        put8(colour);
    for (; count >= 16; count -= 16) {
        put8(colour);
        put8(colour);
    }
}

/* Branches, not an index, so that the inks stay in registers. */
#define PUT_INK(quad, shift)                                                                       \
    do {                                                                                           \
        if ((quad) & 2 << (shift)) {                                                               \
            if ((quad) & 1 << (shift))                                                             \
                put1(ink3);                                                                        \
            else                                                                                   \
                put1(ink2);                                                                        \
        } else if ((quad) & 1 << (shift))                                                          \
            put1(ink1);                                                                            \
        else                                                                                       \
            put1(paper);                                                                           \
    } while (0)

/* Draws up to `most` strokes in a row, and returns where they end. */
static __attribute__((noinline)) const uint8_t *strokes(const uint8_t *at, uint8_t most) {
    const struct colour paper = stream.inks[0], ink1 = stream.inks[1], ink2 = stream.inks[2],
                        ink3 = stream.inks[3];
    do {
        uint8_t gap = at[0];
        if (gap >= FILL)
            break;
        uint8_t quad = at[1];
        at += 2;
        put_run(paper, gap);
        PUT_INK(quad, 6);
        PUT_INK(quad, 4);
        PUT_INK(quad, 2);
        PUT_INK(quad, 0);
    } while (--most);
    return at;
}

static void fill(struct colour colour, uint16_t count) {
    while (count) {
        uint8_t part = count < 240 ? (uint8_t)count : 240;
        put_run(colour, part);
        count -= part;
    }
}

INLINE void set_range(uint8_t command, uint16_t first, uint16_t last) {
    lcd_command(command);
    lcd_data((uint8_t)(first >> 8));
    lcd_data((uint8_t)first);
    lcd_data((uint8_t)(last >> 8));
    lcd_data((uint8_t)last);
}

static bool set_columns(uint16_t first, uint16_t last) {
    stream.open = false;
    stream.has_columns = first <= last && last < stream.width;
    if (stream.has_columns)
        set_range(LCD_COLUMNS, first, last);
    return stream.has_columns;
}

static bool open_window(uint16_t top) {
    stream.open = stream.has_columns && top < stream.height;
    if (stream.open) {
        set_range(LCD_ROWS, top, stream.height - 1);
        lcd_command(LCD_PIXELS);
    }
    return stream.open;
}

static bool orient(uint8_t madctl) {
    if (madctl != 0xE8 && madctl != 0x48 && madctl != 0x28 && madctl != 0x88)
        return false;
    lcd_command(LCD_MADCTL);
    lcd_data(madctl);
    stream.width = madctl & MADCTL_SWAPS_AXES ? 320 : 240;
    stream.height = madctl & MADCTL_SWAPS_AXES ? 240 : 320;
    stream.open = stream.has_columns = false;
    return true;
}

/* Carries out what begins at `at`, and returns how many bytes that took, or 0 if it is bad. */
static uint8_t step(const uint8_t *at, uint8_t left) {
    uint8_t code = at[0];
    if (code == STAMP && stream.open && stream.shape_strokes) {
        strokes(stream.shape, stream.shape_strokes);
        return 1;
    }
    if (left < 2 || (code < INK && !stream.open))
        return 0;
    if (code < FILL)
        return (uint8_t)(strokes(at, left >> 1) - at);
    if (code < RAW) {
        if (left < 4)
            return 0;
        fill(colour_at(at + 2), ((uint16_t)(code - FILL) << 8 | at[1]) + 1);
        return 4;
    }
    if (code < INK) {
        uint8_t count = code - RAW + 1, size = 1 + 2 * count;
        if (left < size)
            return 0;
        for (at++; count; count--, at += 2)
            put1(colour_at(at));
        return size;
    }
    if (code < COLUMNS) {
        if (left < 3)
            return 0;
        stream.inks[code & 3] = colour_at(at + 1);
        return 3;
    }
    if (code < TOP)
        return left >= 3 && set_columns((code & 2) << 7 | at[1], (code & 1) << 8 | at[2]) ? 3 : 0;
    if (code < ORIENT)
        return open_window((code & 1) << 8 | at[1]) ? 2 : 0;
    if (code == SHAPE) {
        uint8_t count = at[1];
        if (count > LONGEST_SHAPE || count >= left >> 1)
            return 0;
        stream.shape_strokes = count;
        memcpy(stream.shape, at + 2, 2 * count);
        return 2 + 2 * count;
    }
    return code == ORIENT && orient(at[1]) ? 2 : 0;
}

void draw(const uint8_t *payload, uint8_t length) {
    while (length) {
        uint8_t size = step(payload, length);
        if (!size) {
            stream.open = false;
            return;
        }
        payload += size;
        length -= size;
    }
}
