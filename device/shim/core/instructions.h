/* The first byte of each drawing instruction; docs/drawing.md says what they do.
 * The assembler and the PC's encoder read this file too. */
#ifndef INSTRUCTIONS_H
#define INSTRUCTIONS_H

#define DRAW_END 0x00 /* 0x01 to MAX_GAP are gaps of that many pixels */
#define DRAW_DOT 0x20 /* plus an ink from 1 */
#define DRAW_LONG_GAP 0x28
#define DRAW_RUN 0x29
#define DRAW_RAW 0x2A
#define DRAW_SHAPE 0x2B
#define DRAW_PAIR 0x28    /* plus an ink from QUAD_INKS */
#define DRAW_INK 0x30     /* plus an ink */
#define DRAW_COLUMNS 0x38 /* plus the ninth bits of the two columns */
#define DRAW_TOP 0x3C     /* plus the ninth bit of the row */
#define DRAW_STORE 0x3E
#define DRAW_ORIENT 0x3F
#define DRAW_QUAD 0x40 /* and every byte above it */

#define MAX_GAP 32
#define RAW_PIXELS 4
#define INKS 8
#define QUAD_INKS 4      /* a quad can name only the first four */
#define CACHE_BYTES 4864 /* a multiple of 256 */

/* So many DRAW_END bytes end any code, even if its last instruction lacks all of its operands. */
#define END_BYTES (2 * RAW_PIXELS + 1)

#endif
