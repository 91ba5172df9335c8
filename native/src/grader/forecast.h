#ifndef FORECAST_H
#define FORECAST_H

#include <stdint.h>

/* From the furthest from CHAINED to the nearest. */
typedef enum {
    EASY,     /* singles and locked candidates finish it */
    MIDDLING, /* it takes more, but not two chains, or not soon */
    HARD,     /* plain chains do not finish it */
    CHAINED,  /* it soon takes chains, and they finish it */
} Forecast;

/* The grid has one solution. */
Forecast forecast(const uint8_t *grid);

#endif
