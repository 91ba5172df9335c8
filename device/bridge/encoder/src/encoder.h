/* Cutting a picture into tiles and encoding them, as in docs/drawing.md.
 *
 * Both the compiler and cffi read this file. There are no globals and there is no heap.
 */
#ifndef ENCODER_H
#define ENCODER_H

#include <stdint.h>

enum { MAX_PIXELS = 240 * 320, MAX_SIDE = 320, MAX_TILES = 4096, MAX_BYTES_PER_PIXEL = 4 };

struct area {
    uint16_t x, y, width, height;
};

/* Python unpacks this with `struct`, so it has no padding. */
struct tile {
    struct area area;
    uint32_t code_start, code_size;
    uint16_t inks[8];  /* the colours that the code expects */
    uint8_t inks_used; /* how many of them, from ink 0 */
    uint8_t sets_inks; /* whether the code itself changes any ink that quads cannot name */
    uint16_t contrast; /* the largest change of any pixel, from 0 to 255 */
};

struct encoding {
    int tile_count;
    struct tile tiles[MAX_TILES];
    uint8_t code[2 * MAX_BYTES_PER_PIXEL * MAX_PIXELS]; /* an area is tried both cut and whole */
    uint16_t scratch[MAX_PIXELS];
};

/* Finds tiles that cover every pixel in which `after` differs from `before`, or the whole picture
 * if `before` is NULL, and encodes each. The tiles do not overlap. */
void encode_changes(const uint16_t *before, const uint16_t *after, int width, int height,
                    struct encoding *result);

#endif
