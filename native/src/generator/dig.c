/* Removes givens from the top down: each in turn goes if the puzzle keeps its one solution.
 *
 * A given is needed if there is a solution with another digit in its cell. To keep every lane busy,
 * that is asked of a given before those ahead of it are decided, on a guess at which of them will
 * go. An answer counts only if it holds for those that did go. So the result is that of asking one
 * at a time, however many lanes there are and whichever answers come first.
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

typedef enum { UNASKED, ASKED, ANSWERED } Stage;

/* What is known of one given. */
typedef struct {
    Stage stage;
    bool spare; /* the last answer, or until there is one, a guess */
    /* A spare given stays so if no others go than these. A needed one stays so if all these go. */
    CellSet proviso;
} Question;

typedef struct {
    const Draft *draft;
    Places givens;             /* as they were at the start */
    Question questions[CELLS]; /* in the draft's order */
    int decided;               /* the answers before this one are final */
    CellSet gone;              /* the spare ones among those */
    int left, target;          /* how many givens that leaves, and how many are wanted */
} Dig;

static inline bool stands(const Question *question, CellSet gone) {
    if (question->stage != ANSWERED)
        return false;
    return question->spare ? within(gone, question->proviso) : within(question->proviso, gone);
}

static bool is_done(const Dig *dig) {
    return dig->left == dig->target || dig->decided == dig->draft->count;
}

static void decide(Dig *dig) {
    for (; !is_done(dig) && stands(&dig->questions[dig->decided], dig->gone); dig->decided++)
        if (dig->questions[dig->decided].spare) {
            add_cell(&dig->gone, dig->draft->givens[dig->decided].cell);
            dig->left--;
        }
}

/* Finds the first given that needs a search, supposing every answer and guess so far is right. */
static Turn ask(void *context, size_t *index, Board *board) {
    Dig *dig = context;
    decide(dig);
    CellSet gone = dig->gone;
    int left = dig->left;
    for (int i = dig->decided; i < dig->draft->count && left > dig->target; i++) {
        Question *question = &dig->questions[i];
        Given given = dig->draft->givens[i];
        if (question->stage != ASKED && !stands(question, gone)) {
            Places others;
            UNROLL for (int digit = 0; digit < DIGITS; digit++)
                UNROLL for (int band = 0; band < BANDS; band++)
                    others.cells[digit][band] = dig->givens.cells[digit][band] & ~gone.cells[band];
            toggle(&others, given);
            if (!is_single(&others, given)) {
                bool spare = question->stage == UNASKED ? left > SPARSE : question->spare;
                *question = (Question){ASKED, spare, gone};
                board_from_givens(board, &others);
                toggle(&board->places, given);
                *index = (size_t)i;
                return TURN_SEARCH;
            }
            *question = (Question){ANSWERED, true, gone};
        }
        if (question->spare) {
            add_cell(&gone, given.cell);
            left--;
        }
    }
    decide(dig);
    return is_done(dig) ? TURN_STOP : TURN_WAIT;
}

static void hear(void *context, size_t index, const Places *solution) {
    Dig *dig = context;
    Question *question = &dig->questions[index];
    question->stage = ANSWERED;
    question->spare = solution == NULL;
    if (question->spare)
        return;
    /* Of the givens that were left out, only those that this solution goes against must go. */
    UNROLL for (int digit = 0; digit < DIGITS; digit++)
        UNROLL for (int band = 0; band < BANDS; band++) question->proviso.cells[band] &=
        ~(dig->givens.cells[digit][band] & solution->cells[digit][band]);
}

void draft_dig(const Path *path, Draft *draft, int target) {
    Dig dig = {.draft = draft,
               .givens = places_of(draft),
               .decided = draft->needed,
               .left = draft->count,
               .target = target};
    path->answer((Asker){&dig, ask, hear});

    int kept = 0;
    for (int i = 0; i < draft->count; i++)
        if (i >= dig.decided || !dig.questions[i].spare)
            draft->givens[kept++] = draft->givens[i];
    draft->needed = dig.decided - (draft->count - kept);
    draft->count = kept;
}
