/* Short chains of almost locked sets.
 *
 * Two sets are joined by a digit when all its places in one see all its places in the other, so
 * that only one of them can hold it. Each search returns the pattern with the fewest cells.
 */
#include <limits.h>
#include <string.h>

#include "workspace.h"

typedef struct {
    const SudokuPosition *position;
    const Set *set;
    int count, words;
    const SetIndex *index;
} Search;

static Search prepare(SudokuWorkspace *workspace, const SudokuPosition *position) {
    Sets *sets = &workspace->sets;
    SetIndex *index = &workspace->index;
    Cells peers[SUDOKU_CELLS];
    position_peers(position, peers);
    list_sets(position, sets);
    int words = words_for(sets->count);
    for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
        bits_clear(index->in_cell[cell], words);
        for (Digits mask = position->masks[cell]; mask; mask &= mask - 1)
            bits_clear(index->reaching[candidate_at(lowest_bit(mask), cell)], words);
    }
    for (int i = 0; i < sets->count; i++) {
        Set *set = &sets->set[i];
        memset(set->reach, 0, sizeof set->reach);
        for (Cells cells = set->cells; cells_any(cells);)
            bits_add(index->in_cell[cells_take(&cells)], i);
        for (Digits left = set->digits; left; left &= left - 1) {
            int digit = lowest_bit(left);
            Cells places = places_for(position, digit);
            Cells reach = set->reach[digit] =
                seeing_all(peers, cells_and(places, set->cells), places);
            while (cells_any(reach))
                bits_add(index->reaching[candidate_at(digit, cells_take(&reach))], i);
        }
    }
    return (Search){position, sets->set, sets->count, words, index};
}

/* Writes the sets that share no cell with this one. */
static void apart_from(const Search *search, const Set *set, Word *apart) {
    bits_clear(apart, search->words);
    for (Cells cells = set->cells; cells_any(cells);)
        bits_or(apart, search->index->in_cell[cells_take(&cells)], search->words);
    for (int i = 0; i < search->words; i++)
        apart[i] = ~apart[i];
}

/* Writes those of the sets `apart` from this one that the digit joins to it. */
static void joined_by(const Search *search, const Set *set, int digit, const Word *apart,
                      Word *joined) {
    bits_copy(joined, apart, search->words);
    for (Cells own = cells_and(set->cells, places_for(search->position, digit)); cells_any(own);)
        bits_and(joined, search->index->reaching[candidate_at(digit, cells_take(&own))],
                 search->words);
}

/* The highest of these digits with a candidate that both sets reach, or -1. */
static int shared_reach(const Set *one, const Set *other, Digits digits) {
    int highest = -1;
    for (digits &= one->digits & other->digits; digits; digits &= digits - 1)
        if (cells_meet(one->reach[lowest_bit(digits)], other->reach[lowest_bit(digits)]))
            highest = lowest_bit(digits);
    return highest;
}

/* If the set lacks the digit `off`, it holds the digit `on`. */
static void write_link(const Search *search, const Set *set, int off, int on, SudokuChain *chain) {
    int digits[] = {off, on};
    for (int i = 0; i < 2; i++) {
        SudokuNode *node = &chain->nodes[chain->length++];
        node->digit = (uint64_t)digits[i];
        cells_store(cells_and(set->cells, places_for(search->position, digits[i])), node->cells);
    }
}

static void find_two(const Search *search, SudokuChain *chain) {
    int fewest = INT_MAX;
    for (const Set *first = search->set; first < search->set + search->count; first++) {
        if (2 * first->size >= fewest) /* it would have been found from the smaller set */
            return;
        Word apart[SET_WORDS], joined[SET_WORDS];
        apart_from(search, first, apart);
        for (Digits left = first->digits; left; left &= left - 1) {
            int x = lowest_bit(left);
            joined_by(search, first, x, apart, joined);
            FOR_EACH (number, joined, search->words) {
                const Set *second = &search->set[number];
                if (second < first || first->size + second->size >= fewest)
                    continue;
                int z = shared_reach(first, second, ~(1u << x));
                if (z < 0)
                    continue;
                fewest = first->size + second->size;
                chain->length = 0;
                write_link(search, first, z, x, chain);
                write_link(search, second, x, z, chain);
            }
        }
    }
}

