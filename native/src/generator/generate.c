/* Makes puzzles: fill a grid, dig givens out, and if that leaves too many, walk to a sparser one.
 *
 * The walk's boards go to the search in groups, to keep its lanes busy. The groups' sizes do not
 * depend on the path, so neither does the puzzle. Changing a constant here changes every seed's
 * puzzle.
 */
#include "generate.h"

#include <string.h>

#include "draft.h"
#include "grader/forecast.h"

enum {
    DROPS = 8,           /* givens that a step of a walk tries to replace */
    PICKS = 12,          /* of the swaps found, those compared on the way down */
    MAX_IDLE_STEPS = 20, /* steps without losing a given before that walk starts afresh */
    TRIES = 24,          /* of the swaps found, those forecast on the way to a technique */
    MAX_WALK_STEPS = 20, /* steps before that walk gives up */
};

/* How many solutions a puzzle may have once a given is dropped: from `fewest` to below `limit`. The
 * more there are, the slower they are to list, and the more a swap changes the puzzle. */
typedef struct {
    uint64_t fewest, limit;
} SolutionRange;

static const SolutionRange few_solutions = {2, 24}, many_solutions = {8, 64};

/* A change that leaves a puzzle with one solution: a new given in place of the one at `index`. */
typedef struct {
    int index;
    Given given;
} Swap;

enum { MOST_SWAPS = DROPS * CELLS * DIGITS };

/* Drops each of a few givens, and lists the solutions that the puzzle then has. A digit that
 * only one of those solutions has in some cell can take the given's place. */
static int list_swaps(const Path *path, Random *random, Draft *draft, SolutionRange range,
                      Swap *swaps) {
    Job jobs[DROPS];
    shuffle_givens(draft, random);
    for (int i = 0; i < DROPS; i++) {
        Places givens = places_of(draft);
        toggle(&givens, draft->givens[i]);
        board_from_givens(&jobs[i].board, &givens);
    }
    path->run_jobs(jobs, DROPS, range.limit);

    int count = 0;
    for (int i = 0; i < DROPS; i++) {
        const Job *job = &jobs[i];
        if (job->found < range.fewest || job->found == range.limit)
            continue;
        for (int digit = 0; digit < DIGITS; digit++)
            for (int band = 0; band < BANDS; band++) {
                uint32_t cells = job->seen.cells[digit][band] & ~job->seen_again.cells[digit][band];
                for (; cells; cells &= cells - 1) {
                    Given given = {(uint8_t)cell_at(band, first_bit(cells)), (uint8_t)digit};
                    if (given.cell != draft->givens[i].cell)
                        swaps[count++] = (Swap){i, given};
                }
            }
    }
    return count;
}

/* How much a new given overlaps the others. One that overlaps little adds more information,
 * and so is likelier to make another given redundant. */
static int overlap(const Draft *draft, Swap swap) {
    int row = swap.given.cell / 9, column = swap.given.cell % 9, count = 0;
    for (int i = 0; i < draft->count; i++) {
        if (i == swap.index)
            continue;
        Given other = draft->givens[i];
        bool band = other.cell / 27 == row / 3, stack = other.cell % 9 / 3 == column / 3;
        count += other.cell / 9 == row || other.cell % 9 == column || (band && stack);
        if (other.digit == swap.given.digit)
            count += 1 + (band || stack);
    }
    return count;
}

/* One step of the walk from a minimal puzzle. The new puzzle may have redundant givens. */
static void replace_a_given(const Path *path, Random *random, Draft *draft) {
    Swap swaps[MOST_SWAPS];
    int count = list_swaps(path, random, draft, few_solutions, swaps);
    if (count == 0)
        return;
    Swap best = swaps[random_below(random, count)];
    for (int i = 1; i < PICKS; i++) {
        Swap swap = swaps[random_below(random, count)];
        if (overlap(draft, swap) < overlap(draft, best))
            best = swap;
    }
    draft->givens[best.index] = draft->givens[0];
    draft->givens[0] = best.given;
    draft->needed = 1;
}

/* Digs and walks towards `target` givens, giving up if it stops getting nearer. */
static void walk(const Path *path, Random *random, Draft *draft, int target) {
    draft_dig(path, draft, target);
    for (int idle = 0; draft->count > target && idle < MAX_IDLE_STEPS; idle++) {
        int before = draft->count;
        replace_a_given(path, random, draft);
        draft_dig(path, draft, target);
        if (draft->count < before)
            idle = 0;
    }
}

static void make_draft(const Path *path, Random *random, int givens, Draft *draft) {
    do {
        draft_fill(path, random, draft);
        walk(path, random, draft, givens);
    } while (draft->count > givens);
}

static void write_grid(const Draft *draft, uint8_t *grid) {
    memset(grid, 0, CELLS);
    for (int i = 0; i < draft->count; i++)
        grid[draft->givens[i].cell] = (uint8_t)(draft->givens[i].digit + 1);
}

void generate_with_givens(const Path *path, uint64_t seed, int givens, uint8_t *grid) {
    Random random = random_from(seed);
    Draft draft;
    make_draft(path, &random, givens, &draft);
    write_grid(&draft, grid);
}

void generate_minimal(const Path *path, uint64_t seed, uint8_t *grid) {
    Random random = random_from(seed);
    Draft draft;
    draft_fill(path, &random, &draft);
    draft_dig(path, &draft, 0);
    write_grid(&draft, grid);
}

/* Moves to the most promising of a few neighbours with as many givens. True if that one fits. */
static bool step_towards(const Path *path, Random *random, Draft *draft, int goal) {
    Swap swaps[MOST_SWAPS];
    int count = list_swaps(path, random, draft, many_solutions, swaps);
    const Draft start = *draft;
    Forecast best = EASY;
    for (int tried = 0; tried < TRIES && count > 0 && best != FITTING; tried++) {
        int pick = random_below(random, count);
        Draft neighbour = start;
        neighbour.givens[swaps[pick].index] = swaps[pick].given;
        swaps[pick] = swaps[--count];

        uint8_t grid[CELLS];
        write_grid(&neighbour, grid);
        Forecast outlook = forecast(grid, goal);
        if (outlook >= best) {
            best = outlook;
            *draft = neighbour;
        }
    }
    return best == FITTING;
}

bool generate_towards(const Path *path, uint64_t seed, int givens, int goal, uint8_t *grid) {
    Random random = random_from(seed);
    Draft draft;
    make_draft(path, &random, givens, &draft);
    bool fits = false;
    for (int steps = 0; steps < MAX_WALK_STEPS && !fits; steps++)
        fits = step_towards(path, &random, &draft, goal);
    write_grid(&draft, grid);
    return fits;
}
