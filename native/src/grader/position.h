/* A classic position, kept in the forms that make patterns quick to find. */
#ifndef POSITION_H
#define POSITION_H

#include "cells.h"
#include "sudoku.h"
#include "units.h"

/* A cell with one candidate counts as filled. */
typedef struct {
    uint16_t masks[SUDOKU_CELLS];
    Cells places[SIDE]; /* by digit, the empty cells where it may go */
    Cells pairs;        /* the cells with two candidates */
    Cells units[UNITS], peers[SUDOKU_CELLS];
} Position;

#endif
