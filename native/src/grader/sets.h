/* Almost locked sets: N cells of a unit that have N + 1 digits between them. */
#ifndef SETS_H
#define SETS_H

#include "position.h"

typedef struct {
    Cells cells;
    Digits digits;
    int size, unit;
    Cells reach[SIDE]; /* by digit, its places elsewhere that see all of its places in the set */
} Set;

/* Real positions have a few hundred. Any beyond this many are left out, largest first. */
enum { MOST_SETS = 1024, SET_WORDS = MOST_SETS / 64 };

typedef struct {
    int count;
    Set set[MOST_SETS];
} Sets;

/* The sets that chains may pass through, smallest first. `reach` is not filled in. */
void list_sets(const SudokuPosition *position, Sets *sets);

#endif
