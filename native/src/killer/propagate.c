/* Removes the candidates that a Killer's rules forbid. Each step returns false if it fails. */
#include "combinations.h"
#include "cpu.h"
#include "killer.h"

/* A cell that still has many candidates seldom tells a rule anything new. So each kind of rule is
 * woken only by cells with at most this many, and the dearest and least useful kinds wait longest.
 */
enum { WAKES_CAGES = 5, WAKES_UNITS = 4, WAKES_DERIVED_GROUPS = 2, WAKES_SUMS = 1 };

void killer_set_waking(SudokuKiller *killer) {
    RuleSet cages = {0};
    for (int i = 0; i < killer->rules.cages; i++)
        cages.word[GROUP_WORD + i / 64] |= (uint64_t)1 << i % 64;
    for (int left = 0; left <= WAKES_CAGES; left++) {
        uint64_t *woken = killer->woken[left].word;
        for (int i = GROUP_WORD; i < UNIT_WORD; i++)
            woken[i] = left <= WAKES_DERIVED_GROUPS ? UINT64_MAX : cages.word[i];
        woken[UNIT_WORD] = left <= WAKES_UNITS ? UINT64_MAX : 0;
        woken[SUM_WORD] = left <= WAKES_SUMS ? UINT64_MAX : 0;
    }
}

static inline void note_change(SudokuKiller *killer, unsigned cell, Digits left) {
    killer->now.digits[cell] = (uint16_t)left;
    killer->narrowed = true;
    const RuleSet *woken = &killer->woken[mask_size[left]];
    for (int i = 0; i < RULE_WORDS; i++)
        killer->pending.word[i] |= killer->rules.watchers[cell].word[i] & woken->word[i];
    killer->placed.word[cell / 64] |= (uint64_t)!several(left) << cell % 64;
}

static inline bool keep(SudokuKiller *killer, int cell, Digits digits) {
    Digits old = killer->now.digits[cell], left = old & digits;
    if (left == old)
        return true;
    if (!left)
        return false;
    Cells only = cells_of(cell);
    for (Digits lost = old ^ left; lost; lost &= lost - 1) {
        Cells *places = &killer->now.places[lowest_bit(lost)];
        *places = cells_without(*places, only);
    }
    note_change(killer, cell, left);
    return true;
}

bool killer_keep(SudokuKiller *killer, int cell, Digits digits) {
    return keep(killer, cell, digits);
}

/* Takes a digit, counted from 0, out of the cells. */
static inline bool eliminate(SudokuKiller *killer, Cells cells, int digit) {
    cells = cells_and(cells, killer->now.places[digit]);
    if (!cells_any(cells))
        return true;
    killer->now.places[digit] = cells_without(killer->now.places[digit], cells);
    bool stands = true;
    do {
        int cell = cells_take(&cells);
        Digits left = killer->now.digits[cell] & ~(1u << digit);
        stands &= left != 0;
        note_change(killer, cell, left);
    } while (cells_any(cells));
    return stands;
}

static bool narrow_unit(SudokuKiller *killer, int unit) {
    const uint8_t *cell = unit_cells[unit];
    Digits once = 0, twice = 0, thrice = 0, often = 0, placed = 0;
    for (int i = 0; i < 9; i++) {
        Digits digits = killer->now.digits[cell[i]];
        often |= thrice & digits;
        thrice |= twice & digits;
        twice |= once & digits;
        once |= digits;
        placed |= several(digits) ? 0 : digits;
    }
    if (once != EVERY_DIGIT)
        return false;
    for (Digits lone = once & ~twice & ~placed; lone; lone &= lone - 1) {
        Cells place = cells_and(in_unit[unit], killer->now.places[lowest_bit(lone)]);
        if (!cells_any(place) || !keep(killer, cells_take(&place), 1u << lowest_bit(lone)))
            return false;
    }
    /* A digit with two or three places may be locked in another unit, or in a group. */
    for (Digits few = twice & ~often; few; few &= few - 1) {
        int digit = lowest_bit(few);
        Cells seen = killer->now.places[digit];
        uint64_t groups = UINT64_MAX; /* of the first 64, which is nearly always all of them */
        for (Cells places = cells_and(in_unit[unit], seen); cells_any(places);) {
            int place = cells_take(&places);
            seen = cells_and(seen, killer->rules.peers[place]);
            groups &= killer->rules.watchers[place].word[GROUP_WORD];
        }
        if (!cells_any(cells_and(in_unit[unit], killer->now.places[digit])))
            return false;
        if (!eliminate(killer, seen, digit))
            return false;
        for (; groups; groups &= groups - 1) {
            uint16_t *needed = &killer->now.needed[lowest_bit(groups)];
            if (!(*needed >> digit & 1))
                killer->pending.word[GROUP_WORD] |= groups & -groups;
            *needed |= 1u << digit;
        }
    }
    return true;
}

