/* Follows a change through a Killer, by the simplest rule first, and records why each candidate
 * goes. Hints tell that trail as a trial. Grading wants only the candidates that are left. */
#include <string.h>

#include "layout.h"

typedef struct {
    const SudokuLayout *layout;
    uint16_t *masks;
    SudokuCageTrail *trail;
    Cells open;                           /* cells with several candidates */
    Cells for_cages, for_units, for_sums; /* cells that have changed since those rules looked */
    int cleared;                          /* how many of the placed digits have left their peers */
    bool broken;
} Follower;

static const Cells NO_CELLS = {{0, 0}};

/* The removals that follow, or the contradiction, have this reason. */
static void apply(Follower *follower, int rule, int which) {
    follower->trail->last =
        (SudokuCageRemoval){.rule = (uint8_t)rule, .which = (uint16_t)which, .first = true};
}

static void keep(Follower *follower, int cell, Digits left) {
    if (left == follower->masks[cell])
        return;
    SudokuCageTrail *trail = follower->trail;
    trail->last.cell = (uint8_t)cell;
    trail->last.gone = (uint16_t)(follower->masks[cell] ^ left);
    trail->removal[trail->removals++] = trail->last;
    trail->last.first = false;
    follower->masks[cell] = (uint16_t)left;
    follower->for_cages = cells_or(follower->for_cages, cells_of(cell));
    follower->for_units = cells_or(follower->for_units, cells_of(cell));
    follower->for_sums = cells_or(follower->for_sums, cells_of(cell));
    if (!left) {
        follower->broken = true;
    } else if (!several(left)) {
        trail->placed_cell[trail->placed++] = (uint8_t)cell;
        follower->open = cells_without(follower->open, cells_of(cell));
    }
}

/* A sum that cannot be made leaves a cell empty. That is a contradiction, not a removal. */
static void keep_each(Follower *follower, const uint8_t *cells, const uint16_t *left, int size) {
    for (int i = 0; i < size; i++)
        follower->broken |= !left[i];
    for (int i = 0; i < size && !follower->broken; i++)
        keep(follower, cells[i], left[i]);
}

static void clear_peers(Follower *follower) {
    while (follower->cleared < follower->trail->placed && !follower->broken) {
        int cell = follower->trail->placed_cell[follower->cleared++];
        Digits others = ~(Digits)follower->masks[cell];
        apply(follower, SUDOKU_BY_PEER, cell);
        for (Cells peers = follower->layout->peers[cell]; cells_any(peers);) {
            int peer = cells_take(&peers);
            keep(follower, peer, follower->masks[peer] & others);
        }
    }
}

static void fit_cages(Follower *follower) {
    for (int number = 0; number < follower->layout->cages && !follower->broken; number++) {
        const Cage *cage = &follower->layout->cage[number];
        if (!cells_any(cells_and(cage->cells, follower->for_cages)))
            continue;
        uint16_t left[9];
        uint64_t combinations[SUDOKU_COMBINATION_WORDS];
        memset(combinations, 0xff, sizeof combinations);
        for (int i = 0; i < cage->size; i++)
            left[i] = follower->masks[cage->cell[i]];
        sudoku_fit_total(left, cage->size, cage->total, combinations);
        apply(follower, SUDOKU_BY_CAGE, number);
        keep_each(follower, cage->cell, left, cage->size);
    }
    follower->for_cages = NO_CELLS;
}

static void place_hidden_singles(Follower *follower) {
    Cells changed = follower->for_units;
    follower->for_units = NO_CELLS;
    for (int unit = 0; unit < UNITS; unit++) {
        if (!cells_any(cells_and(in_unit[unit], changed)))
            continue;
        const uint8_t *cells = unit_cells[unit];
        Digits once = 0, twice = 0;
        for (int i = 0; i < 9; i++) {
            twice |= once & follower->masks[cells[i]];
            once |= follower->masks[cells[i]];
        }
        if (once != EVERY_DIGIT) {
            apply(follower, SUDOKU_BY_UNIT, 9 * unit + lowest_bit(~once));
            follower->broken = true;
            return;
        }
        for (int i = 0; i < 9; i++) {
            Digits only = follower->masks[cells[i]] & ~twice;
            if (only && several(follower->masks[cells[i]])) {
                apply(follower, SUDOKU_BY_UNIT, 9 * unit + lowest_bit(only));
                keep(follower, cells[i], 1u << lowest_bit(only));
            }
        }
    }
}

static void fit_sums(Follower *follower, int most_alike, int most_mixed) {
    const SudokuLayout *layout = follower->layout;
    Cells changed = follower->for_sums;
    follower->for_sums = NO_CELLS;
    for (int number = 0; number < layout->sums && !follower->broken; number++) {
        Cells innies = layout->innies[number], outies = layout->outies[number];
        Cells open = cells_and(cells_or(innies, outies), follower->open);
        if (!cells_any(open) || !cells_any(cells_and(cells_or(innies, outies), changed)))
            continue;
        bool mixed = cells_any(cells_and(innies, open)) && cells_any(cells_and(outies, open));
        if (cells_count(open) > (mixed ? most_mixed : most_alike))
            continue;
        const SudokuRegionSum *sum = &layout->sum[number];
        uint16_t left[SUDOKU_SUM_CELLS];
        for (int i = 0; i < sum->size; i++)
            left[i] = follower->masks[sum->cell[i]];
        sudoku_fit_region_sum(sum, left);
        apply(follower, SUDOKU_BY_SUM, number);
        keep_each(follower, sum->cell, left, sum->size);
    }
}

bool sudoku_layout_follow(const SudokuLayout *layout, uint16_t *masks, int supposed, int digit,
                          int most_alike, int most_mixed, SudokuCageTrail *trail) {
    Follower follower = {.layout = layout, .masks = masks, .trail = trail};
    trail->placed = trail->removals = 0;
    for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
        if (several(masks[cell]))
            follower.open = cells_or(follower.open, cells_of(cell));
        else if (!digit)
            trail->placed_cell[trail->placed++] = (uint8_t)cell;
    }
    if (digit) {
        apply(&follower, SUDOKU_BY_SUPPOSING, supposed);
        keep(&follower, supposed, masks[supposed] & 1u << (digit - 1));
    } else {
        Cells all = {{UINT64_MAX, UINT64_MAX}};
        follower.for_cages = follower.for_units = follower.for_sums = all;
    }
    while (!follower.broken) {
        if (follower.cleared < trail->placed)
            clear_peers(&follower);
        else if (cells_any(follower.for_cages))
            fit_cages(&follower);
        else if (cells_any(follower.for_units))
            place_hidden_singles(&follower);
        else if (most_alike && cells_any(follower.for_sums))
            fit_sums(&follower, most_alike, most_mixed);
        else
            break;
    }
    return !follower.broken;
}
