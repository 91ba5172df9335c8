/* What one lane does when deduction runs out. */
#ifndef GUESS_H
#define GUESS_H

#include "lanes.h"

/* By a cell's bit: its column, and its row and box together. Guard bits have unused entries. */
#define COLUMN(bit) EACH_ROW(1u << (bit) % ROW_BITS)
#define ROW_AND_BOX(bit)                                                                           \
    (ONE_ROW << (bit) / ROW_BITS * ROW_BITS | EACH_ROW(7u << (bit) % ROW_BITS / 3 * 3))
#define FOR_ROW(f, at)                                                                             \
    f(at), f(at + 1), f(at + 2), f(at + 3), f(at + 4), f(at + 5), f(at + 6), f(at + 7), f(at + 8), 0
#define FOR_BAND(f) {FOR_ROW(f, 0), FOR_ROW(f, 10), FOR_ROW(f, 20)}

static const uint32_t column_of[] = FOR_BAND(COLUMN), row_and_box_of[] = FOR_BAND(ROW_AND_BOX);

typedef struct {
    int band;
    uint32_t bit;
} Cell;

/* A cell with two digits left if there is one, and of those the one with the most open peers:
 * either digit there is likely to settle many others. */
INLINE Cell choose_cell(const Boards *boards, int lane) {
    uint32_t open[BANDS], pairs[BANDS];
    UNROLL for (int band = 0; band < BANDS; band++) {
        open[band] = ALL_CELLS & ~LANE(boards->settled[band], lane);
        pairs[band] = open[band] & ~LANE(boards->three_or_more[band], lane);
    }
    const uint32_t *choices = pairs[0] | pairs[1] | pairs[2] ? pairs : open;

    int best = 0; /* the peer count, then two bits of band, then five of bit */
    UNROLL for (int band = 0; band < BANDS; band++) {
        uint32_t below = open[(band + 1) % BANDS], above = open[(band + 2) % BANDS];
        for (uint32_t cells = choices[band]; cells; cells &= cells - 1) {
            int bit = first_bit(cells);
            /* The shift keeps the other two bands apart, so one count does for both. */
            int peers = count_bits(open[band] & row_and_box_of[bit]) +
                        count_bits((below & column_of[bit]) | (above & column_of[bit]) << 1);
            int rank = peers << 7 | band << 5 | bit;
            best = rank > best ? rank : best;
        }
    }
    return (Cell){.band = best >> 5 & 3, .bit = 1u << (best & 31)};
}

/* Settles a cell on its lowest digit, and writes to `otherwise` the board without that digit. */
INLINE void guess(Boards *boards, int lane, Board *otherwise) {
    Cell cell = choose_cell(boards, lane);
    get_board(boards, lane, otherwise);

    uint32_t digits = 0;
    UNROLL for (int digit = 0; digit < DIGITS; digit++) digits |=
        (uint32_t)((otherwise->places.cells[digit][cell.band] & cell.bit) != 0) << digit;

    otherwise->places.cells[first_bit(digits)][cell.band] ^= cell.bit;
    otherwise->settled[cell.band] |= cell.bit & ~LANE(boards->three_or_more[cell.band], lane);
    for (digits &= digits - 1; digits; digits &= digits - 1)
        LANE(boards->places[first_bit(digits)][cell.band], lane) ^= cell.bit;
    LANE(boards->settled[cell.band], lane) |= cell.bit;
}

#endif
