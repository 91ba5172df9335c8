/* Suppose a candidate, and follow the singles that come of it. Cages play no part. */
#include <string.h>

#include "bitsets.h"
#include "choices.h"

enum { NONE = -1, REFUTED = -2 };

/* By choice, the options that are left, each as the bit of its place. */
typedef struct {
    uint16_t left[CHOICES];
} Options;

/* A supposition while it is being followed. */
typedef struct {
    Options options;
    SudokuTrial *trial;
    int followed; /* how many of its true candidates have had their rivals removed */
    Word true_ones[SUDOKU_CANDIDATE_WORDS];
    /* For each candidate that it has removed, the true one that did so, as an index in `forced`;
     * or REFUTED less the number of the inner trial that did. */
    int16_t cause[SUDOKU_CANDIDATES];
    /* The choices that have just dropped to one option or none. */
    Word narrowed[(CHOICES + 63) / 64];
} Follower;

static Options options_in(const SudokuPosition *position) {
    Options options = {{0}};
    for (int cell = 0; cell < SUDOKU_CELLS; cell++)
        for (Digits mask = options.left[cell] = position->masks[cell]; mask; mask &= mask - 1)
            for (int kind = 0; kind < 3; kind++)
                options.left[unit_choice(lowest_bit(mask), cell_units[cell][kind])] |=
                    (uint16_t)(1u << cell_places[cell][kind]);
    return options;
}

static bool is_live(const Options *options, int candidate) {
    return options->left[candidate % SUDOKU_CELLS] >> candidate / SUDOKU_CELLS & 1;
}

static inline void narrow(Follower *follower, int choice, int place) {
    unsigned left = follower->options.left[choice] &= (uint16_t)~(1u << place);
    follower->narrowed[choice >> 6] |= (Word)!several(left) << (choice & 63);
}

static inline void remove_option(Follower *follower, int digit, int cell, int cause) {
    follower->cause[candidate_at(digit, cell)] = (int16_t)cause;
    narrow(follower, cell, digit);
    for (int kind = 0; kind < 3; kind++)
        narrow(follower, unit_choice(digit, cell_units[cell][kind]), cell_places[cell][kind]);
}

static void force(Follower *follower, int candidate, int choice) {
    SudokuTrial *trial = follower->trial;
    trial->forced[trial->count] = (int16_t)candidate;
    trial->reasons[trial->count++] = (int16_t)choice;
    bits_add(follower->true_ones, candidate);
}

/* Looks through the choices that were narrowed, for new singles. False if one has no option. */
static bool take_singles(Follower *follower) {
    enum { WORDS = sizeof follower->narrowed / sizeof(Word) };
    FOR_EACH (choice, follower->narrowed, WORDS) {
        unsigned left = follower->options.left[choice];
        if (!left) {
            follower->trial->clash = (int16_t)choice;
            return false;
        }
        int single = option_of(choice, lowest_bit(left));
        if (!bits_have(follower->true_ones, single))
            force(follower, single, choice);
    }
    bits_clear(follower->narrowed, WORDS);
    return true;
}

/* Breadth first, so that the nearest clash is the one found. */
static void spread(Follower *follower) {
    const uint16_t *left = follower->options.left;
    while (take_singles(follower) && follower->followed < follower->trial->count) {
        int cause = follower->followed++, candidate = follower->trial->forced[cause];
        int digit = candidate / SUDOKU_CELLS, cell = candidate % SUDOKU_CELLS;
        for (Digits others = left[cell] & ~(1u << digit); others; others &= others - 1)
            remove_option(follower, lowest_bit(others), cell, cause);
        for (int kind = 0; kind < 3; kind++) {
            int unit = cell_units[cell][kind];
            unsigned others = left[unit_choice(digit, unit)] & ~(1u << cell_places[cell][kind]);
            for (; others; others &= others - 1)
                remove_option(follower, digit, unit_cells[unit][lowest_bit(others)], cause);
        }
    }
}

static void follow(Follower *follower, const Options *before, int start, SudokuTrial *trial) {
    follower->options = *before;
    follower->trial = trial;
    follower->followed = 0;
    memset(follower->true_ones, 0, sizeof follower->true_ones);
    memset(follower->narrowed, 0, sizeof follower->narrowed);
    trial->count = 0;
    trial->clash = NONE;
    force(follower, start, NONE);
    spread(follower);
}

