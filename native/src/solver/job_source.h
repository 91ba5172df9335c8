/* A caller of the search whose next question depends on the answers so far. */
#ifndef ASKER_H
#define ASKER_H

#include <stddef.h>

#include "board.h"

typedef enum {
    TURN_SEARCH, /* here is a board */
    TURN_WAIT,   /* nothing to ask until another answer comes */
    TURN_STOP,   /* no more answers are wanted, even to questions already asked */
} Turn;

typedef struct {
    void *context;
    /* Called when a lane is free. `index` is any number by which to know the answer. */
    Turn (*ask)(void *context, size_t *index, Board *board);
    /* `solution` is the board's first, or null. The order of the answers depends on the path. */
    void (*hear)(void *context, size_t index, const Places *solution);
} Asker;

#endif
