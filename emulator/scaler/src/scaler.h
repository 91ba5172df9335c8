/* Enlarging a frame into a window, one changed run of pixels at a time.
 *
 * Both the compiler and cffi read this file. There are no globals and there is no heap.
 */
#ifndef SCALER_H
#define SCALER_H

#include <stdint.h>

enum { COLOURS = 65536 };

struct area {
    int x, y, width, height;
};

/* Where a frame is drawn. Each of its pixels becomes a square of `scale` by `scale`. */
struct target {
    uint8_t *corner; /* the top left pixel; pixels have 32 bits */
    int pitch;       /* bytes from one row to the next */
    int scale;
    const uint32_t *palette; /* the target's pixel for each of the COLOURS */
};

/* Draws the pixels in which `after` differs from `before`, or all of them if `before` is NULL.
 * A pixel is two bytes, the low one first. Returns an area of the target that holds all that was
 * drawn. */
struct area draw_changes(const uint8_t *before, const uint8_t *after, int width, int height,
                         const struct target *target);

#endif
