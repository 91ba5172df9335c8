#ifndef UNITS_H
#define UNITS_H

enum { SIDE = 9, UNITS = 27, FIRST_BOX = 18 };

/* Units are the rows, then the columns, then the boxes. */
static inline int cell_of(int unit, int place) {
    if (unit < SIDE)
        return unit * SIDE + place;
    if (unit < FIRST_BOX)
        return place * SIDE + unit - SIDE;
    int box = unit - FIRST_BOX;
    return (box / 3 * 3 + place / 3) * SIDE + box % 3 * 3 + place % 3;
}

#endif
