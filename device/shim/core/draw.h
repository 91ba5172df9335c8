/* Decoding the drawing stream, as in docs/drawing.md. */
#ifndef DRAW_H
#define DRAW_H

#include <stdint.h>

/* The lowest first byte of each instruction. */
enum { FILL = 0xC0, RAW = 0xE0, INK = 0xF0, COLUMNS = 0xF4, TOP = 0xF8 };
enum { ORIENT = 0xFA, SHAPE, STAMP };

/* Begins a fresh stream: black inks, and no orientation, window or shape yet. */
void draw_reset(void);
/* Carries out instructions up to the first bad one, which closes the window. */
void draw(const uint8_t *payload, uint8_t length);

#endif
