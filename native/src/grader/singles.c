/* Hidden singles alone, which is how a player without notes finds digits. */
#include "cells.h"
#include "sudoku.h"
#include "units.h"

static Digits *unit_digits(Digits *held, int cell, int kind) {
    int row = cell / SIDE, column = cell % SIDE;
    int units[] = {row, SIDE + column, FIRST_BOX + row / 3 * 3 + column / 3};
    return &held[units[kind]];
}

static void place(uint8_t *grid, Digits *held, int cell, int digit) {
    grid[cell] = (uint8_t)digit;
    for (int kind = 0; kind < 3; kind++)
        *unit_digits(held, cell, kind) |= 1u << (digit - 1);
}

/* `held` has each unit's digits. Says whether any cell was filled. */
static bool fill_unit(uint8_t *grid, Digits *held, int unit) {
    Digits candidates[SIDE], once = 0, twice = 0;
    for (int i = 0; i < SIDE; i++) {
        int cell = cell_of(unit, i);
        candidates[i] = grid[cell] ? 0 : EVERY_DIGIT;
        for (int kind = 0; kind < 3; kind++)
            candidates[i] &= ~*unit_digits(held, cell, kind);
        twice |= once & candidates[i];
        once |= candidates[i];
    }
    for (int i = 0; i < SIDE; i++)
        if (candidates[i] & ~twice)
            place(grid, held, cell_of(unit, i), lowest_bit(candidates[i] & ~twice) + 1);
    return once != twice;
}

void sudoku_fill_hidden_singles(uint8_t *grid, bool in_lines) {
    Digits held[UNITS] = {0};
    for (int cell = 0; cell < SUDOKU_CELLS; cell++)
        if (grid[cell])
            place(grid, held, cell, grid[cell]);
    for (bool changed = true; changed;) {
        changed = false;
        for (int unit = 0; unit < UNITS; unit++) {
            /* A line's last empty cell is a Full House, which is easier than any hidden single. */
            if (unit >= FIRST_BOX || in_lines || count_bits(held[unit]) == SIDE - 1)
                changed |= fill_unit(grid, held, unit);
        }
    }
}
