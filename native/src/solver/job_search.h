/* The search of search.h, for an Asker. */
#ifndef ANSWER_H
#define ANSWER_H

#include "job_source.h"
#include "search.h"

static TARGET void answer(Asker asker) {
    const LaneSet every = (1u << LANES) - 1;
    Boards boards = {0};
    Trail trails[LANES];
    Board board;
    LaneSet busy = 0;

    for (;;) {
        while (busy != every) {
            int lane = first_bit(~busy);
            Turn turn = asker.ask(asker.context, &trails[lane].index, &board);
            if (turn == TURN_STOP)
                return;
            if (turn == TURN_WAIT)
                break;
            put_board(&boards, lane, &board);
            trails[lane].depth = 0;
            busy |= 1u << lane;
        }

        for (LaneSet asked = busy; busy == asked;) {
            Outcome outcome = sweep(&boards);
            for (LaneSet lanes = outcome.stuck & busy; lanes; lanes &= lanes - 1) {
                int lane = first_bit(lanes);
                guess(&boards, lane, &trails[lane].untried[trails[lane].depth++]);
            }
            for (LaneSet lanes = outcome.solved & busy; lanes; lanes &= lanes - 1) {
                int lane = first_bit(lanes);
                get_board(&boards, lane, &board);
                asker.hear(asker.context, trails[lane].index, &board.places);
                busy ^= 1u << lane;
            }
            for (LaneSet lanes = outcome.failed & busy; lanes; lanes &= lanes - 1) {
                int lane = first_bit(lanes);
                Trail *trail = &trails[lane];
                if (trail->depth > 0) {
                    put_board(&boards, lane, &trail->untried[--trail->depth]);
                } else {
                    asker.hear(asker.context, trail->index, NULL);
                    busy ^= 1u << lane;
                }
            }
        }
    }
}

#endif