/* A search back from a clash, for the candidates that it rests on. */
typedef struct {
    const Follower *follower;
    const Options *position, *before;
    const SudokuTrial *inner;
    Word counted[SUDOKU_CANDIDATE_WORDS];
} Support;

static void count_choice(Support *support, int choice, int single);

static void count_false(Support *support, int candidate) {
    SudokuTrial *trial = support->follower->trial;
    if (bits_have(support->counted, candidate))
        return;
    bits_add(support->counted, candidate);
    trial->size++;
    if (!is_live(support->before, candidate)) {
        bits_add(trial->inherited, candidate);
        return;
    }
    int cause = support->follower->cause[candidate];
    if (cause <= REFUTED) {
        const SudokuTrial *inner = &support->inner[REFUTED - cause];
        trial->size += inner->size;
        FOR_EACH (other, inner->inherited, SUDOKU_CANDIDATE_WORDS)
            count_false(support, other);
    } else if (cause > 0 && !bits_have(support->counted, trial->forced[cause])) {
        bits_add(support->counted, trial->forced[cause]);
        trial->size++;
        count_choice(support, trial->reasons[cause], trial->forced[cause]);
    }
}

static void count_choice(Support *support, int choice, int single) {
    for (unsigned places = support->position->left[choice]; places; places &= places - 1)
        if (option_of(choice, lowest_bit(places)) != single)
            count_false(support, option_of(choice, lowest_bit(places)));
}

/* Fills in the `size` and `inherited` of a trial that has come to a clash. */
static void measure(const Follower *follower, const Options *position, const Options *before,
                    const SudokuTrial *inner) {
    Support support = {follower, position, before, inner, {0}};
    follower->trial->size = 1;
    memset(follower->trial->inherited, 0, sizeof follower->trial->inherited);
    count_choice(&support, follower->trial->clash, NONE);
}

void sudoku_suppose_each(const SudokuPosition *position, int32_t *outcomes) {
    Options options = options_in(position);
    for (int start = 0; start < SUDOKU_CANDIDATES; start++) {
        outcomes[start] = 0;
        if (!is_live(&options, start))
            continue;
        Follower follower;
        SudokuTrial trial;
        follow(&follower, &options, start, &trial);
        if (trial.clash != NONE) {
            measure(&follower, &options, &options, NULL);
            outcomes[start] = -trial.size;
            continue;
        }
        for (int cell = 0; cell < SUDOKU_CELLS; cell++)
            outcomes[start] += mask_size[follower.options.left[cell]];
    }
}

/* Tries each candidate that is left in the outer trial, and removes those that fail. Returns the
 * new number of inner trials. */
static int refute_within(Follower *outer, const Options *position, SudokuTrial *inner, int count) {
    /* What follows from a supposition with no clash leads to none itself. */
    Word harmless[SUDOKU_CANDIDATE_WORDS];
    bits_copy(harmless, outer->true_ones, SUDOKU_CANDIDATE_WORDS);
    for (int digit = SIDE - 1; digit >= 0; digit--)
        for (int cell = SUDOKU_CELLS - 1; cell >= 0; cell--) {
            int start = candidate_at(digit, cell);
            if (!(outer->options.left[cell] >> digit & 1) || bits_have(harmless, start))
                continue;
            Follower follower;
            follow(&follower, &outer->options, start, &inner[count]);
            if (inner[count].clash == NONE) {
                bits_or(harmless, follower.true_ones, SUDOKU_CANDIDATE_WORDS);
                continue;
            }
            measure(&follower, position, &outer->options, NULL);
            remove_option(outer, digit, cell, REFUTED - count++);
            spread(outer);
            if (outer->trial->clash != NONE)
                return count;
        }
    return count;
}

int sudoku_suppose(const SudokuPosition *position, int start, SudokuTrial *trials) {
    Options options = options_in(position);
    Follower outer;
    follow(&outer, &options, start, trials);
    int count = 0;
    for (int before = -1; trials->clash == NONE && count != before;) {
        before = count;
        count = refute_within(&outer, &options, trials + 1, count);
    }
    if (trials->clash == NONE)
        return 0;
    measure(&outer, &options, &options, trials + 1);
    return 1 + count;
}
