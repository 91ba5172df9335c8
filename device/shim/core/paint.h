/* The inner loop of drawing: every instruction that writes pixels or moves the window.
 *
 * core/paint.c is the portable version. The firmware uses avr/paint.S, which is several times
 * faster, and the tests hold the two to the same pictures.
 */
#ifndef PAINT_H
#define PAINT_H

#include <stdint.h>

#include "instructions.h"

/* core/draw.c owns these. */
extern uint8_t inks[INKS][2]; /* low byte first */
extern uint16_t last_row;
extern uint8_t shape_cache[CACHE_BYTES + END_BYTES];

/* Carries out instructions up to an END, a STORE or an ORIENT, and returns where that one is.
 * It checks no lengths, so END_BYTES zeros must follow the code. */
const uint8_t *paint(const uint8_t *code);

#endif
