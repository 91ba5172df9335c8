/* The room that the longer searches need. Nothing in it lasts from one call to the next. */
#ifndef WORKSPACE_H
#define WORKSPACE_H

#include "graph.h"

/* What follows from supposing each candidate, as the search for a forcing chain goes on. */
typedef struct {
    Word layer[SUDOKU_CANDIDATES][NODE_WORDS], seen[SUDOKU_CANDIDATES][NODE_WORDS];
    Word gone[SUDOKU_CANDIDATES][CANDIDATE_WORDS];
    uint8_t links[SUDOKU_CANDIDATES * SUDOKU_CANDIDATES]; /* needed to make another one false */
} Branches;

/* By candidate, the sets whose places for its digit all see it; by cell, those that include it. */
typedef struct {
    Word reaching[SUDOKU_CANDIDATES][SET_WORDS];
    Word in_cell[SUDOKU_CELLS][SET_WORDS];
    Word partners[MOST_SETS][SET_WORDS]; /* see list_partners */
} SetIndex;

struct SudokuWorkspace {
    Sets sets;
    SetIndex index;
    Graph graph;
    Branches branches;
};

#endif
