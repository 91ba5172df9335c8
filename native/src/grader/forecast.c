/* A quick and rough copy of the Python engine, to pick out puzzles that are worth its grading.
 *
 * It has the engine's commonest techniques, and need not take the same steps. A wrong forecast
 * only costs time.
 */
#include "forecast.h"

#include <string.h>

#include "chains.h"
#include "patterns.h"

enum {
    CELLS = SUDOKU_CELLS,
    LOCKED = 1, /* depths of sudoku_propagate */
    SUBSETS = 2,
    MOST_CHAINS = 2,
    MOST_LINKS = 5, /* strong links in a short chain */
    NO_GOAL = -1,
};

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
    sudoku_propagate(position->masks, LOCKED);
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

static bool apply_subsets(Position *position) {
    uint16_t before[CELLS];
    memcpy(before, position->masks, sizeof before);
    sudoku_propagate(position->masks, SUBSETS);
    return memcmp(before, position->masks, sizeof before) != 0;
}

/* In the engine's order. */
static const struct {
    bool (*apply)(Position *position);
    int goal;
} techniques[] = {
    {apply_naked_pair, NO_GOAL},       {apply_x_wing, SUDOKU_X_WING},
    {apply_subsets, NO_GOAL},          {apply_swordfish, SUDOKU_SWORDFISH},
    {apply_turbot, SUDOKU_TURBOT},     {apply_xy_wing, SUDOKU_XY_WING},
    {apply_xyz_wing, SUDOKU_XYZ_WING}, {apply_w_wing, SUDOKU_W_WING},
    {apply_unique_rectangle, NO_GOAL},
};

/* Takes the easiest step up to the goal, and sets `used` if that was the goal's own technique. */
static bool take_step(Position *position, int goal, bool *used) {
    for (size_t i = 0; i < sizeof techniques / sizeof *techniques; i++) {
        bool is_goal = techniques[i].goal == goal;
        if (techniques[i].apply(position)) {
            *used |= is_goal;
            return true;
        }
        if (is_goal)
            break;
    }
    return false;
}

/* With pairs nearly everywhere, the engine is likely to find a BUG before it tries a chain. */
static bool is_nearly_all_pairs(const Position *position) {
    int crowded = 0;
    for (int cell = 0; cell < CELLS; cell++)
        crowded += count_bits(position->masks[cell]) > 2;
    return crowded <= 2;
}

/* False if the engine would take something rarer first, or if its chain would be long. */
static bool take_short_chain(Position *position) {
    if (is_nearly_all_pairs(position) || apply_big_wing(position))
        return false;
    int links = apply_shortest_chain(position->masks);
    return links > 0 && links <= MOST_LINKS;
}

static void start(Position *position, const uint8_t *grid) {
    for (int cell = 0; cell < CELLS; cell++)
        position->masks[cell] = (uint16_t)(grid[cell] ? 1 << (grid[cell] - 1) : EVERY_DIGIT);
}

Forecast forecast(const uint8_t *grid, int goal) {
    Position position;
    start(&position, grid);
    if (!is_stuck(&position))
        return EASY;

    find_peers(&position);
    bool used = false;
    int chains = 0;
    do {
        if (take_step(&position, goal, &used))
            continue;
        if (goal != SUDOKU_CHAIN || ++chains > MOST_CHAINS || !take_short_chain(&position))
            return used ? NEAR : TOO_HARD;
        used = true;
    } while (is_stuck(&position));
    if (used && goal == SUDOKU_X_WING) {
        /* It comes before most subsets, which might have done without it. */
        start(&position, grid);
        sudoku_propagate(position.masks, SUBSETS);
        return is_stuck(&position) ? FITTING : NEAR;
    }
    return used ? FITTING : TOO_EASY;
}
