/* Decoding the drawing stream, as in docs/drawing.md. */
#ifndef DRAW_H
#define DRAW_H

#include <stdint.h>

#include "instructions.h"

/* Carries out `length` bytes of instructions. It overwrites the END_BYTES bytes after them. */
void draw(uint8_t *code, uint8_t length);

#endif
