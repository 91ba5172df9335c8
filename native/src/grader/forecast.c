/* A quick and rough copy of the Python engine, to pick out puzzles that are worth its grading.
 *
 * It has the engine's commonest techniques in a general form, and need not take the same steps.
 * A wrong forecast only costs time. A cell with one candidate counts as filled.
 */
#include "forecast.h"

#include <string.h>

#include "cells.h"
#include "chains.h"
#include "sudoku.h"
#include "units.h"

enum {
    CELLS = SUDOKU_CELLS,
    PATTERN_LINKS = 2, /* chains with so few strong links are fish and the like to the engine */
    MOST_PATTERNS = 4, /* steps before the first chain, each of which Python must find too */
    CHAINS = 2,        /* with only one, the engine often has a way round it */
};

typedef struct {
    uint16_t masks[CELLS];
    Cells places[SIDE]; /* by digit, the empty cells where it may go */
    Cells pairs;        /* the cells with two candidates */
    Cells units[UNITS], peers[CELLS];
} Position;

static void find_peers(Position *position) {
    memset(position->peers, 0, sizeof position->peers);
    for (int unit = 0; unit < UNITS; unit++) {
        Cells all = {{0}};
        for (int place = 0; place < SIDE; place++)
            all = cells_or(all, cells_of(cell_of(unit, place)));
        position->units[unit] = all;
        for (int place = 0; place < SIDE; place++) {
            int cell = cell_of(unit, place);
            Cells others = cells_without(all, cells_of(cell));
            position->peers[cell] = cells_or(position->peers[cell], others);
        }
    }
}

/* Takes the easy steps, and says whether they leave any cell empty. */
static bool is_stuck(Position *position) {
    sudoku_propagate(position->masks, 1);
    memset(position->places, 0, sizeof position->places);
    position->pairs = (Cells){{0}};
    bool stuck = false;
    for (int cell = 0; cell < CELLS; cell++) {
        Digits mask = position->masks[cell];
        if (!several(mask))
            continue;
        stuck = true;
        if (count_bits(mask) == 2)
            position->pairs = cells_or(position->pairs, cells_of(cell));
        for (; mask; mask &= mask - 1) {
            Cells *places = &position->places[lowest_bit(mask)];
            *places = cells_or(*places, cells_of(cell));
        }
    }
    return stuck;
}

/* Each digit is in one of `cells`, so it goes from the cells that see all its places there.
 * Like the techniques below, says whether anything changed. */
static bool confine(Position *position, Digits digits, Cells cells) {
    bool changed = false;
    for (; digits; digits &= digits - 1) {
        int digit = lowest_bit(digits);
        Cells victims = position->places[digit], holders = cells_and(victims, cells);
        while (cells_any(holders))
            victims = cells_and(victims, position->peers[cells_take(&holders)]);
        changed |= cells_any(victims);
        while (cells_any(victims))
            position->masks[cells_take(&victims)] &= (uint16_t)~(1u << digit);
    }
    return changed;
}

/* The group has one digit to spare. A cell with two of its digits may leave it none. */
static bool wing(Position *position, Cells group, Digits digits) {
    Cells tips = cells_without(position->pairs, group);
    for (Digits other = EVERY_DIGIT & ~digits; other; other &= other - 1)
        tips = cells_without(tips, position->places[lowest_bit(other)]);
    while (cells_any(tips)) {
        int tip = cells_take(&tips);
        Cells unseen = cells_without(group, position->peers[tip]);
        Digits own = position->masks[tip], loose = 0; /* those that could be in both */
        for (Digits each = own; each; each &= each - 1)
            if (cells_any(cells_and(unseen, position->places[lowest_bit(each)])))
                loose |= each & ~(each - 1);
        Cells all = cells_or(group, cells_of(tip));
        if (loose != own && confine(position, loose ? loose : digits, all))
            return true;
    }
    return false;
}

/* Tries every group of a unit's empty cells as a naked subset, which covers the hidden ones too,
 * and as part of a wing. */
static bool subset_or_wing(Position *position) {
    for (int unit = 0; unit < UNITS; unit++) {
        struct {
            Cells cells;
            Digits digits;
            int size;
        } groups[1 << SIDE];
        memset(groups, 0, sizeof groups[0]);
        int count = 1;
        for (int place = 0; place < SIDE; place++) {
            int cell = cell_of(unit, place);
            if (!several(position->masks[cell]))
                continue;
            for (int i = 0, known = count; i < known; i++) {
                Cells cells = groups[count].cells = cells_or(groups[i].cells, cells_of(cell));
                Digits digits = groups[count].digits = groups[i].digits | position->masks[cell];
                int size = groups[count++].size = groups[i].size + 1;
                int spare = count_bits(digits) - size;
                if (spare == 0 && confine(position, digits, cells))
                    return true;
                if (spare == 1 && size > 1 && size < 6 && wing(position, cells, digits))
                    return true;
            }
        }
    }
    return false;
}

/* Two cells with the same pair cannot both take a digit if that leaves a unit no place for it. */
static bool w_wing(Position *position) {
    for (Cells ones = position->pairs; cells_any(ones);) {
        int one = cells_take(&ones);
        Digits pair = position->masks[one];
        for (Cells others = cells_without(ones, position->peers[one]); cells_any(others);) {
            int other = cells_take(&others);
            if (position->masks[other] != pair)
                continue;
            Cells both = cells_or(cells_of(one), cells_of(other));
            Cells seen = cells_or(position->peers[one], position->peers[other]);
            for (Digits each = pair; each; each &= each - 1) {
                int digit = lowest_bit(each);
                for (int unit = 0; unit < UNITS; unit++) {
                    Cells inside = cells_and(position->places[digit], position->units[unit]);
                    if (cells_any(inside) && !cells_any(cells_without(inside, seen)) &&
                        confine(position, pair ^ 1u << digit, both))
                        return true;
                }
            }
        }
    }
    return false;
}

/* With pairs nearly everywhere, the engine is likely to find a BUG before it tries a chain. */
static bool is_nearly_all_pairs(const Position *position) {
    int crowded = 0;
    for (int cell = 0; cell < CELLS; cell++)
        crowded += count_bits(position->masks[cell]) > 2;
    return crowded <= 3;
}

Forecast forecast(const uint8_t *grid) {
    Position position;
    for (int cell = 0; cell < CELLS; cell++)
        position.masks[cell] = (uint16_t)(grid[cell] ? 1 << (grid[cell] - 1) : EVERY_DIGIT);
    if (!is_stuck(&position))
        return EASY;

    find_peers(&position);
    for (int patterns = 0, chains = 0; chains < CHAINS;) {
        int links = 0;
        if (!subset_or_wing(&position) && !w_wing(&position)) {
            if (is_nearly_all_pairs(&position))
                return MIDDLING;
            links = apply_shortest_chain(position.masks);
            if (links == 0)
                return HARD;
        }
        if (links > PATTERN_LINKS)
            chains++;
        else if (chains == 0 && ++patterns > MOST_PATTERNS)
            return MIDDLING;
        if (!is_stuck(&position) && chains < CHAINS)
            return MIDDLING;
    }
    sudoku_propagate(position.masks, 3);
    return is_stuck(&position) ? HARD : CHAINED;
}
