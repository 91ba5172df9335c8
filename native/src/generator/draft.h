/* A puzzle in the making, and the stages that shape it. */
#ifndef DRAFT_H
#define DRAFT_H

#include "solver/path.h"
#include "random.h"

typedef struct {
    uint8_t cell, digit;
} Given;

/* Always has exactly one solution. */
typedef struct {
    Given givens[CELLS];
    int count;
    int needed; /* the first so many givens are known to be needed; the rest are untried */
} Draft;

/* A random full grid, its givens in a random order. */
void draft_fill(const Path *path, Random *random, Draft *draft);

/* Removes each untried given in turn if it is redundant, until only `target` givens are left. */
void draft_dig(const Path *path, Draft *draft, int target);

/* Says whether singles and locked candidates finish it. If not, writes each cell's candidates. */
bool draft_sweep(const Draft *draft, uint16_t *masks);

static inline bool holds(const Places *places, Given given) {
    return places->cells[given.digit][band_of(given.cell)] & bit_of(given.cell);
}

static inline void toggle(Places *places, Given given) {
    places->cells[given.digit][band_of(given.cell)] ^= bit_of(given.cell);
}

static inline Places places_of(const Draft *draft) {
    Places places = {0};
    for (int i = 0; i < draft->count; i++)
        toggle(&places, draft->givens[i]);
    return places;
}

static inline void shuffle_givens(Draft *draft, Random *random) {
    for (int i = draft->count - 1; i > 0; i--) {
        int other = random_below(random, i + 1);
        Given given = draft->givens[i];
        draft->givens[i] = draft->givens[other];
        draft->givens[other] = given;
    }
}

#endif
