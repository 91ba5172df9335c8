/* Sets a Killer's cages against regions of whole units, to find the sums of the rule of 45. */
#include "layout.h"

#include <string.h>

enum { UNIT_TOTAL = 45 };

size_t sudoku_layout_size(void) { return sizeof(SudokuLayout); }

static void place_cells(SudokuLayout *layout, const uint8_t *cage_of) {
    for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
        if (cage_of[cell]) {
            Cage *cage = &layout->cage[cage_of[cell] - 1];
            cage->cells = cells_or(cage->cells, cells_of(cell));
            cage->cell[cage->size++] = (uint8_t)cell;
        }
    }
}

static void make_peers(SudokuLayout *layout, Cells cells) {
    for (Cells rest = cells; cells_any(rest);) {
        int cell = cells_take(&rest);
        layout->peers[cell] = cells_or(layout->peers[cell], cells_without(cells, cells_of(cell)));
    }
}

/* Keeps the sum if it is short and new. */
static void add_sum(SudokuLayout *layout, int region, Cells innies, Cells outies, int total) {
    Cells cells = cells_or(innies, outies);
    if (!cells_any(cells) || cells_count(cells) > SUDOKU_SUM_CELLS)
        return;
    for (int i = 0; i < layout->sums; i++)
        if (cells_equal(layout->innies[i], innies) && cells_equal(layout->outies[i], outies))
            return;
    SudokuRegionSum sum = {.region = (uint8_t)region, .total = (int16_t)total};
    for (; cells_any(cells); sum.size++) {
        int cell = cells_take(&cells);
        sum.cell[sum.size] = (uint8_t)cell;
        sum.outies |= (uint8_t)(cells_any(cells_and(outies, cells_of(cell))) << sum.size);
    }
    layout->innies[layout->sums] = innies;
    layout->outies[layout->sums] = outies;
    layout->sum[layout->sums++] = sum;
}

/* Counts the cages that are wholly in the region, then those mostly in it too, then the rest. */
static void add_sums(SudokuLayout *layout, int region, uint32_t units) {
    Cells cells = {{0}}, covered = {{0}}, caged[SUMS_PER_REGION] = {{{0}}};
    int total = UNIT_TOTAL * count_bits(units), totals[SUMS_PER_REGION] = {0};
    for (; units; units &= units - 1)
        cells = cells_or(cells, in_unit[lowest_bit(units)]);
    for (const Cage *cage = layout->cage; cage < layout->cage + layout->cages; cage++) {
        Cells inside = cells_and(cage->cells, cells);
        if (!cage->total || !cells_any(inside))
            continue;
        int kind = cells_equal(inside, cage->cells)       ? 0
                   : 2 * cells_count(inside) > cage->size ? 1
                                                          : 2;
        caged[kind] = cells_or(caged[kind], cage->cells);
        totals[kind] += cage->total;
    }
    for (int kind = 0; kind < SUMS_PER_REGION; kind++) {
        covered = cells_or(covered, caged[kind]);
        total -= totals[kind];
        if (totals[kind])
            add_sum(layout, region, cells_without(cells, covered), cells_without(covered, cells),
                    total);
    }
}

int sudoku_layout_start(SudokuLayout *layout, const uint8_t *cage_of, const uint8_t *totals,
                        int cages, const uint32_t *regions, int region_count) {
    memset(layout, 0, offsetof(SudokuLayout, sum));
    layout->cages = cages;
    place_cells(layout, cage_of);
    for (int unit = 0; unit < UNITS; unit++)
        make_peers(layout, in_unit[unit]);
    for (int i = 0; i < cages; i++) {
        layout->cage[i].total = totals[i];
        make_peers(layout, layout->cage[i].cells);
    }
    for (int region = 0; region < region_count; region++)
        add_sums(layout, region, regions[region]);
    return layout->sums;
}

const SudokuRegionSum *sudoku_layout_sums(const SudokuLayout *layout) { return layout->sum; }
