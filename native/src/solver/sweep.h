/* One round of deduction on every lane at once. Nothing here branches on a board's contents. */
#ifndef SWEEP_H
#define SWEEP_H

#include "lanes.h"

/* What a sweep did to each lane. A lane in none of the sets made progress and needs another. */
typedef struct {
    LaneSet failed, solved, stuck;
} Outcome;

/* Every cell of each row that holds one of `cells`. */
INLINE Lanes whole_rows(Lanes cells) {
    Lanes carries = (cells + ALL_CELLS) & GUARDS;
    return carries - (carries >> 9);
}

/* Each row takes the bits of the next, and the last those of the first. Bits 30 and 31 are junk. */
INLINE Lanes next_row(Lanes bits) { return bits >> ROW_BITS | bits << 2 * ROW_BITS; }

/* Keeps the entries of a 3x3 matrix that lie on a permutation: three entries, no two in a row or
 * a column. `left1` and `left2` are the matrix with its columns rotated by one and by two.
 * A word holds three such matrices, interleaved, which share its rows. */
INLINE Lanes on_permutation(Lanes matrix, Lanes left1, Lanes left2) {
    return matrix & next_row((left1 & next_row(left2)) | (left2 & next_row(left1)));
}

/* In a band, a digit pairs the three rows with the three boxes. Drops the places in a row and box
 * that no such pairing uses: these are the locked candidates along rows. */
INLINE void match_rows_to_boxes(Lanes places[BANDS]) {
    const uint32_t box_starts = EACH_ROW(0111u);
    Lanes meets = {0}; /* three bits for each row and box: one for each band */
    UNROLL for (int band = 0; band < BANDS; band++) {
        Lanes cells = places[band];
        meets |= ((cells | cells >> 1 | cells >> 2) & box_starts) << band;
    }
    Lanes left1 = (meets >> 3 & EACH_ROW(0077u)) | (meets << 6 & EACH_ROW(0700u));
    Lanes left2 = (meets >> 6 & EACH_ROW(0007u)) | (meets << 3 & EACH_ROW(0770u));
    meets = on_permutation(meets, left1, left2);
    UNROLL for (int band = 0; band < BANDS; band++) {
        Lanes kept = meets >> band & box_starts;
        places[band] &= (kept << 3) - kept;
    }
}

/* The same downwards: in a stack of three boxes, a digit pairs the bands with the columns.
 * Returns the columns kept, a row of the word for each band. */
INLINE Lanes match_bands_to_columns(Lanes places[BANDS]) {
    Lanes meets = {0};
    UNROLL for (int band = 0; band < BANDS; band++) {
        Lanes cells = places[band];
        meets |= ((cells | cells >> ROW_BITS | cells >> 2 * ROW_BITS) & ONE_ROW) << band * ROW_BITS;
    }
    Lanes left1 = (meets >> 1 & EACH_ROW(0333u)) | (meets << 2 & EACH_ROW(0444u));
    Lanes left2 = (meets >> 2 & EACH_ROW(0111u)) | (meets << 1 & EACH_ROW(0666u));
    meets = on_permutation(meets, left1, left2);
    UNROLL for (int band = 0; band < BANDS; band++) {
        Lanes kept = meets >> band * ROW_BITS & ONE_ROW;
        places[band] &= EACH_ROW(kept);
    }
    return meets;
}

INLINE Outcome sweep(Boards *boards) {
    Lanes singles[DIGITS][BANDS]; /* a digit's only place in a row */
    Lanes taken[BANDS] = {0};     /* all the digits' singles so far */
    Lanes rows_alive = ~(Lanes){0}, stacks_alive = ~(Lanes){0};

    for (int digit = 0; digit < DIGITS; digit++) {
        Lanes places[BANDS];
        UNROLL for (int band = 0; band < BANDS; band++) {
            /* A cell settled on this digit bars it from the rest of the row. */
            Lanes cells = boards->places[digit][band] & ~taken[band];
            Lanes own = cells & boards->settled[band];
            places[band] = (cells & ~whole_rows(own)) | own;
        }
        match_rows_to_boxes(places);
        Lanes columns = match_bands_to_columns(places);
        stacks_alive &= columns | columns >> 1 | columns >> 2;
        UNROLL for (int band = 0; band < BANDS; band++) {
            /* Takes one from each row, and sets the guards of the rows that were not empty. */
            Lanes less_one = places[band] + ALL_CELLS;
            rows_alive &= less_one;
            singles[digit][band] = places[band] & ~whole_rows(places[band] & less_one);
            taken[band] |= singles[digit][band];
            boards->places[digit][band] = places[band];
        }
    }

    Lanes faults = (~rows_alive & GUARDS) | (~stacks_alive & 0111u);
    Lanes untaken = {0}, progress = {0};
    UNROLL for (int band = 0; band < BANDS; band++) {
        Lanes one = {0}, two = {0}, three = {0}; /* the cells with at least so many digits */
        UNROLL for (int digit = 0; digit < DIGITS; digit++) {
            Lanes cells = (boards->places[digit][band] & ~taken[band]) | singles[digit][band];
            boards->places[digit][band] = cells;
            three |= two & cells;
            two |= one & cells;
            one |= cells;
        }
        /* A settled cell that is not a single shares its row with another of the same digit. */
        faults |= (one ^ ALL_CELLS) | (boards->settled[band] & ~taken[band]);
        untaken |= taken[band] ^ ALL_CELLS;
        progress |= boards->settled[band] ^ (one & ~two);
        boards->settled[band] = one & ~two;
        boards->three_or_more[band] = three;
    }

    LaneSet sound = zero_lanes(faults), full = zero_lanes(untaken);
    return (Outcome){
        .failed = ~sound,
        .solved = sound & full,
        .stuck = sound & ~full & zero_lanes(progress),
    };
}

#endif
