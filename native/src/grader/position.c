#include "position.h"

#include <string.h>

void sudoku_position_set(SudokuPosition *position, const uint8_t *grid, const uint16_t *masks) {
    memset(position, 0, sizeof *position);
    memcpy(position->grid, grid, sizeof position->grid);
    for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
        position->masks[cell] = masks[cell] & EVERY_DIGIT;
        for (Digits mask = position->masks[cell]; mask; mask &= mask - 1)
            position->places[lowest_bit(mask)][cell >> 6] |= (uint64_t)1 << (cell & 63);
    }
}

void sudoku_position_start(SudokuPosition *position, const uint8_t *grid) {
    Digits held[UNITS] = {0};
    uint16_t masks[SUDOKU_CELLS];
    for (int cell = 0; cell < SUDOKU_CELLS; cell++)
        for (int kind = 0; grid[cell] && kind < 3; kind++)
            held[cell_units[cell][kind]] |= 1u << (grid[cell] - 1);
    for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
        const uint8_t *units = cell_units[cell];
        masks[cell] =
            grid[cell] ? 0 : (uint16_t)~(held[units[0]] | held[units[1]] | held[units[2]]);
    }
    sudoku_position_set(position, grid, masks);
}

void position_peers(const SudokuPosition *position, Cells *peers) {
    memcpy(peers, seen_from, sizeof seen_from);
    for (int cell = 0; cell < SUDOKU_CELLS; cell++)
        for (int other = 0; position->cage_of[cell] && other < SUDOKU_CELLS; other++)
            if (other != cell && position->cage_of[other] == position->cage_of[cell])
                peers[cell] = cells_or(peers[cell], cells_of(other));
}

void position_rule_out(SudokuPosition *position, Digits digits, Cells cells) {
    for (; digits; digits &= digits - 1) {
        int digit = lowest_bit(digits);
        Cells places = places_for(position, digit), lost = cells_and(places, cells);
        cells_store(cells_without(places, lost), position->places[digit]);
        while (cells_any(lost))
            position->masks[cells_take(&lost)] &= (uint16_t)~(1u << digit);
    }
}

void position_place(SudokuPosition *position, int digit, int cell) {
    position_rule_out(position, position->masks[cell], cells_of(cell));
    position_rule_out(position, 1u << digit, seen_from[cell]);
    position->grid[cell] = (uint8_t)(digit + 1);
}
