#include "scaler.h"

#include <stddef.h>
#include <string.h>

enum { RUN = 16 }; /* pixels that are compared at once; it divides both sides of a frame */

static void draw_run(const uint8_t *pixels, int x, int y, const struct target *target) {
    int scale = target->scale;
    uint8_t *top = target->corner + ((ptrdiff_t)y * target->pitch + 4 * x) * scale;
    uint32_t *next = (uint32_t *)top;
    for (int index = 0; index < RUN; index++) {
        uint32_t colour = target->palette[pixels[2 * index] | pixels[2 * index + 1] << 8];
        for (int copy = 0; copy < scale; copy++)
            *next++ = colour;
    }
    for (int row = 1; row < scale; row++)
        memcpy(top + (ptrdiff_t)row * target->pitch, top, 4 * RUN * (size_t)scale);
}

struct area draw_changes(const uint8_t *before, const uint8_t *after, int width, int height,
                         const struct target *target) {
    int left = width, top = height, right = 0, bottom = 0, scale = target->scale;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x += RUN) {
            int at = 2 * (y * width + x);
            if (before && !memcmp(before + at, after + at, 2 * RUN))
                continue;
            draw_run(after + at, x, y, target);
            left = x < left ? x : left;
            top = y < top ? y : top;
            right = x + RUN > right ? x + RUN : right;
            bottom = y + 1;
        }
    if (!bottom)
        return (struct area){0, 0, 0, 0};
    return (struct area){left * scale, top * scale, (right - left) * scale, (bottom - top) * scale};
}
