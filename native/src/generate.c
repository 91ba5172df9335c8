/* Makes puzzles: fill a grid, dig givens out, and if that leaves too many, walk to a sparser one.
 *
 * The questions go to the search in groups, to keep its lanes busy. The groups' sizes do not depend
 * on the path, so neither does the puzzle. Changing a constant here changes every seed's puzzle.
 */
#include "generate.h"

#include <string.h>

#include "random.h"

enum {
    RUN = 8,          /* givens tried at once while most can go */
    SPARSE = 36,      /* with this few givens, most cannot */
    SIFT = 24,        /* givens tried at once from then on */
    DROPS = 8,        /* givens that a step of the walk tries to replace */
    MOST_LISTED = 32, /* solutions listed for each of those */
    PATIENCE = 25,    /* steps without losing a given before the walk starts afresh */
};

typedef struct {
    uint8_t cell, digit;
} Given;

/* Always has exactly one solution. */
typedef struct {
    Given givens[CELLS];
    int count;
    int needed; /* the first so many givens are known to be needed; the rest are untried */
} Puzzle;

static void board_from_puzzle(Board *board, const Puzzle *puzzle) {
    Places places = {0};
    for (int i = 0; i < puzzle->count; i++) {
        Given given = puzzle->givens[i];
        places.cells[given.digit][band_of(given.cell)] |= bit_of(given.cell);
    }
    board_from_givens(board, &places);
}

static void empty_cell(Board *board, int cell) {
    for (int digit = 0; digit < DIGITS; digit++)
        board->places.cells[digit][band_of(cell)] |= bit_of(cell);
    board->settled[band_of(cell)] &= ~bit_of(cell);
}

/* The board with any digit but the given's in its cell. It has a solution only if the given is
 * needed, and finding one solution is cheaper than counting two. */
static void contradict(Board *other, const Board *board, Given given) {
    *other = *board;
    empty_cell(other, given.cell);
    other->places.cells[given.digit][band_of(given.cell)] ^= bit_of(given.cell);
}

static void remove_givens(Puzzle *puzzle, int first, int count) {
    puzzle->count -= count;
    memmove(puzzle->givens + first, puzzle->givens + first + count,
            (size_t)(puzzle->count - first) * sizeof(Given));
}

static void shuffle_givens(Puzzle *puzzle, Random *random) {
    for (int i = puzzle->count - 1; i > 0; i--) {
        int other = random_below(random, i + 1);
        Given given = puzzle->givens[i];
        puzzle->givens[i] = puzzle->givens[other];
        puzzle->givens[other] = given;
    }
}

/* A reordering of the rows, or of the columns, that keeps the boxes whole. */
static void shuffle_lines(Random *random, int lines[9]) {
    uint8_t thirds[3], within[3];
    random_order(random, thirds, 3);
    for (int third = 0; third < 3; third++) {
        random_order(random, within, 3);
        for (int line = 0; line < 3; line++)
            lines[3 * third + line] = 3 * thirds[third] + within[line];
    }
}

/* A random full grid, its givens in a random order. */
static void fill(const Path *path, Random *random, Puzzle *puzzle) {
    /* The three boxes on the diagonal share no unit, and any filling of them can be completed. */
    uint8_t digits[DIGITS];
    *puzzle = (Puzzle){0};
    for (int box = 0; box < 3; box++) {
        random_order(random, digits, DIGITS);
        for (int i = 0; i < DIGITS; i++) {
            int cell = (3 * box + i / 3) * 9 + 3 * box + i % 3;
            puzzle->givens[puzzle->count++] = (Given){(uint8_t)cell, digits[i]};
        }
    }
    Job job;
    board_from_puzzle(&job.board, puzzle);
    path->run_jobs(&job, 1, 1);

    /* The search favours low digits and certain cells; relabelling and shuffling hide that. */
    int rows[9], columns[9];
    shuffle_lines(random, rows);
    shuffle_lines(random, columns);
    random_order(random, digits, DIGITS);
    puzzle->count = 0;
    for (int digit = 0; digit < DIGITS; digit++)
        for (int band = 0; band < BANDS; band++)
            for (uint32_t cells = job.seen.cells[digit][band]; cells; cells &= cells - 1) {
                int cell = cell_at(band, first_bit(cells));
                int moved = rows[cell / 9] * 9 + columns[cell % 9];
                puzzle->givens[puzzle->count++] = (Given){(uint8_t)moved, digits[digit]};
            }
    shuffle_givens(puzzle, random);
}

static int smaller(int one, int other) { return one < other ? one : other; }

/* Tries up to `most` givens, each on the hope that those before it have gone, and removes them as
 * far as the first that is needed. */
