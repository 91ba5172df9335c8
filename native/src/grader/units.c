/* The compiler works the tables out, so that nothing needs setting up at run time. */
#include "units.h"

#define NINE(F, n)                                                                                 \
    F(n), F(n + 1), F(n + 2), F(n + 3), F(n + 4), F(n + 5), F(n + 6), F(n + 7), F(n + 8)
#define EACH_CELL(F)                                                                               \
    NINE(F, 0), NINE(F, 9), NINE(F, 18), NINE(F, 27), NINE(F, 36), NINE(F, 45), NINE(F, 54),       \
        NINE(F, 63), NINE(F, 72)

#define ROW(cell) ((cell) / 9)
#define COLUMN(cell) ((cell) % 9)
#define BOX(cell) ((cell) / 27 * 3 + (cell) % 9 / 3)
#define PLACE_IN_BOX(cell) (ROW(cell) % 3 * 3 + (cell) % 3)

/* clang-format off */
#define FROM(first, across, down) {                                          \
    (first), (first) + across, (first) + 2 * across,                         \
    (first) + down, (first) + down + across, (first) + down + 2 * across,    \
    (first) + 2 * down, (first) + 2 * down + across, (first) + 2 * down + 2 * across}
/* clang-format on */
#define ROW_CELLS(row) FROM(9 * (row), 1, 3)
#define COLUMN_CELLS(column) FROM(column, 9, 27)
#define BOX_CELLS(box) FROM((box) / 3 * 27 + (box) % 3 * 3, 1, 9)
const uint8_t unit_cells[UNITS][SIDE] = {NINE(ROW_CELLS, 0), NINE(COLUMN_CELLS, 0),
                                         NINE(BOX_CELLS, 0)};

#define UNITS_OF(cell) {ROW(cell), FIRST_COLUMN + COLUMN(cell), FIRST_BOX + BOX(cell)}
const uint8_t cell_units[SUDOKU_CELLS][3] = {EACH_CELL(UNITS_OF)};

#define PLACES_OF(cell) {COLUMN(cell), ROW(cell), PLACE_IN_BOX(cell)}
const uint8_t cell_places[SUDOKU_CELLS][3] = {EACH_CELL(PLACES_OF)};

/* A set is put together from its three bands of 27 cells. F(n, band) gives one of them. */
#define BANDS(F, n) {{F(n, 0) | F(n, 1) << 27 | F(n, 2) << 54, F(n, 2) >> 10}}
#define ROW_BAND(row, band) ((uint64_t)((row) / 3 == band) * 0777u << (row) % 3 * 9)
#define COLUMN_BAND(column, band) ((uint64_t)01001001u << (column))
#define BOX_BAND(box, band) ((uint64_t)((box) / 3 == band) * 07007007u << (box) % 3 * 3)
#define PEERS_BAND(cell, band)                                                                     \
    ((ROW_BAND(ROW(cell), band) | COLUMN_BAND(COLUMN(cell), band) | BOX_BAND(BOX(cell), band)) ^   \
     (uint64_t)((cell) / 27 == band) << (cell) % 27)

#define IN_ROW(row) BANDS(ROW_BAND, row)
#define IN_COLUMN(column) BANDS(COLUMN_BAND, column)
#define IN_BOX(box) BANDS(BOX_BAND, box)
const Cells in_unit[UNITS] = {NINE(IN_ROW, 0), NINE(IN_COLUMN, 0), NINE(IN_BOX, 0)};

#define PEERS(cell) BANDS(PEERS_BAND, cell)
const Cells seen_from[SUDOKU_CELLS] = {EACH_CELL(PEERS)};

#define TWO_BITS(n) n, n + 1, n + 1, n + 2
#define FOUR_BITS(n) TWO_BITS(n), TWO_BITS(n + 1), TWO_BITS(n + 1), TWO_BITS(n + 2)
#define SIX_BITS(n) FOUR_BITS(n), FOUR_BITS(n + 1), FOUR_BITS(n + 1), FOUR_BITS(n + 2)
#define EIGHT_BITS(n) SIX_BITS(n), SIX_BITS(n + 1), SIX_BITS(n + 1), SIX_BITS(n + 2)
const uint8_t mask_size[EVERY_DIGIT + 1] = {EIGHT_BITS(0), EIGHT_BITS(1)};
