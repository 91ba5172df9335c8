/* A choice is nine candidates, its options, of which just one is true. The first 81 choices are the
 * cells. The rest are each digit in each unit, by digit and then by unit. */
#ifndef CHOICES_H
#define CHOICES_H

#include "position.h"

enum { CHOICES = SUDOKU_CELLS + SIDE * UNITS };

static inline int unit_choice(int digit, int unit) { return SUDOKU_CELLS + digit * UNITS + unit; }

static inline int option_of(int choice, int place) {
    if (choice < SUDOKU_CELLS)
        return candidate_at(place, choice);
    int digit = (choice - SUDOKU_CELLS) / UNITS, unit = (choice - SUDOKU_CELLS) % UNITS;
    return candidate_at(digit, unit_cells[unit][place]);
}

#endif
