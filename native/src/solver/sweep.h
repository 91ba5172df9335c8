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

/* The row rule. In a band, a digit pairs the three rows with the three boxes. Places in a row and
 * box that no such pairing uses are dropped: these are the locked candidates along rows.
 * Its matrix has three bits for each row and box, one for each band. */
#define BOX_STARTS EACH_ROW(0111u)

INLINE Lanes row_matrix(const Lanes places[BANDS]) {
    Lanes matrix = {0};
    UNROLL for (int band = 0; band < BANDS; band++) {
        Lanes cells = places[band];
        matrix |= ((cells | cells >> 1 | cells >> 2) & BOX_STARTS) << band;
    }
    return matrix;
}

INLINE Lanes match_rows(Lanes matrix) {
    Lanes left1 = (matrix >> 3 & EACH_ROW(0077u)) | (matrix << 6 & EACH_ROW(0700u));
    Lanes left2 = (matrix >> 6 & EACH_ROW(0007u)) | (matrix << 3 & EACH_ROW(0770u));
    return on_permutation(matrix, left1, left2);
}

INLINE void keep_rows(Lanes places[BANDS], Lanes matrix) {
    UNROLL for (int band = 0; band < BANDS; band++) {
        Lanes kept = matrix >> band & BOX_STARTS;
        places[band] &= (kept << 3) - kept;
    }
}

/* The column rule is the same downwards: in a stack of three boxes, a digit pairs the bands with
 * the columns. Its matrix has a row of the word for each band. */
INLINE Lanes column_matrix(const Lanes places[BANDS]) {
    Lanes matrix = {0};
    UNROLL for (int band = 0; band < BANDS; band++) {
        Lanes cells = places[band];
        Lanes columns = (cells | cells >> ROW_BITS | cells >> 2 * ROW_BITS) & ONE_ROW;
        matrix |= columns << band * ROW_BITS;
    }
    return matrix;
}

INLINE Lanes match_columns(Lanes matrix) {
    Lanes left1 = (matrix >> 1 & EACH_ROW(0333u)) | (matrix << 2 & EACH_ROW(0444u));
    Lanes left2 = (matrix >> 2 & EACH_ROW(0111u)) | (matrix << 1 & EACH_ROW(0666u));
    return on_permutation(matrix, left1, left2);
}

INLINE void keep_columns(Lanes places[BANDS], Lanes matrix) {
    UNROLL for (int band = 0; band < BANDS; band++) {
        Lanes kept = matrix >> band * ROW_BITS & ONE_ROW;
        places[band] &= EACH_ROW(kept);
    }
}

/* A cell that is settled on a digit bars the digit from the rest of its row. */
INLINE Lanes clear_settled_rows(Lanes cells, Lanes settled) {
    Lanes own = cells & settled;
    return (cells & ~whole_rows(own)) | own;
}

/* What a sweep has learnt from the digits so far. */
typedef struct {
    Lanes taken[BANDS]; /* the cells that are some digit's only place in a row */
    Lanes rows_alive;   /* a guard bit goes when a digit has no place in that row */
    Lanes stacks_alive; /* the first bit of a stack goes when a digit does not fit in it */
} Findings;

INLINE void load_digit(const Boards *boards, int digit, const Findings *found,
                       Lanes places[BANDS]) {
    UNROLL for (int band = 0; band < BANDS; band++) places[band] =
        clear_settled_rows(boards->places[digit][band], boards->settled[band]) &
        ~found->taken[band];
}

/* Stores a digit's narrowed places, and finds its singles: its only places in their rows. */
INLINE void store_digit(Boards *boards, int digit, const Lanes places[BANDS], Lanes columns,
                        Findings *found, Lanes singles[BANDS]) {
    found->stacks_alive &= columns | columns >> 1 | columns >> 2;
    UNROLL for (int band = 0; band < BANDS; band++) {
        /* Takes one from each row, and sets the guards of the rows that were not empty. */
        Lanes less_one = places[band] + ALL_CELLS;
        found->rows_alive &= less_one;
        singles[band] = places[band] & ~whole_rows(places[band] & less_one);
        found->taken[band] |= singles[band];
        boards->places[digit][band] = places[band];
    }
}

/* Applies the row rule and then the column rule to each digit in turn.
 *
 * Each step of a rule waits for the one before, which leaves much of the processor idle. So the
 * loop is software-pipelined: one digit's column rule alternates with the next digit's row rule. */
INLINE Findings narrow_each_digit(Boards *boards, Lanes singles[DIGITS][BANDS]) {
    Findings found = {.rows_alive = ~(Lanes){0}, .stacks_alive = ~(Lanes){0}};
    Lanes places[BANDS], next[BANDS];
    load_digit(boards, 0, &found, places);
    keep_rows(places, match_rows(row_matrix(places)));

    for (int digit = 0; digit < DIGITS - 1; digit++) {
        Lanes columns = column_matrix(places);
        load_digit(boards, digit + 1, &found, next);
        columns = match_columns(columns);
        Lanes rows = row_matrix(next);
        keep_columns(places, columns);
        rows = match_rows(rows);
        store_digit(boards, digit, places, columns, &found, singles[digit]);
        keep_rows(next, rows);
        UNROLL for (int band = 0; band < BANDS; band++) places[band] =
            next[band] & ~found.taken[band];
    }

    Lanes columns = match_columns(column_matrix(places));
    keep_columns(places, columns);
    store_digit(boards, DIGITS - 1, places, columns, &found, singles[DIGITS - 1]);
    return found;
}

INLINE Outcome sweep(Boards *boards) {
    Lanes singles[DIGITS][BANDS];
    Findings found = narrow_each_digit(boards, singles);
    const Lanes *taken = found.taken;

    Lanes faults = (~found.rows_alive & GUARDS) | (~found.stacks_alive & 0111u);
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
