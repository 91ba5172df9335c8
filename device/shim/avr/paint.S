/* core/paint.h for the AVR, as threaded code.
 *
 * The bus takes six cycles a pixel, so a loop or a test for each pixel would double the time.
 * Instead, each of the 256 instruction bytes has straight-line code of its own, which ends by
 * jumping through a table to the next one's. That costs six cycles an instruction.
 *
 *   X         the next byte of the code
 *   Y         the display's data address
 *   ZH        the jump table's page
 *   r18..r25  inks 0 to 3, low byte first; `inks` in RAM has them too
 *   r0, r1, r16   scratch (interrupt handlers clear r1 for themselves)
 *   T flag    set inside a shape, with the place to go back to on the stack
 */
#include <avr/io.h>

#include "instructions.h"

#define LCD_COMMAND 0x4000
#define LCD_DATA 0x4100
#define LCD_COLUMNS 0x2A
#define LCD_ROWS 0x2B
#define LCD_PIXELS 0x2C

.macro next
    ld ZL, X+
    ijmp
.endm

.macro pixel ink
    st Y, 19 + 2 * (\ink)
    st Y, 18 + 2 * (\ink)
.endm

/* A pixel of the colour in r1:r0. */
.macro scratch_pixel
    st Y, r1
    st Y, r0
.endm

.macro command byte
    ldi r16, \byte
    sts LCD_COMMAND, r16
.endm

/* Sends a coordinate whose low byte is the next operand. */
.macro coordinate high
    ldi r16, \high
    st Y, r16
    ld r16, X+
    st Y, r16
.endm

    .section .text.paint, "ax", @progbits
    .global paint
paint:
    push r16
    push YL
    push YH
    movw XL, r24
    ldi YL, lo8(LCD_DATA)
    ldi YH, hi8(LCD_DATA)
.irp byte, 0, 1, 2, 3, 4, 5, 6, 7
    lds 18 + \byte, inks + \byte
.endr
    clt
    ldi ZH, pm_hi8(table)
    next

shape:
    brts end_of_shape
    ld r0, X+
    ld r16, X+
    cpi r16, hi8(CACHE_BYTES)
    brsh 1f
    push XL
    push XH
    mov XL, r0
    mov XH, r16
    subi XL, lo8(-(shape_cache))
    sbci XH, hi8(-(shape_cache))
    set
1:  next

stop:
    brtc leave
end_of_shape:
    pop XH
    pop XL
    clt
    next

leave:
    movw r24, XL
    sbiw r24, 1
    clr r1
    pop YH
    pop YL
    pop r16
    ret

/* Each gap enters this chain as many pixels before its end as it is long. */
.rept MAX_GAP
    pixel 0
.endr
end_of_gaps:
    next

long_gap:
    ld r16, X+
1:
.rept MAX_GAP
    pixel 0
.endr
    subi r16, 1
    brcs 2f
    rjmp 1b
2:  next

run:
    ld ZL, X+
    andi ZL, INKS - 1
    lsl ZL
    clr ZH
    subi ZL, lo8(-(inks))
    sbci ZH, hi8(-(inks))
    ld r0, Z+
    ld r1, Z
    ldi ZH, pm_hi8(table)
    ld r16, X+
    lsr r16
    brcc 1f
    scratch_pixel
1:  lsr r16
    brcc 2f
    scratch_pixel
    scratch_pixel
2:  breq 4f
3:
.rept 4
    scratch_pixel
.endr
    dec r16
    brne 3b
4:  next

raw:
.rept RAW_PIXELS
    ld r0, X+
    ld r1, X+
    scratch_pixel
.endr
    next

.irp ink, 0, 1, 2, 3
ink_\ink:
    ld 18 + 2 * \ink, X+
    ld 19 + 2 * \ink, X+
    sts inks + 2 * \ink, 18 + 2 * \ink
    sts inks + 2 * \ink + 1, 19 + 2 * \ink
    next
.endr

.irp ink, 1, 2, 3
dot_\ink:
    pixel \ink
    next
.endr

.irp ink, 4, 5, 6, 7
ink_\ink:
    ld r0, X+
    sts inks + 2 * \ink, r0
    ld r0, X+
    sts inks + 2 * \ink + 1, r0
    next
dot_\ink:
    lds r0, inks + 2 * \ink
    lds r1, inks + 2 * \ink + 1
    scratch_pixel
    next
pair_\ink:
    lds r0, inks + 2 * \ink
    lds r1, inks + 2 * \ink + 1
    scratch_pixel
    scratch_pixel
    next
.endr

.irp bits, 0, 1, 2, 3
columns_\bits:
    command LCD_COLUMNS
    coordinate (\bits>>1)
    coordinate (\bits&1)
    next
.endr

.irp bit, 0, 1
top_\bit:
    command LCD_ROWS
    coordinate \bit
    lds r16, last_row + 1
    st Y, r16
    lds r16, last_row
    st Y, r16
    command LCD_PIXELS
    next
.endr

/* The table fills a page of 256 words, so that an instruction's byte is the whole of ZL. */
    .section .text.paint_table, "ax", @progbits
    .balign 512
table:
    rjmp stop
.set length, 1
.rept MAX_GAP
    rjmp end_of_gaps - 4 * length
    .set length, length + 1
.endr
.irp ink, 1, 2, 3, 4, 5, 6, 7
    rjmp dot_\ink
.endr
    rjmp long_gap
    rjmp run
    rjmp raw
    rjmp shape
.irp ink, 4, 5, 6, 7
    rjmp pair_\ink
.endr
.irp ink, 0, 1, 2, 3, 4, 5, 6, 7
    rjmp ink_\ink
.endr
.irp bits, 0, 1, 2, 3
    rjmp columns_\bits
.endr
    rjmp top_0
    rjmp top_1
    rjmp stop /* STORE */
    rjmp stop /* ORIENT */

#define QUAD_BYTES 20 /* four pixels and `next` */
.set quad, DRAW_QUAD
.rept 256 - DRAW_QUAD
    rjmp quads + QUAD_BYTES * (quad - DRAW_QUAD)
    .set quad, quad + 1
.endr

quads:
.set quad, DRAW_QUAD
.rept 256 - DRAW_QUAD
    pixel (quad>>6)
    pixel (quad>>4&3)
    pixel (quad>>2&3)
    pixel (quad&3)
    next
    .set quad, quad + 1
.endr
