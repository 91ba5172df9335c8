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

#include "chains.h"
#include "sudoku.h"
#include "solver/sweep.h"
#include "units.h"

enum { ALL = 0x1ff };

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

/* Tries the unit's `group` of places as a naked subset, and as a hidden one. */
static bool subset(uint16_t *candidates, int unit, unsigned group) {
    unsigned inside = 0, outside = 0;
    for (int place = 0; place < SIDE; place++)
        *(group >> place & 1 ? &inside : &outside) |= candidates[cell_of(unit, place)];
    bool naked = count_bits(inside) == count_bits(group);
    bool hidden = count_bits(inside & ~outside) == count_bits(group);
    bool changed = false;
    for (int place = 0; place < SIDE && naked != hidden; place++) {
        uint16_t *cell = &candidates[cell_of(unit, place)];
        if (group >> place & 1)
            changed |= hidden && rule_out(cell, outside);
        else
            changed |= naked && rule_out(cell, inside);
    }
    return changed;
}

static bool pairs_and_triples(uint16_t *candidates) {
    bool changed = false;
    for (int unit = 0; unit < UNITS; unit++) {
        unsigned empty = 0;
        for (int place = 0; place < SIDE; place++)
            if (!is_single(candidates[cell_of(unit, place)]))
                empty |= 1u << place;
        for (unsigned group = empty; group; group = (group - 1) & empty)
            if (!is_single(group) && count_bits(group) <= 3)
                changed |= subset(candidates, unit, group);
    }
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
    while ((depth >= 2 && pairs_and_triples(candidates)) ||
           (depth >= 3 && apply_shortest_chain(candidates)));
}
