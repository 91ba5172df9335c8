#ifndef FORECAST_H
#define FORECAST_H

#include <stdint.h>

/* From the furthest from FITTING to the nearest. */
typedef enum {
    EASY,     /* singles and locked candidates finish it */
    TOO_EASY, /* it takes more, but not the goal */
    TOO_HARD, /* it is stuck before the goal is of any use */
    NEAR,     /* it uses the goal, but that is not its hardest step */
    FITTING,
} Forecast;

/* The grid has one solution. The goal is SUDOKU_X_WING or one of the values that follow it. */
Forecast forecast(const uint8_t *grid, int goal);

#endif
