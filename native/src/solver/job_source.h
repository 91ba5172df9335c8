/* Where the search gets its boards, and where it sends their results. */
#ifndef JOB_SOURCE_H
#define JOB_SOURCE_H

#include <stddef.h>

#include "board.h"

typedef enum {
    JOB_READY, /* the board has been filled in */
    JOB_NONE,  /* there is no board now; the search ends when no lane has one */
    JOB_STOP,  /* no more results are wanted, even for boards that are being searched */
} JobStatus;

/* Boards finish out of order, so each has an `id` of the source's choosing. */
typedef struct {
    void *context;
    uint64_t limit; /* solutions wanted of each board */
    /* Called when a lane is free. The next board may depend on the results so far. */
    JobStatus (*next)(void *context, size_t *id, Board *board);
    void (*on_solution)(void *context, size_t id, uint64_t found_before, const Places *solution);
    void (*on_result)(void *context, size_t id, uint64_t found);
} JobSource;

#endif
