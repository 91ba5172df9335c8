/* Applies the easy techniques until they are stuck, so that most puzzles can be graded cheaply.
 *
 * These techniques end in the same state whatever their order, so nothing here picks the easiest.
 * A cell with one candidate counts as filled.
 */
/* The sweep, on one lane. */
#define PLAIN_C
#define LANES 1
#define TARGET

#include <string.h>

#include "sudoku.h"
#include "solver/sweep.h"
#include "units.h"

enum { ALL = 0x1ff };

/* By nine-bit number, how many bits are set. */
#define TWO_BITS(n) n, n + 1, n + 1, n + 2
#define FOUR_BITS(n) TWO_BITS(n), TWO_BITS(n + 1), TWO_BITS(n + 1), TWO_BITS(n + 2)
#define SIX_BITS(n) FOUR_BITS(n), FOUR_BITS(n + 1), FOUR_BITS(n + 1), FOUR_BITS(n + 2)
#define EIGHT_BITS(n) SIX_BITS(n), SIX_BITS(n + 1), SIX_BITS(n + 1), SIX_BITS(n + 2)
static const uint8_t bit_count[] = {EIGHT_BITS(0), EIGHT_BITS(1)};

static bool is_single(unsigned mask) { return (mask & (mask - 1)) == 0; }

/* Like the techniques that use it, says whether anything changed. */
static bool rule_out(uint16_t *candidates, unsigned digits) {
    bool had = (*candidates & digits) != 0;
    *candidates &= (uint16_t)~digits;
    return had;
}

static bool singles(uint16_t *candidates) {
    bool changed = false;
    for (int unit = 0; unit < UNITS; unit++) {
        unsigned filled = 0, once = 0, twice = 0;
        for (int place = 0; place < SIDE; place++) {
            unsigned mask = candidates[cell_of(unit, place)];
            if (is_single(mask))
                filled |= mask;
            twice |= once & mask;
            once |= mask;
        }
        for (int place = 0; place < SIDE; place++) {
            uint16_t *cell = &candidates[cell_of(unit, place)];
            if (is_single(*cell))
                continue;
            unsigned hidden = *cell & ~twice;
            changed |= rule_out(cell, hidden ? ALL & ~hidden : filled);
        }
    }
    return changed;
}

/* Singles and locked candidates until they are stuck, which is just what sweeping does. */
static void sweep_out(uint16_t *candidates) {
    Boards board = {0}, before;
    for (int cell = 0; cell < CELLS; cell++) {
        uint32_t mask = candidates[cell], bit = bit_of(cell);
        UNROLL for (int digit = 0; digit < DIGITS; digit++) board.places[digit][band_of(cell)] |=
            (mask >> digit & 1) * bit;
        board.settled[band_of(cell)] |= is_single(mask) * bit;
    }
    do {
        before = board;
        sweep(&board);
    } while (memcmp(&board, &before, sizeof board) != 0);

    memset(candidates, 0, CELLS * sizeof *candidates);
    for (int digit = 0; digit < DIGITS; digit++)
        for (int band = 0; band < BANDS; band++)
            for (uint32_t cells = board.places[digit][band]; cells; cells &= cells - 1)
                candidates[cell_at(band, first_bit(cells))] |= (uint16_t)(1u << digit);
}

/* A hidden subset leaves the unit's other empty cells a naked one, so one search finds both. */
static bool subsets_in(uint16_t *candidates, int unit) {
    uint16_t *empty[SIDE], digits[1 << SIDE]; /* by group of empty cells, all their candidates */
    int count = 0;
    for (int place = 0; place < SIDE; place++)
        if (!is_single(candidates[cell_of(unit, place)]))
            empty[count++] = &candidates[cell_of(unit, place)];
    bool changed = false;
    digits[0] = 0;
    for (unsigned group = 1; count > 3 && group < (1u << count) - 1; group++) {
        digits[group] = digits[group & (group - 1)] | *empty[first_bit(group)];
        int size = bit_count[group];
        if (bit_count[digits[group]] != size || (size > 3 && count - size > 3))
            continue;
        for (int i = 0; i < count; i++)
            if (!(group >> i & 1))
                changed |= rule_out(empty[i], digits[group]);
    }
    return changed;
}

static bool pairs_and_triples(uint16_t *candidates) {
    bool changed = false;
    for (int unit = 0; unit < UNITS; unit++)
        changed |= subsets_in(candidates, unit);
    return changed;
}

void sudoku_propagate(uint16_t *candidates, int depth) {
    if (depth == 0) {
        while (singles(candidates))
            continue;
        return;
    }
    do
        sweep_out(candidates);
    while (depth >= 2 && pairs_and_triples(candidates));
}
