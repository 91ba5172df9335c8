/* Encoding one tile's pixels as drawing instructions. */
#ifndef PIXELS_H
#define PIXELS_H

#include <stdlib.h>

#include "encoder.h"

/* Writes the instructions to `code`, and fills in the tile's inks and code size. */
void encode_pixels(const uint16_t *pixels, int count, struct tile *tile, uint8_t *code);

/* How different two RGB565 colours look, from 0 to 255. Green counts twice. */
static inline int colour_distance(uint16_t a, uint16_t b) {
    int red = abs((a >> 11) - (b >> 11)), green = abs((a >> 5 & 63) - (b >> 5 & 63));
    return 2 * (red + green + abs((a & 31) - (b & 31)));
}

#endif
