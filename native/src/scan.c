/* Finds the puzzles in lines that are too plain to need a real reader. */
#include <string.h>

#include "sudoku.h"

enum { MOST_LABEL = 20, MOST_TAIL = 256, STEP = 16 };

static bool is_digit(unsigned char c) { return (unsigned char)(c - '0') < 10; }

/* 81 digits and dots, some of them empty: a full grid may be an earlier puzzle's solution. The
 * loop has no branch, and a length that vectors divide, so that compilers vectorise it. */
static bool is_puzzle(const char *text) {
    unsigned char last = (unsigned char)text[SUDOKU_CELLS - 1];
    unsigned char stray = 0, empty = 0;
    for (int i = 0; i < SUDOKU_CELLS - 1; i++) {
        unsigned char c = (unsigned char)text[i];
        stray |= (unsigned char)(!is_digit(c) & (c != '.'));
        empty |= (unsigned char)((c == '.') | (c == '0'));
    }
    return !stray && (is_digit(last) || last == '.') && (empty || last == '.' || last == '0');
}

/* The length of a row number or a hash, with the comma or blank after it; 0 if there is none. */
static size_t label_length(const char *line) {
    size_t length = 0;
    while (length < MOST_LABEL &&
           (is_digit((unsigned char)line[length]) || (line[length] >= 'a' && line[length] <= 'f')))
        length++;
    return length && (line[length] == ',' || line[length] == ' ') ? length + 1 : 0;
}

static unsigned char is_odd(unsigned char c) {
    return (unsigned char)(((c < ' ') & (c != '\t')) | (c > 'z') | (c == '"') | (c == '*') |
                           (c == ':') | (c == '<') | (c == '['));
}

/* Nothing, or a separator and then text that cannot belong to another format. */
static bool is_tail(const char *tail, size_t length) {
    if (!length)
        return true;
    if (length > MOST_TAIL || !memchr(" \t,;#", tail[0], 5))
        return false;
    unsigned char odd = 0;
    for (; length >= STEP; tail += STEP, length -= STEP)
        for (int i = 0; i < STEP; i++)
            odd |= is_odd((unsigned char)tail[i]);
    for (size_t i = 0; i < length; i++)
        odd |= is_odd((unsigned char)tail[i]);
    return !odd;
}

/* Where the puzzle starts, or NULL if the line is not plain. */
static const char *puzzle_in(const char *line, size_t length) {
    if (length && line[length - 1] == '\r')
        length--;
    if (length < SUDOKU_CELLS)
        return NULL;
    if (is_puzzle(line))
        return is_tail(line + SUDOKU_CELLS, length - SUDOKU_CELLS) ? line : NULL;
    size_t label = label_length(line), end = label + SUDOKU_CELLS;
    bool plain = label && end <= length && is_puzzle(line + label);
    return plain && is_tail(line + end, length - end) ? line + label : NULL;
}

size_t sudoku_scan(const char *text, size_t size, size_t most, char *puzzles, size_t *used) {
    size_t count = 0, start = 0;
    for (; count < most; count++) {
        const char *line = text + start;
        const char *end = memchr(line, '\n', size - start);
        const char *puzzle = end ? puzzle_in(line, (size_t)(end - line)) : NULL;
        if (!puzzle)
            break;
        memcpy(puzzles + count * SUDOKU_CELLS, puzzle, SUDOKU_CELLS);
        start += (size_t)(end - line) + 1;
    }
    *used = start;
    return count;
}
