#include "pixels.h"

#include <stdbool.h>
#include <string.h>

#include "instructions.h"

enum { NO_INK = INKS, MAX_COLOURS_COUNTED = 24 };
/* A run of fewer pixels is quicker as quads, or as pairs for an ink that quads cannot name. */
enum { MIN_RUN_FOR_QUADS = 20, MIN_RUN_FOR_PAIRS = 7, MAX_RUN = 255, MAX_LONG_GAP = 256 };

struct colour {
    uint16_t value;
    int pixels;
    int score; /* how much it gains from being in quads */
};

struct writer {
    struct tile *tile;
    uint8_t *code;
    uint16_t inks[INKS];
    int last_use[INKS]; /* as a pixel's index */
};

static int run_length(const uint16_t *pixels, int count) {
    int length = 1;
    /* Most pixels are in long runs of paper, so those are compared four at a time. */
    const uint16_t four[] = {pixels[0], pixels[0], pixels[0], pixels[0]};
    while (length + 4 <= count && !memcmp(pixels + length, four, sizeof four))
        length += 4;
    while (length < count && pixels[length] == pixels[0])
        length++;
    return length;
}

static struct colour *find_colour(struct colour *colours, int count, uint16_t value) {
    for (int index = 0; index < count; index++)
        if (colours[index].value == value)
            return colours + index;
    return NULL;
}

/* Lists the first colours met, with the commonest one first. That one will be the paper. */
static int list_colours(const uint16_t *pixels, int count, struct colour *colours) {
    int found = 0;
    for (int at = 0, length; at < count; at += length) {
        length = run_length(pixels + at, count - at);
        struct colour *colour = find_colour(colours, found, pixels[at]);
        if (!colour && found < MAX_COLOURS_COUNTED)
            *(colour = colours + found++) = (struct colour){pixels[at], 0, 0};
        if (colour)
            colour->pixels += length;
    }
    for (int index = 1; index < found; index++)
        if (colours[index].pixels > colours[0].pixels) {
            struct colour commoner = colours[index];
            colours[index] = colours[0];
            colours[0] = commoner;
        }
    return found;
}

/* A colour that touches other ink, as the shades of a smoothed edge do, gains most from quads. */
static void score_by_neighbours(const uint16_t *pixels, int count, struct colour *colours,
                                int found) {
    uint16_t paper = colours[0].value;
    for (int at = 0, length; at < count; at += length) {
        length = run_length(pixels + at, count - at);
        struct colour *colour = find_colour(colours, found, pixels[at]);
        if (colour)
            colour->score += length + 3 * (at && pixels[at - 1] != paper) +
                             3 * (at + length < count && pixels[at + length] != paper);
    }
}

static int by_falling_score(const void *one, const void *other) {
    const struct colour *a = one, *b = other;
    return a->score != b->score ? b->score - a->score : b->value - a->value;
}

static void sort_by_score(struct colour *colours, int first, int end) {
    if (end - first > 1)
        qsort(colours + first, (size_t)(end - first), sizeof *colours, by_falling_score);
}

static void choose_inks(const uint16_t *pixels, int count, struct tile *tile) {
    struct colour colours[MAX_COLOURS_COUNTED];
    int found = list_colours(pixels, count, colours);
    if (found > QUAD_INKS) {
        score_by_neighbours(pixels, count, colours, found);
        sort_by_score(colours, 1, found);
    }
    /* Numbering the inks by their distance from the paper gives a glyph the same code in any
     * colour, and gives different glyphs of one colour the same inks. */
    int used = found < INKS ? found : INKS;
    for (int ink = 0; ink < used; ink++)
        colours[ink].score = colour_distance(colours[ink].value, colours[0].value);
    sort_by_score(colours, 1, used < QUAD_INKS ? used : QUAD_INKS);
    sort_by_score(colours, QUAD_INKS, used);
    for (int ink = 0; ink < INKS; ink++)
        tile->inks[ink] = ink < used ? colours[ink].value : 0;
    tile->inks_used = (uint8_t)used;
}

