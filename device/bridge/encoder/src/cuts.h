/* Finding straight lines along which to cut an area of a picture. */
#ifndef CUTS_H
#define CUTS_H

#include <stdbool.h>

#include "encoder.h"

/* Larger areas are cut at every edge, even at a small loss, because their parts often repeat. */
enum { SMALL_AREA = 1024 };

struct pictures {
    const uint16_t *before, *after; /* `before` is NULL if every pixel must be drawn */
    int width;
};

/* Part i reaches from at[i] to at[i + 1], counted from the area's corner. */
struct cuts {
    bool vertical;
    bool speculative; /* the parts may well cost more than the whole */
    int parts;
    uint16_t at[MAX_SIDE + 1];
};

/* Shrinks the area to the pixels that changed, and returns whether there are any. */
bool trim_to_changes(const struct pictures *pictures, struct area *area);

/* Looks for cuts of each kind in turn, and returns whether it found any. */
bool find_cuts(const struct pictures *pictures, struct area area, struct cuts *cuts);

#endif
