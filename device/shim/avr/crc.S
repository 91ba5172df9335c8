/* core/crc.h for the AVR. Every byte of a picture passes through here, at under ten cycles each.
 *
 * The table's halves each fill a page of RAM, so an index is the whole low byte of a pointer.
 * Between bytes, ZL holds the CRC's high byte and r24 its low byte.
 */
#include <avr/io.h>

.macro one_byte
    ld r0, X+
    eor ZL, r0
    mov YL, ZL
    ld ZL, Z
    eor ZL, r24
    ld r24, Y
.endm

    .section .bss
    .balign 256
    .global crc_table
crc_table:
    .skip 512

    .section .text.crc16, "ax", @progbits
    .global crc16
crc16:
    movw r18, YL
    movw XL, r24
    ldi ZH, hi8(crc_table)
    ldi YH, hi8(crc_table + 256)
    ldi ZL, 0xFF
    ldi r24, 0xFF
    rjmp 2f
1:
.rept 4
    one_byte
.endr
2:  subi r22, 4
    brcc 1b
    subi r22, -4
    breq 4f
3:  one_byte
    dec r22
    brne 3b
4:  mov r25, ZL
    movw YL, r18
    ret
