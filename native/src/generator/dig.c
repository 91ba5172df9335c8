/* Removes givens from a puzzle, one after another, as long as it keeps a unique solution.
 *
 * A given is needed if the puzzle has a solution with another digit in that cell. Otherwise it is
 * redundant. Testing one given at a time would leave most lanes idle, so later givens are tested
 * speculatively, on a prediction of which earlier ones will be removed. A result is used only if
 * it still holds for the givens that really were removed. The puzzle that comes out is therefore
 * the same as with one test at a time, however many lanes there are.
 */
#include "draft.h"

/* With this few givens left, the next is more likely needed than not. */
enum { SPARSE = 38 };

/* A cell's units, as cells of its band. The column serves for the other bands too. */
typedef struct {
    uint32_t row, column, box;
} Units;

static Units units_of(int cell) {
    int column = cell % 9;
    return (Units){ONE_ROW << cell / 9 % 3 * ROW_BITS, EACH_ROW(1u << column),
                   EACH_ROW(7u << column / 3 * 3)};
}

/* The columns that hold any of a band's cells, as one row. */
static inline uint32_t columns_of(uint32_t cells) {
    return (cells | cells >> ROW_BITS | cells >> 2 * ROW_BITS) & ONE_ROW;
}

/* The rows and boxes that hold any of a band's cells. */
static inline uint32_t rows_and_boxes_of(uint32_t cells) {
    uint32_t rows = (cells + ALL_CELLS) & GUARDS, columns = columns_of(cells);
    uint32_t boxes = ((columns | columns >> 1 | columns >> 2) & 0111u) * 7;
    return (rows - (rows >> 9)) | EACH_ROW(boxes);
}

/* Whether the other givens put this one straight back, as a naked or a hidden single. */
static bool is_single(const Places *others, Given given) {
    int band = band_of(given.cell), below = (band + 1) % BANDS, above = (band + 2) % BANDS;
    Units own = units_of(given.cell);
    uint32_t filled[BANDS] = {0};
    int seen = 0;
    UNROLL for (int digit = 0; digit < DIGITS; digit++) {
        const uint32_t *cells = others->cells[digit];
        seen += ((cells[band] & (own.row | own.box)) |
                 ((cells[0] | cells[1] | cells[2]) & own.column)) != 0;
        UNROLL for (int each = 0; each < BANDS; each++) filled[each] |= cells[each];
    }
    if (seen == DIGITS - 1)
        return true;

    const uint32_t *same = others->cells[given.digit];
    uint32_t columns = columns_of(same[0] | same[1] | same[2]), rivals[BANDS];
    UNROLL for (int each = 0; each < BANDS; each++) rivals[each] =
        ~(filled[each] | EACH_ROW(columns) | rows_and_boxes_of(same[each]));
    rivals[band] &= ~bit_of(given.cell);
    return !(rivals[band] & own.row) | !(rivals[band] & own.box) |
           !((rivals[band] | rivals[below] | rivals[above]) & own.column);
}

typedef struct {
    uint32_t cells[BANDS];
} CellSet;

static inline bool within(CellSet part, CellSet whole) {
    return !((part.cells[0] & ~whole.cells[0]) | (part.cells[1] & ~whole.cells[1]) |
             (part.cells[2] & ~whole.cells[2]));
}

static inline void add_cell(CellSet *set, int cell) { set->cells[band_of(cell)] |= bit_of(cell); }

typedef enum { UNTESTED, RUNNING, FINISHED } Stage;

/* What is known of one given. */
typedef struct {
    Stage stage;
    bool redundant; /* the last result, or a prediction until there is one */
    /* The removed givens that the result assumes. A redundant given stays redundant if no others
     * are removed. A needed given stays needed if all of these are removed. */
    CellSet assumed;
} Test;

typedef struct {
    const Draft *draft;
    Places givens;     /* as they were at the start */
    Test tests[CELLS]; /* in the draft's order */
    int decided;       /* the results before this one are final */
    CellSet removed;   /* the givens removed so far */
    int left, target;  /* how many givens that leaves, and how many are wanted */
} Dig;

static inline bool still_holds(const Test *test, CellSet removed) {
    if (test->stage != FINISHED)
        return false;
    return test->redundant ? within(removed, test->assumed) : within(test->assumed, removed);
}

static bool is_done(const Dig *dig) {
    return dig->left == dig->target || dig->decided == dig->draft->count;
}

static void decide(Dig *dig) {
    for (; !is_done(dig) && still_holds(&dig->tests[dig->decided], dig->removed); dig->decided++)
        if (dig->tests[dig->decided].redundant) {
            add_cell(&dig->removed, dig->draft->givens[dig->decided].cell);
            dig->left--;
        }
}

/* Finds the first given that needs a search, assuming that every prediction so far is right. */
static JobStatus next_test(void *context, size_t *index, Board *board) {
    Dig *dig = context;
    decide(dig);
    CellSet removed = dig->removed;
    int left = dig->left;
    for (int i = dig->decided; i < dig->draft->count && left > dig->target; i++) {
        Test *test = &dig->tests[i];
        Given given = dig->draft->givens[i];
        if (test->stage != RUNNING && !still_holds(test, removed)) {
            Places others;
            UNROLL for (int digit = 0; digit < DIGITS; digit++)
                UNROLL for (int band = 0; band < BANDS; band++) others.cells[digit][band] =
                dig->givens.cells[digit][band] & ~removed.cells[band];
            toggle(&others, given);
            if (!is_single(&others, given)) {
                bool redundant = test->stage == UNTESTED ? left > SPARSE : test->redundant;
                *test = (Test){RUNNING, redundant, removed};
                board_from_givens(board, &others);
                toggle(&board->places, given);
                *index = (size_t)i;
                return JOB_READY;
            }
            *test = (Test){FINISHED, true, removed};
        }
        if (test->redundant) {
            add_cell(&removed, given.cell);
            left--;
        }
    }
    decide(dig);
    return is_done(dig) ? JOB_STOP : JOB_NONE;
}

static void on_solution(void *context, size_t index, uint64_t found_before,
                        const Places *solution) {
    Dig *dig = context;
    Test *test = &dig->tests[index];
    (void)found_before;
    /* This solution exists as long as the givens that contradict it are removed. */
    UNROLL for (int digit = 0; digit < DIGITS; digit++)
        UNROLL for (int band = 0; band < BANDS; band++) test->assumed.cells[band] &=
        ~(dig->givens.cells[digit][band] & solution->cells[digit][band]);
}

static void on_result(void *context, size_t index, uint64_t found) {
    Test *test = &((Dig *)context)->tests[index];
    test->stage = FINISHED;
    test->redundant = found == 0;
}

void draft_dig(const Path *path, Draft *draft, int target) {
    Dig dig = {.draft = draft,
               .givens = places_of(draft),
               .decided = draft->needed,
               .left = draft->count,
               .target = target};
    path->run_source((JobSource){&dig, 1, next_test, on_solution, on_result});

    int kept = 0;
    for (int i = 0; i < draft->count; i++)
        if (i >= dig.decided || !dig.tests[i].redundant)
            draft->givens[kept++] = draft->givens[i];
    draft->needed = dig.decided - (draft->count - kept);
    draft->count = kept;
}
