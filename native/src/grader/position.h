/* Reading and changing a position. In C, digits are numbered from 0 unless they are in a grid. */
#ifndef POSITION_H
#define POSITION_H

#include "units.h"

static inline Cells cells_from(const uint64_t *words) { return (Cells){{words[0], words[1]}}; }

static inline void cells_store(Cells cells, uint64_t *words) {
    words[0] = cells.word[0];
    words[1] = cells.word[1];
}

static inline Cells places_for(const SudokuPosition *position, int digit) {
    return cells_from(position->places[digit]);
}

/* The cells that have any of these digits as a candidate. */
static inline Cells places_for_any(const SudokuPosition *position, Digits digits) {
    Cells cells = {{0}};
    for (; digits; digits &= digits - 1)
        cells = cells_or(cells, places_for(position, lowest_bit(digits)));
    return cells;
}

/* Those of `among` that see all of `cells`, by a table such as seen_from. */
static inline Cells seeing_all(const Cells *peers, Cells cells, Cells among) {
    while (cells_any(cells))
        among = cells_and(among, peers[cells_take(&cells)]);
    return among;
}

static inline int candidate_at(int digit, int cell) { return digit * SUDOKU_CELLS + cell; }

/* Writes each cell's peers, which include the rest of its cage. */
void position_peers(const SudokuPosition *position, Cells *peers);

/* These two ignore cages. */
void position_rule_out(SudokuPosition *position, Digits digits, Cells cells);
void position_place(SudokuPosition *position, int digit, int cell);

#endif
