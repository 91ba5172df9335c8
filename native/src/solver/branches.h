/* The search of one board, with a different branch in each lane.
 *
 * Each lane stacks the branches that its guesses leave untried, and a lane that runs out takes one
 * from another's stack. Every solution is met once, but their order depends on the number of lanes.
 */
#ifndef BRANCHES_H
#define BRANCHES_H

#include "guess.h"
#include "digit_lanes.h"

typedef struct {
    LaneSet non_empty; /* the lanes whose stacks are not empty */
    int depth[LANES];
    Board untried[CELLS][LANES]; /* each guess settles a cell, so a lane never has more */
} Branches;

INLINE Board *push_branch(Branches *branches, int lane) {
    branches->non_empty |= 1u << lane;
    return &branches->untried[branches->depth[lane]++][lane];
}

/* The lane's own latest branch, or else another lane's; there must be one. */
INLINE const Board *pop_branch(Branches *branches, int lane) {
    LaneSet own = branches->non_empty & 1u << lane;
    int owner = first_bit(own ? own : branches->non_empty);
    int depth = --branches->depth[owner];
    branches->non_empty ^= (LaneSet)(depth == 0) << owner;
    return &branches->untried[depth][owner];
}

/* Counts the solutions, stopping at `limit`, and leaves one of them, if any, in `board`. */
static TARGET uint64_t search_branches(Board *board, uint64_t limit) {
    Branches branches;
    branches.non_empty = 0;
    for (int lane = 0; lane < LANES; lane++)
        branches.depth[lane] = 0;

    if (LANES > 1)
        propagate_digits(board); /* with one lane, sweeps are quicker */
    Boards boards = {0};
    put_board(&boards, 0, board);
    uint64_t found = 0;

    for (LaneSet busy = 1; busy;) {
        Outcome outcome = sweep(&boards);

        for (LaneSet lanes = outcome.solved & busy; lanes; lanes &= lanes - 1) {
            get_board(&boards, first_bit(lanes), board);
            if (++found == limit)
                return found;
        }

        for (LaneSet lanes = outcome.stuck & busy; lanes; lanes &= lanes - 1) {
            int lane = first_bit(lanes);
            guess(&boards, lane, push_branch(&branches, lane));
        }

        busy &= ~(outcome.solved | outcome.failed);
        while (busy != ALL_LANES && branches.non_empty) {
            int lane = first_bit(~busy);
            put_board(&boards, lane, pop_branch(&branches, lane));
            busy |= 1u << lane;
        }
    }
    return found;
}

#endif