/* The group must hold each needed digit, so no cell that sees all of a digit's places can. */
static inline bool apply_locked_digits(SudokuKiller *killer, const Group *group,
                                       const Digits *digits, Digits needed) {
    for (; needed; needed &= needed - 1) {
        int digit = lowest_bit(needed);
        Cells seen = killer->now.places[digit];
        for (int i = 0; i < group->size; i++) {
            uint64_t not_a_place = (uint64_t)(digits[i] >> digit & 1) - 1;
            Cells ignored = {{not_a_place, not_a_place}};
            seen = cells_and(seen, cells_or(killer->rules.peers[group->cell[i]], ignored));
        }
        if (cells_any(seen) && !eliminate(killer, seen, digit))
            return false;
    }
    return true;
}

static bool narrow_group(SudokuKiller *killer, int index) {
    const Group *group = &killer->rules.group[index];
    uint16_t digits[9], placed = 0;
    for (int i = 0; i < group->size; i++) {
        digits[i] = killer->now.digits[group->cell[i]];
        placed |= several(digits[i]) ? 0 : digits[i];
    }
    uint16_t needed = placed | killer->now.needed[index];
    Digits kept[9] = {0}, spared = placed;
    for (int first = 0; first < group->combinations; first += COMBINATION_LANES) {
        DigitLanes combinations = load_combinations(&group->combination[first], needed);
        spared |= try_combinations(combinations, digits, group->size, kept);
    }
    /* Most cells lose nothing, and finding the others first avoids unpredictable branches. */
    unsigned changed = 0;
    for (int i = 0; i < group->size; i++)
        changed |= (unsigned)(kept[i] != digits[i]) << i;
    for (; changed; changed &= changed - 1)
        if (!keep(killer, group->cell[lowest_bit(changed)], kept[lowest_bit(changed)]))
            return false;
    killer->now.needed[index] = EVERY_DIGIT & ~spared;
    /* A second look at this group would seldom find more. */
    killer->pending.word[GROUP_WORD + index / 64] &= ~((uint64_t)1 << index % 64);
    return apply_locked_digits(killer, group, kept, EVERY_DIGIT & ~spared);
}

/* Turns each digit d into 10 - d. */
static inline Digits mirror(Digits digits) {
    digits = (digits & 0007) << 6 | (digits & 0070) | digits >> 6;
    return (digits & 0111) << 2 | (digits & 0222) | (digits & 0444) >> 2;
}

/* Takes the first free digit from the lowest of `digits` up. Done for each cell of a part, in any
 * order, this gives a total that the part cannot go below. */
static inline int take_lowest(Digits *taken, Digits digits) {
    int bit = lowest_bit(~*taken & (digits | -digits));
    *taken |= 1u << bit;
    return bit + 1;
}

/* The digits that a part may use, if it may exceed the total of its `lowest` by `slack`. */
static inline Digits within(Digits lowest, int slack) {
    if (slack >= 8)
        return EVERY_DIGIT;
    Digits reach = lowest;
    while (slack--)
        reach |= reach << 1;
    return reach & EVERY_DIGIT;
}

enum { FEW_OPEN = 3 };

/* With few cells open, keeps just the digits that can make the total, repeats or not. */
static bool narrow_exactly(SudokuKiller *killer, const int *cell, const Digits *digits,
                           const bool *mirrored, int open, int total) {
    uint64_t made[MOST_SUM_CELLS + 1] = {1}; /* the totals that the cells before each can make */
    for (int i = 0; i + 1 < open; i++)
        for (Digits rest = digits[i]; rest; rest &= rest - 1)
            made[i + 1] |= made[i] << (lowest_bit(rest) + 1);
    uint64_t wanted = (uint64_t)1 << total;
    for (int i = open - 1; i >= 0; i--) {
        uint64_t before = 0;
        Digits kept = 0;
        for (Digits rest = digits[i]; rest; rest &= rest - 1) {
            uint64_t ways = wanted >> (lowest_bit(rest) + 1) & made[i];
            before |= ways;
            kept |= (Digits)(ways != 0) << lowest_bit(rest);
        }
        if (!keep(killer, cell[i], mirrored[i] ? mirror(kept) : kept))
            return false;
        wanted = before;
    }
    return true;
}

