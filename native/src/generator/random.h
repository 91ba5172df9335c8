/* Random numbers that are the same on every platform. */
#ifndef RANDOM_H
#define RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

/* The SplitMix64 algorithm of Steele, Lea and Flood. */
static inline uint64_t random_next(Random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

/* The seed is scrambled, or seeds one increment apart would share all but one of their numbers. */
static inline Random random_from(uint64_t seed) {
    Random scrambler = {seed};
    return (Random){random_next(&scrambler)};
}

static inline int random_below(Random *random, int bound) {
    return (int)((random_next(random) >> 32) * (uint64_t)bound >> 32);
}

/* Writes 0 to count - 1 in a random order. */
static inline void random_order(Random *random, uint8_t *order, int count) {
    for (int i = 0; i < count; i++) {
        int other = random_below(random, i + 1);
        order[i] = other == i ? 0 : order[other];
        order[other] = (uint8_t)i;
    }
}

#endif
