/* Between 81 characters and bits, a band at a time. On easy puzzles this is much of the work.
 *
 * A band's 27 characters travel as two overlapping halves, cells 0 to 15 and 11 to 26, so that no
 * load or store strays outside them.
 */
#ifndef TEXT_AVX2_H
#define TEXT_AVX2_H

#include "lanes.h"

enum { SECOND_HALF = BAND_CELLS - 16 };

INLINE uint32_t cells_with(__m256i characters, char character) {
    __m256i matches = _mm256_cmpeq_epi8(characters, _mm256_set1_epi8(character));
    return (uint32_t)_mm256_movemask_epi8(matches);
}

/* False if a character is neither a digit nor a dot. */
INLINE bool read_givens(const char *text, Places *givens) {
    /* Moves each character to the byte that matches its cell's bit; -1 leaves a zero. */
    const __m256i digits = _mm256_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, -1, 9, 10, 11, 12, 13, 14, 4,
                                            5, 6, -1, 7, 8, 9, 10, 11, 12, 13, 14, 15, -1, -1, -1);
    uint32_t understood = ALL_CELLS;
    UNROLL for (int band = 0; band < BANDS; band++, text += BAND_CELLS) {
        __m128i first = _mm_loadu_si128((const void *)text);
        __m128i second = _mm_loadu_si128((const void *)(text + SECOND_HALF));
        __m256i characters = _mm256_shuffle_epi8(_mm256_set_m128i(second, first), digits);
        uint32_t known = cells_with(characters, '.') | cells_with(characters, '0');
        UNROLL for (int digit = 0; digit < DIGITS; digit++) {
            givens->cells[digit][band] = cells_with(characters, (char)('1' + digit));
            known |= givens->cells[digit][band];
        }
        understood &= known;
    }
    return understood == ALL_CELLS;
}

/* For each character of the two halves: `value` if its cell is in `cells`, or else zero. */
INLINE __m256i value_at(uint32_t cells, char value) {
    const __m256i byte = _mm256_setr_epi8(0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 2, 1, 1, 1,
                                          1, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3);
    const __m256i bit =
        _mm256_setr_epi8(1, 2, 4, 8, 16, 32, 64, -128, 1, 4, 8, 16, 32, 64, -128, 1, 16, 32, 64,
                         -128, 1, 2, 4, 16, 32, 64, -128, 1, 2, 4, 8, 16);
    __m256i bytes = _mm256_shuffle_epi8(_mm256_set1_epi32((int)cells), byte);
    return _mm256_cmpeq_epi8(bytes & bit, bit) & _mm256_set1_epi8(value);
}

INLINE void write_solution(const Places *solution, char *text) {
    UNROLL for (int band = 0; band < BANDS; band++, text += BAND_CELLS) {
        /* Builds the printed digits in binary: four steps, not nine. */
        __m256i characters = _mm256_set1_epi8('0');
        UNROLL for (int value = 1; value <= 8; value *= 2) {
            uint32_t cells = 0;
            UNROLL for (int digit = 0; digit < DIGITS; digit++) if ((digit + 1) & value) cells |=
                solution->cells[digit][band];
            characters |= value_at(cells, (char)value);
        }
        _mm_storeu_si128((void *)text, _mm256_castsi256_si128(characters));
        _mm_storeu_si128((void *)(text + SECOND_HALF), _mm256_extracti128_si256(characters, 1));
    }
}

#endif
