/* Solves Killers a few guesses at a time, in a workspace that starts dirty. Each comes in as its
 * givens, its cells' cages, 81 totals and a count of cages, and goes out as a verdict and a grid.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sudoku.h"

int main(void) {
    SudokuKiller *killer = malloc(sudoku_killer_size());
    if (!killer)
        return 1;
    memset(killer, 0xa5, sudoku_killer_size());
    uint8_t in[3 * SUDOKU_CELLS + 1];
    while (fread(in, sizeof in, 1, stdin)) {
        sudoku_killer_start(SUDOKU_PLAIN, killer, in, in + SUDOKU_CELLS, in + 2 * SUDOKU_CELLS,
                            in[3 * SUDOKU_CELLS]);
        uint8_t solution[SUDOKU_CELLS] = {0};
        int verdict;
        do
            verdict = sudoku_killer_run(killer, 7, solution);
        while (verdict == SUDOKU_UNDECIDED);
        putchar(verdict);
        fwrite(solution, sizeof solution, 1, stdout);
    }
    free(killer);
    return 0;
}