/* By set, the sets that reach one of the same candidates and share no cell with it. */
static void list_partners(const Search *search, Word (*partners)[SET_WORDS]) {
    for (int i = 0; i < search->count; i++) {
        const Set *set = &search->set[i];
        Word apart[SET_WORDS];
        bits_clear(partners[i], search->words);
        for (Digits left = set->digits; left; left &= left - 1)
            for (Cells reach = set->reach[lowest_bit(left)]; cells_any(reach);) {
                int victim = candidate_at(lowest_bit(left), cells_take(&reach));
                bits_or(partners[i], search->index->reaching[victim], search->words);
            }
        apart_from(search, set, apart);
        bits_and(partners[i], apart, search->words);
    }
}

static void find_three(const Search *search, Word (*partners)[SET_WORDS], SudokuChain *chain) {
    int fewest = INT_MAX, words = search->words;
    list_partners(search, partners);
    for (const Set *middle = search->set; middle < search->set + search->count; middle++) {
        Word apart[SET_WORDS], joined[SIDE][SET_WORDS], lasts[SET_WORDS];
        if (middle->size + 2 >= fewest)
            return;
        apart_from(search, middle, apart);
        for (Digits left = middle->digits; left; left &= left - 1)
            joined_by(search, middle, lowest_bit(left), apart, joined[lowest_bit(left)]);
        for (Digits xs = middle->digits; xs; xs &= xs - 1)
            for (Digits ys = xs & (xs - 1); ys; ys &= ys - 1) {
                int x = lowest_bit(xs), y = lowest_bit(ys);
                FOR_EACH (one, joined[x], words) {
                    const Set *first = &search->set[one];
                    for (int i = 0; i < words; i++)
                        lasts[i] = joined[y][i] & partners[one][i];
                    FOR_EACH (other, lasts, words) {
                        const Set *last = &search->set[other];
                        int size = first->size + middle->size + last->size;
                        int z =
                            size < fewest ? shared_reach(first, last, ~(1u << x | 1u << y)) : -1;
                        if (z < 0)
                            continue;
                        fewest = size;
                        chain->length = 0;
                        write_link(search, first, z, x, chain);
                        write_link(search, middle, x, y, chain);
                        write_link(search, last, y, z, chain);
                    }
                }
            }
    }
}

void sudoku_find_joined_sets(SudokuWorkspace *workspace, const SudokuPosition *position, int count,
                             SudokuChain *chain) {
    Search search = prepare(workspace, position);
    chain->length = 0;
    if (count == 2)
        find_two(&search, chain);
    else
        find_three(&search, workspace->index.partners, chain);
}

/* For each of the stem's candidates, picks the smallest set that reaches both it and the victim.
 * Returns their number of cells, or INT_MAX if one is missing or two overlap. */
static int pick_petals(const Search *search, int stem, int victim, const Set **petals) {
    Cells used = {{0}};
    for (Digits left = search->position->masks[stem]; left; left &= left - 1) {
        int number =
            bits_first_shared(search->index->reaching[candidate_at(lowest_bit(left), stem)],
                              search->index->reaching[victim], search->words);
        if (number < 0 || cells_meet(used, search->set[number].cells))
            return INT_MAX;
        *petals = &search->set[number];
        used = cells_or(used, (*petals++)->cells);
    }
    return cells_count(used);
}

int sudoku_find_blossom(SudokuWorkspace *workspace, const SudokuPosition *position,
                        int fewest_petals, int most_petals, SudokuChain *chains) {
    Search search = prepare(workspace, position);
    int best = -1, fewest = INT_MAX;
    for (int stem = 0; stem < SUDOKU_CELLS; stem++) {
        Digits own = position->masks[stem];
        if (mask_size[own] < fewest_petals || mask_size[own] > most_petals)
            continue;
        for (Digits others = EVERY_DIGIT ^ own; others; others &= others - 1)
            for (Cells victims = places_for(position, lowest_bit(others)); cells_any(victims);) {
                const Set *petals[SIDE];
                int z = lowest_bit(others), count = 0;
                int size =
                    pick_petals(&search, stem, candidate_at(z, cells_take(&victims)), petals);
                if (size >= fewest)
                    continue;
                best = stem, fewest = size;
                for (Digits left = own; left; left &= left - 1, count++) {
                    chains[count].length = 0;
                    write_link(&search, petals[count], lowest_bit(left), z, &chains[count]);
                }
            }
    }
    return best;
}
