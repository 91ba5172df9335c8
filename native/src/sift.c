/* Applies the easy techniques until they are stuck, so that most puzzles can be graded cheaply.
 *
 * These techniques end in the same state whatever their order, so nothing here picks the easiest.
 * A cell with one candidate counts as filled.
 */
#include "sudoku.h"

enum { SIDE = 9, UNITS = 27, FIRST_BOX = 18, ALL = 0x1ff };

/* Units are the rows, then the columns, then the boxes. */
static int cell_of(int unit, int place) {
    if (unit < SIDE) return unit * SIDE + place;
    if (unit < FIRST_BOX) return place * SIDE + unit - SIDE;
    int box = unit - FIRST_BOX;
    return (box / 3 * 3 + place / 3) * SIDE + box % 3 * 3 + place % 3;
}

static bool is_single(unsigned mask) { return (mask & (mask - 1)) == 0; }

static int count_bits(unsigned mask) {
    int count = 0;
    for (; mask; mask &= mask - 1) count++;
    return count;
}

/* Like every technique below, says whether anything changed. */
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
            if (is_single(mask)) filled |= mask;
            twice |= once & mask;
            once |= mask;
        }
        for (int place = 0; place < SIDE; place++) {
            uint16_t *cell = &candidates[cell_of(unit, place)];
            if (is_single(*cell)) continue;
            unsigned hidden = *cell & ~twice;
            changed |= rule_out(cell, hidden ? ALL & ~hidden : filled);
        }
    }
    return changed;
}

static bool locked_candidates(uint16_t *candidates) {
    bool changed = false;
    for (int line = 0; line < FIRST_BOX; line++)
        for (int third = 0; third < 3; third++) {
            /* The rest of the line, and the rest of the box, beside their three shared cells. */
            uint16_t *in_line[6], *in_box[6];
            unsigned line_has = 0, box_has = 0;
            for (int i = 0; i < 6; i++) {
                int neighbour = line / 3 * 3 + (line + 1 + i / 3) % 3;
                in_line[i] = &candidates[cell_of(line, (3 * third + 3 + i) % SIDE)];
                in_box[i] = &candidates[cell_of(neighbour, 3 * third + i % 3)];
                line_has |= *in_line[i];
                box_has |= *in_box[i];
            }
            for (int i = 0; i < 6; i++) {
                changed |= rule_out(in_line[i], ALL & ~box_has);
                changed |= rule_out(in_box[i], ALL & ~line_has);
            }
        }
    return changed;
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
            if (!is_single(candidates[cell_of(unit, place)])) empty |= 1u << place;
        for (unsigned group = empty; group; group = (group - 1) & empty)
            if (!is_single(group) && count_bits(group) <= 3)
                changed |= subset(candidates, unit, group);
    }
    return changed;
}

void sudoku_sift(uint16_t *candidates, int depth) {
    bool changed = true;
    while (changed)
        changed = singles(candidates) || (depth >= 1 && locked_candidates(candidates)) ||
                  (depth >= 2 && pairs_and_triples(candidates));
}
