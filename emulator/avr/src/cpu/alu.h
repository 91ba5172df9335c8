/* Arithmetic and logic. Each function returns its result and updates the flags in `sreg`. */
#ifndef ALU_H
#define ALU_H

#include "board.h"

#define SIGN_FLAGS (FLAG_S | FLAG_V | FLAG_N | FLAG_Z)

static inline void set_flags(unsigned *sreg, unsigned affected, unsigned flags) {
    *sreg = (*sreg & ~affected) | flags;
}

/* Each argument is 0 or 1. */
static inline unsigned sign_flags(unsigned zero, unsigned negative, unsigned overflow) {
    return zero * FLAG_Z | ((negative * (FLAG_N | FLAG_S)) ^ (overflow * (FLAG_V | FLAG_S)));
}

/* Bit n of a ^ b ^ result is the carry or borrow into bit n, for a sum and a difference alike. */
static inline uint8_t finish_sum(unsigned *sreg, unsigned a, unsigned b, unsigned result) {
    unsigned carries = a ^ b ^ result, carry = carries >> 8 & 1;
    unsigned overflow = (carries >> 7 & 1) ^ carry;
    unsigned flags = sign_flags(!(uint8_t)result, result >> 7 & 1, overflow);
    set_flags(sreg, FLAG_H | SIGN_FLAGS | FLAG_C, flags | carry | (carries << 1 & FLAG_H));
    return (uint8_t)result;
}

static inline uint8_t add(unsigned *sreg, unsigned a, unsigned b, unsigned carry) {
    return finish_sum(sreg, a, b, a + b + carry);
}

static inline uint8_t subtract(unsigned *sreg, unsigned a, unsigned b) {
    return finish_sum(sreg, a, b, a - b);
}

/* Z can only be cleared here, so that it describes all the bytes of a longer number. */
static inline uint8_t subtract_with_carry(unsigned *sreg, unsigned a, unsigned b) {
    unsigned before = *sreg;
    uint8_t result = finish_sum(sreg, a, b, a - b - (before & FLAG_C));
    *sreg &= before | ~(unsigned)FLAG_Z;
    return result;
}

/* For ADIW and SBIW. */
static inline uint16_t finish_word_sum(unsigned *sreg, unsigned a, unsigned result) {
    unsigned carries = a ^ result, carry = carries >> 16 & 1;
    unsigned flags = sign_flags(!(uint16_t)result, result >> 15 & 1, (carries >> 15 & 1) ^ carry);
    set_flags(sreg, SIGN_FLAGS | FLAG_C, flags | carry);
    return (uint16_t)result;
}

static inline uint8_t logic(unsigned *sreg, uint8_t result) {
    set_flags(sreg, SIGN_FLAGS, sign_flags(!result, result >> 7, 0));
    return result;
}

/* For INC and DEC, which leave the carry alone and overflow at one result only. */
static inline uint8_t count(unsigned *sreg, uint8_t result, uint8_t overflowed) {
    set_flags(sreg, SIGN_FLAGS, sign_flags(!result, result >> 7, result == overflowed));
    return result;
}

static inline uint8_t shift_right(unsigned *sreg, unsigned value, unsigned top_bit) {
    unsigned result = top_bit << 7 | value >> 1, carry = value & 1;
    set_flags(sreg, SIGN_FLAGS | FLAG_C, sign_flags(!result, top_bit, top_bit ^ carry) | carry);
    return (uint8_t)result;
}

/* The fractional multiplications shift by one. The carry is bit 15 from before the shift. */
static inline uint16_t multiply(unsigned *sreg, int a, int b, unsigned shift) {
    uint16_t product = (uint16_t)(a * b), result = (uint16_t)(product << shift);
    set_flags(sreg, FLAG_Z | FLAG_C, (result ? 0 : FLAG_Z) | product >> 15);
    return result;
}

#endif
