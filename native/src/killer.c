/* The Killer search: guesses where guesses have failed before, and can pause at any guess. */
#include "killer.h"

#include <string.h>

size_t sudoku_killer_size(void) { return sizeof(SudokuKiller); }

/* Applies every rule, as is needed when there are new ones. */
static bool narrow_by_all(SudokuKiller *killer) {
    for (int cell = 0; cell < SUDOKU_CELLS; cell++)
        for (int i = 0; i < RULE_WORDS; i++)
            killer->pending.word[i] |= killer->rules.watchers[cell].word[i];
    return !killer->rules.impossible && killer_narrow(killer);
}

static void finish(SudokuKiller *killer) {
    killer->verdict = killer->solved ? SUDOKU_UNIQUE : SUDOKU_NONE;
}

void sudoku_killer_start(SudokuKiller *killer, const uint8_t *givens, const uint8_t *cage_of,
                         const uint8_t *totals, int cages) {
    memset(&killer->now, 0, offsetof(SudokuKiller, stack) - offsetof(SudokuKiller, now));
    killer->verdict = SUDOKU_UNDECIDED;
    killer->next_restart = 100;
    killer_state_rules(&killer->rules, cage_of, totals, cages);
    killer_derive_rules(&killer->rules, false);
    for (int digit = 0; digit < 9; digit++)
        killer->now.places[digit] = (Cells){{UINT64_MAX, (1u << (SUDOKU_CELLS - 64)) - 1}};
    for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
        killer->now.digits[cell] = EVERY_DIGIT;
        if (givens[cell]) killer_keep(killer, cell, 1u << (givens[cell] - 1));
    }
    for (int i = 0; i < killer->rules.cages; i++) {
        const Group *cage = &killer->rules.group[i];
        for (int j = 0; j < cage->size; j++) killer->blame[cage->cell[j]] = 64u / cage->size;
    }
    if (!narrow_by_all(killer)) finish(killer);
}

/* The open cell with the most blame for each of its candidates, or -1 if none is open. */
static int choose_cell(const SudokuKiller *killer) {
    static const uint8_t SH[4][10] = {{0,0,252,168,126,101,84,72,63,56},{0,0,252,137,89,64,48,38,31,26},{0,0,252,112,63,40,28,21,16,12},{0,0,252,206,178,159,145,135,126,119}};
    int best = -1;
    uint64_t most = 0;
    for (int cell = 0; cell < SUDOKU_CELLS; cell++) {
        uint64_t score = (uint64_t)(killer->blame[cell] + 1) * SH[0][count_bits(killer->now.digits[cell])];
        if (score > most) best = cell, most = score;
    }
    return best;
}

static void blame(SudokuKiller *killer, int guessed) {
    killer->blame[guessed] += 16;
    if (16) {
    uint32_t share = 16 / (1 ? cells_count(killer->culprits) : 4);
    while (cells_any(killer->culprits)) killer->blame[cells_take(&killer->culprits)] += share;
    }
    if (++killer->failures < 2048) return;
    killer->failures = 0;
    for (int cell = 0; cell < SUDOKU_CELLS; cell++) killer->blame[cell] /= 2;
}

static bool suppose(SudokuKiller *killer, int cell, Digits digits) {
    killer->pending = (RuleSet){0};
    killer->placed = (Cells){0};
    killer_keep(killer, cell, digits);
    if (killer_narrow(killer)) return true;
    blame(killer, cell);
    return false;
}

/* Takes back guesses until the alternative to one stands. */
static void back_up(SudokuKiller *killer) {
    while (killer->depth) {
        const Guess *guess = &killer->stack[--killer->depth];
        killer->now = guess->before;
        if (suppose(killer, guess->cell, ~(Digits)guess->digits)) return;
    }
    finish(killer);
}

static void note_solution(SudokuKiller *killer) {
    uint8_t grid[SUDOKU_CELLS];
    for (int cell = 0; cell < SUDOKU_CELLS; cell++)
        grid[cell] = (uint8_t)(lowest_bit(killer->now.digits[cell]) + 1);
    if (!killer->solved) memcpy(killer->solution, grid, sizeof grid);
    killer->solved = true;
    /* After a restart, the same solution can turn up again. */
    if (memcmp(killer->solution, grid, sizeof grid)) killer->verdict = SUDOKU_MULTIPLE;
    else back_up(killer);
}

/* The first guesses were made knowing least, so make them again. */
static void restart(SudokuKiller *killer) {
    if (killer->depth) killer->now = killer->stack[0].before;
    killer->depth = 0;
    if (killer->next_restart == (uint64_t)100) killer_derive_rules(&killer->rules, true);
    killer->next_restart *= 8;
    if (!narrow_by_all(killer)) finish(killer);
}

static void guess(SudokuKiller *killer, int cell) {
    Digits digits = killer->now.digits[cell], tried = digits & -digits;
    if (0) {
        Digits rest = digits; tried = 0;
        for (int n = count_bits(digits) / 2; n; n--) tried |= rest & -rest, rest &= rest - 1;
    }
    killer->stack[killer->depth++] = (Guess){killer->now, (uint8_t)cell, (uint16_t)tried};
    killer->guesses++;
    if (!suppose(killer, cell, tried)) back_up(killer);
}

int sudoku_killer_run(SudokuKiller *killer, uint32_t guesses, uint8_t *solution) {
    uint64_t pause = killer->guesses + guesses;
    while (killer->verdict == SUDOKU_UNDECIDED) {
        int cell = choose_cell(killer);
        if (cell < 0) note_solution(killer);
        else if (killer->guesses == killer->next_restart) restart(killer);
        else if (killer->guesses == pause) return SUDOKU_UNDECIDED;
        else guess(killer, cell);
    }
    if (killer->solved) memcpy(solution, killer->solution, SUDOKU_CELLS);
    return killer->verdict;
}