/* The most that the cells can make is found as the least that their mirror images can. */
static bool narrow_sum(SudokuKiller *killer, int index) {
    const Sum *sum = &killer->rules.sum[index];
    Digits digits[MOST_SUM_CELLS], lowest[MOST_SUM_CELLS], highest[MOST_SUM_CELLS];
    int cell[MOST_SUM_CELLS], part_of[MOST_SUM_CELLS], open = 0;
    bool mirrored[MOST_SUM_CELLS];
    int least = 0, most = 0, left = sum->total;
    for (int part = 0, i = 0; part < sum->parts; part++) {
        Digits low = 0, high = 0;
        bool flip = sum->part_mirrored[part];
        for (; i < sum->part_end[part]; i++) {
            Digits own = killer->now.digits[sum->cell[i]], opposite = mirror(own);
            digits[open] = flip ? opposite : own;
            least += take_lowest(&low, digits[open]);
            most += 10 - take_lowest(&high, flip ? own : opposite);
            left -= several(own) ? 0 : lowest_bit(digits[open]) + 1;
            cell[open] = sum->cell[i], part_of[open] = part, mirrored[open] = flip;
            open += several(own);
        }
        lowest[part] = low, highest[part] = high;
    }
    int above = sum->total - least, below = most - sum->total;
    if (above < 0 || below < 0)
        return false;
    for (int i = 0; i < open && (above < 8 || below < 8); i++) {
        Digits kept =
            within(lowest[part_of[i]], above) & mirror(within(highest[part_of[i]], below));
        if (!keep(killer, cell[i], mirrored[i] ? mirror(kept) : kept))
            return false;
    }
    return open > FEW_OPEN || narrow_exactly(killer, cell, digits, mirrored, open, left);
}

/* A derived rule loses one credit each time it finds nothing, and is suspended when its credit is
 * too low. That is safe, because the cages and units imply it. */
enum { FOR_NARROWING = 6, FOR_FAILING = 50, CREDIT_LIMIT = 100, ON_RESUMING = 20 - CREDIT_LIMIT };

static void update_credit(SudokuKiller *killer, int rule, bool failed) {
    int credit = killer->credit[rule];
    credit += failed ? FOR_FAILING : killer->narrowed ? FOR_NARROWING : -1;
    if (credit < -CREDIT_LIMIT) {
        killer->suspended.word[rule / 64] |= (uint64_t)1 << rule % 64;
        credit = ON_RESUMING;
    }
    killer->credit[rule] = (int16_t)(credit < CREDIT_LIMIT ? credit : CREDIT_LIMIT);
}

static bool apply(SudokuKiller *killer, int word, int bit) {
    const Rules *rules = &killer->rules;
    if (word == UNIT_WORD) {
        killer->conflict = in_unit[bit];
        return narrow_unit(killer, bit);
    }
    int rule = 64 * word + bit; /* groups come first, so this is also a group's index */
    killer->narrowed = false;
    killer->conflict = word == SUM_WORD ? rules->sum[bit].cells : rules->group[rule].cells;
    bool stands = word == SUM_WORD ? narrow_sum(killer, bit) : narrow_group(killer, rule);
    if (rule >= rules->cages)
        update_credit(killer, rule, !stands);
    return stands;
}

static bool narrow(SudokuKiller *killer) {
    uint64_t *pending = killer->pending.word;
    uint64_t unserved[RULE_WORDS] = {0}; /* rules take turns, so that changes gather for each */
    for (;;) {
        while (cells_any(killer->placed)) {
            int cell = cells_take(&killer->placed);
            if (!eliminate(killer, killer->rules.peers[cell],
                           lowest_bit(killer->now.digits[cell]))) {
                killer->conflict = cells_of(cell);
                return false;
            }
        }
        int word = 0;
        while (word < RULE_WORDS && !(pending[word] &= ~killer->suspended.word[word]))
            word++;
        if (word == RULE_WORDS)
            return true;
        uint64_t next = pending[word] & unserved[word];
        int bit = lowest_bit(next ? next : pending[word]);
        unserved[word] = ~(uint64_t)1 << bit;
        pending[word] ^= (uint64_t)1 << bit;
        if (!apply(killer, word, bit))
            return false;
    }
}

#ifdef HAVE_X86_64
/* The same code again, with all that it calls compiled for the newer instructions. */
__attribute__((target("avx2,bmi,popcnt"), flatten)) static bool narrow_avx2(SudokuKiller *killer) {
    return narrow(killer);
}
#endif

bool killer_narrow(SudokuKiller *killer) {
#ifdef HAVE_X86_64
    if (killer->path == SUDOKU_AVX2 || killer->path == SUDOKU_AVX512)
        return narrow_avx2(killer);
#endif
    return narrow(killer);
}