static int ink_of(const struct writer *writer, uint16_t colour) {
    for (int ink = 0; ink < writer->tile->inks_used; ink++)
        if (writer->inks[ink] == colour)
            return ink;
    return NO_INK;
}

static void put(struct writer *writer, int byte) { *writer->code++ = (uint8_t)byte; }

static void put_colours(struct writer *writer, const uint16_t *colours, int count) {
    memcpy(writer->code, colours, 2 * (size_t)count);
    writer->code += 2 * count;
}

/* Each of the next functions writes one instruction, and returns how many pixels it covers. */

static int put_gap(struct writer *writer, int length) {
    int units = length / MAX_GAP < MAX_LONG_GAP ? length / MAX_GAP : MAX_LONG_GAP;
    if (units > 2) {
        put(writer, DRAW_LONG_GAP);
        put(writer, units - 1);
        return units * MAX_GAP;
    }
    put(writer, units ? MAX_GAP : length);
    return units ? MAX_GAP : length;
}

/* Writes nothing unless a quad can name all four pixels. */
static int put_quad(struct writer *writer, const uint16_t *pixels, int left) {
    int quad = 0;
    for (int at = 0; at < 4; at++) {
        int ink = at < left ? ink_of(writer, pixels[at]) : NO_INK;
        if (ink >= QUAD_INKS)
            return 0;
        quad = quad << 2 | ink;
    }
    put(writer, quad);
    return 4;
}

/* Writes nothing unless most of the pixels are new colours, as in noise or a photograph. */
static int put_raw(struct writer *writer, const uint16_t *pixels, int left) {
    int new_colours = 1;
    for (int at = 1; at < RAW_PIXELS && at < left; at++)
        new_colours += pixels[at] != pixels[at - 1] && ink_of(writer, pixels[at]) == NO_INK;
    if (left < RAW_PIXELS || new_colours < 3)
        return 0;
    put(writer, DRAW_RAW);
    put_colours(writer, pixels, RAW_PIXELS);
    return RAW_PIXELS;
}

static int put_ink_pixels(struct writer *writer, int ink, const uint16_t *pixels, int left) {
    int length = run_length(pixels, left < MAX_RUN ? left : MAX_RUN);
    if (length >= (ink < QUAD_INKS ? MIN_RUN_FOR_QUADS : MIN_RUN_FOR_PAIRS)) {
        put(writer, DRAW_RUN);
        put(writer, ink);
        put(writer, length);
        return length;
    }
    if (put_quad(writer, pixels, left))
        return 4;
    bool pair = ink >= QUAD_INKS && length >= 2;
    put(writer, (pair ? DRAW_PAIR : DRAW_DOT) + ink);
    return pair ? 2 : 1;
}

/* Puts a colour in place of the least recently used ink that quads cannot name. */
static int load_ink(struct writer *writer, uint16_t colour) {
    int oldest = QUAD_INKS;
    for (int ink = QUAD_INKS; ink < INKS; ink++)
        if (writer->last_use[ink] < writer->last_use[oldest])
            oldest = ink;
    writer->inks[oldest] = colour;
    writer->tile->sets_inks = true;
    put(writer, DRAW_INK + oldest);
    put_colours(writer, &colour, 1);
    return oldest;
}

void encode_pixels(const uint16_t *pixels, int count, struct tile *tile, uint8_t *code) {
    choose_inks(pixels, count, tile);
    tile->sets_inks = false;
    struct writer writer = {.tile = tile, .code = code};
    memcpy(writer.inks, tile->inks, sizeof writer.inks);
    for (int at = 0; at < count;) {
        const uint16_t *next = pixels + at;
        int ink = ink_of(&writer, *next), left = count - at;
        if (ink == 0) {
            for (int end = at + run_length(next, left); at < end;)
                at += put_gap(&writer, end - at);
        } else if (ink == NO_INK && put_raw(&writer, next, left)) {
            at += RAW_PIXELS;
        } else {
            ink = ink == NO_INK ? load_ink(&writer, *next) : ink;
            at += put_ink_pixels(&writer, ink, next, left);
            writer.last_use[ink] = at;
        }
    }
    tile->code_size = (uint32_t)(writer.code - code);
}
