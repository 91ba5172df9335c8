#include "sets.h"

enum { MOST_IN_UNIT = 1 << SIDE };

typedef struct {
    uint16_t places, digits;
} Group;

/* Lists one unit's sets, of any size. Returns how many, and writes its number of empty cells. */
static int list_groups(const SudokuPosition *position, int unit, int largest, Group *groups,
                       int *empty) {
    Group every[MOST_IN_UNIT]; /* all groups with few enough digits to be part of a set */
    int count = 1, found = 0;
    every[0] = (Group){0, 0};
    *empty = 0;
    for (int place = 0; place < SIDE; place++) {
        uint16_t mask = position->masks[unit_cells[unit][place]];
        *empty += mask != 0;
        for (int i = 0, known = mask ? count : 0; i < known; i++) {
            Group group = {(uint16_t)(every[i].places | 1u << place), every[i].digits | mask};
            int digits = mask_size[group.digits];
            every[count] = groups[found] = group;
            count += digits <= largest + 1;
            found += digits <= largest + 1 && digits == mask_size[group.places] + 1;
        }
    }
    return found;
}

int sudoku_sets_in(const SudokuPosition *position, int unit, int largest, SudokuSet *sets) {
    Group groups[MOST_IN_UNIT];
    int empty, count = list_groups(position, unit, largest, groups, &empty);
    for (int i = 0; i < count; i++) {
        sets[i] = (SudokuSet){.digits = groups[i].digits, .unit = (uint16_t)unit};
        cells_store(cells_along(unit, groups[i].places), sets[i].cells);
    }
    return count;
}

static bool is_listed(const Sets *sets, int from, Cells cells) {
    for (int i = from; i < sets->count; i++)
        if (cells_equal(sets->set[i].cells, cells))
            return true;
    return false;
}

void list_sets(const SudokuPosition *position, Sets *sets) {
    Group groups[UNITS][MOST_IN_UNIT];
    int counts[UNITS], empty[UNITS];
    for (int unit = 0; unit < UNITS; unit++)
        counts[unit] = list_groups(position, unit, SUDOKU_LARGEST_SET, groups[unit], &empty[unit]);
    sets->count = 0;
    for (int size = 1; size <= SUDOKU_LARGEST_SET; size++) {
        int first = sets->count;
        for (int unit = 0; unit < UNITS; unit++) {
            /* A set that leaves out one cell of its unit says no more than that cell does. */
            if (size > 1 && size > empty[unit] - 2)
                continue;
            for (int i = 0; i < counts[unit] && sets->count < MOST_SETS; i++) {
                if (mask_size[groups[unit][i].places] != size)
                    continue;
                Cells cells = cells_along(unit, groups[unit][i].places);
                if (size <= 3 && is_listed(sets, first, cells))
                    continue;
                Set *set = &sets->set[sets->count++];
                set->cells = cells;
                set->digits = groups[unit][i].digits;
                set->size = size;
                set->unit = unit;
            }
        }
    }
}

int sudoku_find_wing(const SudokuPosition *position, int size, SudokuSet *found) {
    Cells pairs = {{0}};
    for (int cell = 0; cell < SUDOKU_CELLS; cell++)
        if (mask_size[position->masks[cell]] == 2)
            pairs = cells_or(pairs, cells_of(cell));
    for (int unit = 0; cells_any(pairs) && unit < UNITS; unit++) {
        Group groups[MOST_IN_UNIT];
        int empty, count = list_groups(position, unit, size, groups, &empty);
        for (int i = 0; i < count; i++) {
            Digits digits = groups[i].digits;
            if (mask_size[groups[i].places] != size)
                continue;
            Cells cells = cells_along(unit, groups[i].places);
            Cells unfit = cells_or(cells, places_for_any(position, EVERY_DIGIT ^ digits));
            for (Cells tips = cells_without(pairs, unfit); cells_any(tips);) {
                int tip = cells_take(&tips);
                /* The tip's digits that it and the set could both hold. */
                Digits own = position->masks[tip], loose = 0;
                for (Cells unseen = cells_without(cells, seen_from[tip]); cells_any(unseen);)
                    loose |= own & position->masks[cells_take(&unseen)];
                if (loose == own)
                    continue;
                for (Digits needed = loose ? loose : digits; needed; needed &= needed - 1) {
                    Cells places = places_for(position, lowest_bit(needed));
                    Cells holders = cells_and(places, cells_or(cells, cells_of(tip)));
                    if (cells_any(seeing_all(seen_from, holders, places))) {
                        *found = (SudokuSet){.digits = (uint16_t)digits, .unit = (uint16_t)unit};
                        cells_store(cells, found->cells);
                        return tip;
                    }
                }
            }
        }
    }
    return -1;
}
