/* Deduction on one board, spread across the lanes: a digit in each.
 *
 * The rules are those of sweep.h, but a round takes a fraction of the time, since it does for all
 * digits at once what a sweep does for each in turn. It only narrows a board. Whether that is then
 * solved or has failed is left for a sweep to say.
 */
#ifndef DIGIT_LANES_H
#define DIGIT_LANES_H

#include <string.h>

#include "sweep.h"

/* The vectors that nine digits need. Spare lanes hold a digit with no places. */
enum { DIGIT_VECTORS = (DIGITS + LANES - 1) / LANES };

typedef struct {
    Lanes places[DIGIT_VECTORS][BANDS];
    Lanes settled[BANDS]; /* the same in every lane */
} DigitLanes;

/* Swaps neighbouring runs of `width` lanes. Doubling the width each time lets all lanes meet. */
INLINE Lanes swap_lanes(Lanes lanes, int width) {
#if defined(PLAIN_C)
    (void)width;
    return lanes;
#elif defined(__clang__)
    Lanes swapped = {0};
    UNROLL for (int lane = 0; lane < LANES; lane++) swapped[lane] = lanes[lane ^ width];
    return swapped;
#else
    /* From a table, or gcc would build the vector of lane numbers afresh in every round. */
    static const uint32_t table[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    Lanes numbers;
    memcpy(&numbers, table, sizeof numbers);
    return __builtin_shuffle(lanes, numbers ^ (uint32_t)width);
#endif
}

/* Applies the rules that concern each digit by itself. */
INLINE void narrow_digits(Lanes places[BANDS], const Lanes settled[BANDS]) {
    UNROLL for (int band = 0; band < BANDS; band++) places[band] =
        clear_settled_rows(places[band], settled[band]);
    keep_rows(places, match_rows(row_matrix(places)));
    keep_columns(places, match_columns(column_matrix(places)));
}

/* Gives each digit the cells that are its only place in a row. Returns all the settled cells. */
INLINE Lanes settle_band(DigitLanes *digits, int band) {
    Lanes singles[DIGIT_VECTORS], taken = {0};
    Lanes one = {0}, two = {0}; /* the cells with at least so many digits */
    UNROLL for (int vector = 0; vector < DIGIT_VECTORS; vector++) {
        Lanes cells = digits->places[vector][band];
        singles[vector] = cells & ~whole_rows(cells & (cells + ALL_CELLS));
        taken |= singles[vector];
        two |= one & cells;
        one |= cells;
    }
    UNROLL for (int step = 0; 1 << step < LANES; step++) {
        Lanes other_one = swap_lanes(one, 1 << step);
        taken |= swap_lanes(taken, 1 << step);
        two |= swap_lanes(two, 1 << step) | (one & other_one);
        one |= other_one;
    }
    UNROLL for (int vector = 0; vector < DIGIT_VECTORS; vector++) digits->places[vector][band] =
        (digits->places[vector][band] & ~taken) | singles[vector];
    return taken | (ALL_CELLS & ~two);
}

/* Narrows the board until a round settles no new cell. It keeps all its solutions. */
INLINE void propagate_digits(Board *board) {
    DigitLanes digits = {0};
    UNROLL for (int band = 0; band < BANDS; band++) {
        UNROLL for (int digit = 0; digit < DIGITS; digit++)
            LANE(digits.places[digit / LANES][band], digit % LANES) =
                board->places.cells[digit][band];
        digits.settled[band] |= board->settled[band];
    }

    Lanes progress;
    do {
        UNROLL for (int vector = 0; vector < DIGIT_VECTORS; vector++)
            narrow_digits(digits.places[vector], digits.settled);
        progress = (Lanes){0};
        UNROLL for (int band = 0; band < BANDS; band++) {
            Lanes settled = settle_band(&digits, band);
            progress |= settled & ~digits.settled[band];
            digits.settled[band] |= settled;
        }
    } while (!zero_lanes(progress));

    UNROLL for (int band = 0; band < BANDS; band++) {
        UNROLL for (int digit = 0; digit < DIGITS; digit++) board->places.cells[digit][band] =
            LANE(digits.places[digit / LANES][band], digit % LANES);
        board->settled[band] = LANE(digits.settled[band], 0);
    }
}

#endif
