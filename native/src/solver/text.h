/* Between 81 characters and bits, a cell at a time. */
#ifndef TEXT_H
#define TEXT_H

#include "lanes.h"

/* False if a character is neither a digit nor a dot. */
INLINE bool read_givens(const char *text, Places *givens) {
    *givens = (Places){0};
    for (int band = 0; band < BANDS; band++) {
        /* A slot for each character from '.' to '9' saves a branch that is hard to predict. */
        uint32_t cells_with['9' - '.' + 1] = {0};
        UNROLL for (int cell = 0; cell < BAND_CELLS; cell++) {
            char character = text[band * BAND_CELLS + cell];
            if (character < '.' || character > '9')
                return false;
            cells_with[character - '.'] |= bit_of(cell);
        }
        if (cells_with['/' - '.'])
            return false;
        UNROLL for (int digit = 0; digit < DIGITS; digit++) givens->cells[digit][band] =
            cells_with['1' - '.' + digit];
    }
    return true;
}

INLINE void write_solution(const Places *solution, char *text) {
    for (int digit = 0; digit < DIGITS; digit++)
        UNROLL for (int band = 0; band < BANDS; band++) UNROLL for (int row = 0; row < 3; row++) {
            int column = first_bit(solution->cells[digit][band] >> row * ROW_BITS);
            text[band * BAND_CELLS + row * 9 + column] = (char)('1' + digit);
        }
}

#endif
