/* The uses of the searches. Each path_*.c includes this once, having defined
 *
 *     PATH    the name of the Path to define
 *     LANES   how many boards it works at once
 *     TARGET  the attribute that selects its instruction set
 */
#include <string.h>

#include "job_search.h"
#include "branches.h"
#include "path.h"
#include "search.h"
#ifdef X86_INTRINSICS
#include "text_avx2.h"
#else
#include "text.h"
#endif

typedef struct {
    const char *text;
    size_t stride;
    uint8_t *verdicts;
    char *solutions;
} Batch;

static inline void give_verdict(Batch *batch, size_t index, int verdict) {
    char *line = batch->solutions + index * SUDOKU_LINE;
    if (verdict == SUDOKU_NONE || verdict == SUDOKU_INVALID)
        memset(line, '0', CELLS);
    line[CELLS] = '\n';
    batch->verdicts[index] = (uint8_t)verdict;
}

static inline TARGET bool start_puzzle(void *context, size_t index, Board *board) {
    Batch *batch = context;
    Places givens;
    if (!read_givens(batch->text + index * batch->stride, &givens)) {
        give_verdict(batch, index, SUDOKU_INVALID);
        return false;
    }
    board_from_givens(board, &givens);
    return true;
}

static inline TARGET void keep_first(void *context, size_t index, uint64_t found_before,
                                     const Places *solution) {
    Batch *batch = context;
    if (found_before == 0)
        write_solution(solution, batch->solutions + index * SUDOKU_LINE);
}

static inline TARGET void finish_puzzle(void *context, size_t index, uint64_t found) {
    give_verdict(context, index, found > 1 ? SUDOKU_MULTIPLE : found ? SUDOKU_UNIQUE : SUDOKU_NONE);
}

static TARGET void solve_batch(const char *text, size_t count, size_t stride, uint8_t *verdicts,
                               char *solutions) {
    Batch batch = {text, stride, verdicts, solutions};
    search((Work){&batch, count, 2, start_puzzle, keep_first, finish_puzzle});
}

/* No puzzle with fewer has just one solution. */
enum { FEWEST_GIVENS = 17 };

/* Gives what a batch of one would, but with all the lanes at work where that can pay. */
static TARGET void solve_one(const char *text, uint8_t *verdict, char *solution) {
    Batch batch = {text, 0, verdict, solution};
    Board board;
    if (!start_puzzle(&batch, 0, &board))
        return;

    int givens = 0;
    UNROLL for (int band = 0; band < BANDS; band++) givens += count_bits(board.settled[band]);
    if (LANES > 1 && givens >= FEWEST_GIVENS) {
        uint64_t found = search_branches(&board, 2);
        if (found == 1)
            write_solution(&board.places, solution);
        if (found <= 1) {
            finish_puzzle(&batch, 0, found);
            return;
        }
    }
    /* Of several solutions, only this search meets the same one first on every path. */
    solve_batch(text, 1, 0, verdict, solution);
}

static inline TARGET bool start_job(void *jobs, size_t index, Board *board) {
    Job *job = (Job *)jobs + index;
    *board = job->board;
    job->seen = job->seen_again = (Places){0};
    return true;
}

static inline TARGET void tally(void *jobs, size_t index, uint64_t found_before,
                                const Places *solution) {
    Job *job = (Job *)jobs + index;
    (void)found_before;
    UNROLL for (int digit = 0; digit < DIGITS; digit++)
        UNROLL for (int band = 0; band < BANDS; band++) {
        uint32_t cells = solution->cells[digit][band];
        job->seen_again.cells[digit][band] |= job->seen.cells[digit][band] & cells;
        job->seen.cells[digit][band] |= cells;
    }
}

static inline TARGET void finish_job(void *jobs, size_t index, uint64_t found) {
    ((Job *)jobs)[index].found = found;
}

static TARGET void run_jobs(Job *jobs, size_t count, uint64_t limit) {
    search((Work){jobs, count, limit, start_job, tally, finish_job});
}

const Path PATH = {solve_batch, solve_one, search_branches, run_jobs, answer};
