/* Tries several of a group's digit combinations at once, one in each lane of a vector. */
#ifndef COMBINATIONS_H
#define COMBINATIONS_H

#include <string.h>

#include "cells.h"

#if defined(__GNUC__) && !defined(PLAIN_C)
/* A set of digits in each lane. This width needs only SSE2 or NEON, which every target has. */
typedef uint16_t DigitLanes __attribute__((vector_size(16)));

/* Every bit in the lanes that are empty, and none in the others. */
static inline DigitLanes where_empty(DigitLanes lanes) { return (DigitLanes)(lanes == 0); }
#else
typedef uint16_t DigitLanes;

static inline DigitLanes where_empty(DigitLanes lanes) { return lanes ? 0 : UINT16_MAX; }
#endif

enum { COMBINATION_LANES = sizeof(DigitLanes) / sizeof(uint16_t) };

static inline DigitLanes where_at_most_one(DigitLanes lanes) {
    return where_empty(lanes & (lanes - 1));
}

/* Zero only if every lane is. */
static inline uint64_t folded(DigitLanes lanes) {
    uint64_t halves[2] = {0};
    memcpy(halves, &lanes, sizeof lanes);
    return halves[0] | halves[1];
}

static inline Digits in_any_lane(DigitLanes lanes) {
    uint64_t bits = folded(lanes);
    bits |= bits >> 32;
    return (bits | bits >> 16) & EVERY_DIGIT;
}

/* Loads the next combinations, and empties the lane of each that lacks a needed digit. */
static inline DigitLanes load_combinations(const uint16_t *listed, uint16_t needed) {
    DigitLanes combinations;
    memcpy(&combinations, listed, sizeof combinations);
    return combinations & where_empty(needed & ~combinations);
}

/* Places each combination's naked and hidden singles among the cells, in one round: more rounds
 * cost more time than they save. Adds the candidates that survive to `kept`, and returns the digits
 * that some surviving combination does without. */
static inline Digits try_combinations(DigitLanes combinations, const uint16_t *digits, int size,
                                      Digits *kept) {
    DigitLanes cell[9], single[9], once = {0}, twice = {0}, placed = {0}, faults = {0};
    for (int i = 0; i < size; i++) {
        cell[i] = combinations & digits[i];
        single[i] = cell[i] & where_at_most_one(cell[i]);
        faults |= placed & single[i];
        placed |= single[i];
        twice |= once & cell[i];
        once |= cell[i];
    }
    faults |= once ^ combinations;
    for (int i = 0; i < size; i++) {
        DigitLanes left = (cell[i] & ~placed) | single[i], hidden = left & ~twice;
        cell[i] = hidden | (left & where_empty(hidden));
        faults |= where_empty(left) | (hidden & (hidden - 1));
    }
    DigitLanes alive = where_empty(faults);
    for (int i = 0; i < size; i++)
        kept[i] |= in_any_lane(cell[i] & alive);
    return in_any_lane(alive & ~combinations);
}

#endif
