/* Prints the microseconds a puzzle that solving takes with one call for each.
 *
 *     one_by_one PATH COUNT < LINES
 *
 * PATH is a SudokuPath's number. The time is the best of several runs, in CPU time.
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "sudoku.h"

enum { RUNS = 5, TICKS_A_RUN = CLOCKS_PER_SEC / 50 };

static void fail(const char *cause) {
    fprintf(stderr, "%s\n", cause);
    exit(EXIT_FAILURE);
}

/* Repeats a small set until the clock's grain does not matter. */
static double time_run(SudokuPath path, const char *text, size_t count) {
    clock_t start = clock(), ticks;
    size_t solved = 0;
    do {
        for (size_t i = 0; i < count; i++, solved++) {
            uint8_t verdict;
            char solution[SUDOKU_LINE];
            sudoku_solve_batch(path, text + i * SUDOKU_LINE, 1, SUDOKU_LINE, &verdict, solution);
            if (verdict == SUDOKU_INVALID)
                fail("A character is neither a digit nor a dot");
        }
    } while ((ticks = clock() - start) < TICKS_A_RUN);
    return 1e6 * (double)ticks / CLOCKS_PER_SEC / (double)solved;
}

int main(int argc, char **argv) {
    if (argc != 3)
        fail("Usage: one_by_one PATH COUNT < LINES");
    SudokuPath path = (SudokuPath)atoi(argv[1]);
    if (!sudoku_path_runs(path))
        fail("This CPU cannot run that path");
    size_t count = strtoul(argv[2], NULL, 10);
    char *text = calloc(count, SUDOKU_LINE);
    if (!count || !text || fread(text, SUDOKU_LINE, count, stdin) != count)
        fail("Cannot read the puzzles");

    double best = time_run(path, text, count);
    for (int run = 1; run < RUNS; run++) {
        double microseconds = time_run(path, text, count);
        if (microseconds < best)
            best = microseconds;
    }
    printf("%.4f\n", best);
    free(text);
    return EXIT_SUCCESS;
}