static void remove_run(const Path *path, Puzzle *puzzle, int most) {
    Job jobs[RUN];
    Board board;
    const Given *untried = puzzle->givens + puzzle->needed;
    int count = smaller(smaller(RUN, most), puzzle->count - puzzle->needed);
    board_from_puzzle(&board, puzzle);
    for (int i = 0; i < count; i++) {
        contradict(&jobs[i].board, &board, untried[i]);
        empty_cell(&board, untried[i].cell);
    }
    path->run_jobs(jobs, (size_t)count, 1);

    int spare = 0;
    while (spare < count && !jobs[spare].found) spare++;
    remove_givens(puzzle, puzzle->needed, spare);
    if (spare < count) puzzle->needed++;
}

/* Tries givens each on its own. The needed ones stay needed whatever else goes, but only one of the
 * spare ones can go before the rest are tried again. */
static void sift(const Path *path, Puzzle *puzzle) {
    Job jobs[SIFT];
    Board board;
    Given spare[SIFT];
    const Given *untried = puzzle->givens + puzzle->needed;
    int count = smaller(SIFT, puzzle->count - puzzle->needed), spares = 0;
    board_from_puzzle(&board, puzzle);
    for (int i = 0; i < count; i++) contradict(&jobs[i].board, &board, untried[i]);
    path->run_jobs(jobs, (size_t)count, 1);

    for (int i = 0; i < count; i++) {
        if (jobs[i].found)
            puzzle->givens[puzzle->needed++] = untried[i];
        else
            spare[spares++] = untried[i];
    }
    memcpy(puzzle->givens + puzzle->needed, spare, (size_t)spares * sizeof(Given));
    if (spares) remove_givens(puzzle, puzzle->needed, 1);
}

/* Removes givens until `target` are left or every one is needed. */
static void dig(const Path *path, Puzzle *puzzle, int target) {
    while (puzzle->count > target && puzzle->needed < puzzle->count) {
        if (puzzle->count > SPARSE)
            remove_run(path, puzzle, puzzle->count - target);
        else
            sift(path, puzzle);
    }
}

/* Lists the givens, in cells other than `skip`, that exactly one of the job's solutions has. */
static int list_deciders(const Job *job, int skip, Given *deciders) {
    int count = 0;
    for (int digit = 0; digit < DIGITS; digit++)
        for (int band = 0; band < BANDS; band++) {
            uint32_t cells = job->seen.cells[digit][band] & ~job->seen_again.cells[digit][band];
            for (; cells; cells &= cells - 1) {
                int cell = cell_at(band, first_bit(cells));
                if (cell != skip) deciders[count++] = (Given){(uint8_t)cell, (uint8_t)digit};
            }
        }
    return count;
}

/* One step of the walk from a minimal puzzle: drops a given, and adds another that singles out one
 * of the solutions this lets in. The new puzzle may have givens to spare. */
static void replace_a_given(const Path *path, Random *random, Puzzle *puzzle) {
    Job jobs[DROPS];
    Board board;
    shuffle_givens(puzzle, random);
    board_from_puzzle(&board, puzzle);
    for (int i = 0; i < DROPS; i++) {
        jobs[i].board = board;
        empty_cell(&jobs[i].board, puzzle->givens[i].cell);
    }
    path->run_jobs(jobs, DROPS, MOST_LISTED);

    for (int i = 0; i < DROPS; i++) {
        if (jobs[i].found == MOST_LISTED) continue; /* the list may be incomplete */
        Given deciders[CELLS * DIGITS];
        int count = list_deciders(&jobs[i], puzzle->givens[i].cell, deciders);
        if (count == 0) continue;
        puzzle->givens[i] = puzzle->givens[0];
        puzzle->givens[0] = deciders[random_below(random, count)];
        puzzle->needed = 1;
        return;
    }
}

/* Digs and walks towards `target` givens, giving up if it stops getting nearer. */
static void walk(const Path *path, Random *random, Puzzle *puzzle, int target) {
    dig(path, puzzle, target);
    for (int idle = 0; puzzle->count > target && idle < PATIENCE; idle++) {
        int before = puzzle->count;
        replace_a_given(path, random, puzzle);
        dig(path, puzzle, target);
        if (puzzle->count < before) idle = 0;
    }
}

static void write_grid(const Puzzle *puzzle, uint8_t *grid) {
    memset(grid, 0, CELLS);
    for (int i = 0; i < puzzle->count; i++)
        grid[puzzle->givens[i].cell] = (uint8_t)(puzzle->givens[i].digit + 1);
}

void generate_with_givens(const Path *path, uint64_t seed, int givens, uint8_t *grid) {
    Random random = random_from(seed);
    Puzzle puzzle;
    do {
        fill(path, &random, &puzzle);
        walk(path, &random, &puzzle, givens);
    } while (puzzle.count > givens);
    write_grid(&puzzle, grid);
}

void generate_minimal(const Path *path, uint64_t seed, uint8_t *grid) {
    Random random = random_from(seed);
    Puzzle puzzle;
    fill(path, &random, &puzzle);
    dig(path, &puzzle, 0);
    write_grid(&puzzle, grid);
}
