/* Depth-first search of many boards, one in each lane.
 *
 * The lanes sweep together, but each has its own stack of guesses and takes a new board as soon as
 * it is done. No lane reads another, so a board's solutions come in the same order on every path.
 */
#ifndef SEARCH_H
#define SEARCH_H

#include "guess.h"
#include "sweep.h"

/* Where the boards come from and where their results go. Boards finish out of order. */
typedef struct {
    void *context;
    size_t count;
    uint64_t limit; /* solutions wanted of each board */
    /* Fills in a board, or returns false to skip it. */
    bool (*start)(void *context, size_t index, Board *board);
    void (*solved)(void *context, size_t index, uint64_t found_before, const Places *solution);
    void (*finished)(void *context, size_t index, uint64_t found);
} Work;

typedef struct {
    size_t index; /* of the board in this lane */
    uint64_t found;
    int depth;
    Board untried[CELLS]; /* each guess settles a cell, so there are never more */
} Trail;

/* Gives the lane the next board; false if there is none. */
INLINE bool refill(Work work, size_t *next, Boards *boards, int lane, Trail *trail) {
    while (*next < work.count) {
        Board board;
        trail->index = (*next)++;
        if (work.start(work.context, trail->index, &board)) {
            put_board(boards, lane, &board);
            trail->found = 0;
            trail->depth = 0;
            return true;
        }
    }
    return false;
}

/* Always inlined, so that the calls through `work` become direct. */
INLINE void search(Work work) {
    Boards boards = {0};
    Trail trails[LANES];
    size_t next = 0;
    LaneSet busy = 0;

    for (int lane = 0; lane < LANES; lane++)
        if (refill(work, &next, &boards, lane, &trails[lane]))
            busy |= 1u << lane;

    while (busy) {
        Outcome outcome = sweep(&boards);

        for (LaneSet lanes = outcome.stuck & busy; lanes; lanes &= lanes - 1) {
            int lane = first_bit(lanes);
            guess(&boards, lane, &trails[lane].untried[trails[lane].depth++]);
        }

        for (LaneSet lanes = outcome.solved & busy; lanes; lanes &= lanes - 1) {
            int lane = first_bit(lanes);
            Trail *trail = &trails[lane];
            Board solution;
            get_board(&boards, lane, &solution);
            work.solved(work.context, trail->index, trail->found, &solution.places);
            if (++trail->found == work.limit)
                trail->depth = 0;
        }

        for (LaneSet lanes = (outcome.solved | outcome.failed) & busy; lanes; lanes &= lanes - 1) {
            int lane = first_bit(lanes);
            Trail *trail = &trails[lane];
            if (trail->depth > 0) {
                put_board(&boards, lane, &trail->untried[--trail->depth]);
            } else {
                work.finished(work.context, trail->index, trail->found);
                if (!refill(work, &next, &boards, lane, trail))
                    busy ^= 1u << lane;
            }
        }
    }
}

#endif
