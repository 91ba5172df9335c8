/* The commonest patterns between locked candidates and chains. */
#include "patterns.h"

#include <string.h>

static bool rule_out(Position *position, int digit, Cells cells) {
    Cells victims = cells_and(cells, position->places[digit]);
    bool changed = cells_any(victims);
    while (cells_any(victims))
        position->masks[cells_take(&victims)] &= (uint16_t)~(1u << digit);
    return changed;
}

/* The places of the digit that see all of `cells`. */
static Cells seeing(const Position *position, int digit, Cells cells) {
    Cells seen = position->places[digit];
    while (cells_any(cells))
        seen = cells_and(seen, position->peers[cells_take(&cells)]);
    return seen;
}

/* Each digit is in one of `cells`, so it goes from the cells that see all its places there. */
static bool confine(Position *position, Digits digits, Cells cells) {
    bool changed = false;
    for (; digits; digits &= digits - 1) {
        int digit = lowest_bit(digits);
        Cells holders = cells_and(position->places[digit], cells);
        changed |= rule_out(position, digit, seeing(position, digit, holders));
    }
    return changed;
}

bool apply_naked_pair(Position *position) {
    for (Cells ones = position->pairs; cells_any(ones);) {
        int one = cells_take(&ones);
        for (Cells others = cells_and(ones, position->peers[one]); cells_any(others);) {
            int other = cells_take(&others);
            if (position->masks[one] == position->masks[other] &&
                confine(position, position->masks[one], cells_or(cells_of(one), cells_of(other))))
                return true;
        }
    }
    return false;
}

/* A search for a fish of one digit, whose base is rows or else columns. */
typedef struct {
    int digit, size;
    const Cells *bases, *covers;
    unsigned crossings[SIDE]; /* by base line, the cover lines in which it has a place */
} Fish;

/* Adds `missing` more lines to the base, from `first` on. */
static bool grow_fish(Position *position, const Fish *fish, int first, int missing, Cells base,
                      unsigned crossings) {
    if (missing == 0) {
        Cells cover = {{0}};
        for (; crossings; crossings &= crossings - 1)
            cover = cells_or(cover, fish->covers[lowest_bit(crossings)]);
        return rule_out(position, fish->digit, cells_without(cover, base));
    }
    for (int line = first; line < SIDE; line++) {
        unsigned wider = crossings | fish->crossings[line];
        if (fish->crossings[line] && count_bits(wider) <= fish->size &&
            grow_fish(position, fish, line + 1, missing - 1, cells_or(base, fish->bases[line]),
                      wider))
            return true;
    }
    return false;
}

static bool apply_fish(Position *position, int size) {
    const Cells *rows = position->units, *columns = position->units + SIDE;
    for (int digit = 0; digit < SIDE; digit++) {
        Fish across = {digit, size, rows, columns, {0}}, down = {digit, size, columns, rows, {0}};
        for (Cells places = position->places[digit]; cells_any(places);) {
            int cell = cells_take(&places);
            across.crossings[cell / SIDE] |= 1u << cell % SIDE;
            down.crossings[cell % SIDE] |= 1u << cell / SIDE;
        }
        if (grow_fish(position, &across, 0, size, (Cells){{0}}, 0) ||
            grow_fish(position, &down, 0, size, (Cells){{0}}, 0))
            return true;
    }
    return false;
}

bool apply_x_wing(Position *position) { return apply_fish(position, 2); }

bool apply_swordfish(Position *position) { return apply_fish(position, 3); }

/* One way to split a unit's places for a digit in two. The digit is in `near`, or else in the
 * other part. */
typedef struct {
    Cells near, seeing_near, seeing_far;
} StrongLink;

enum { MOST_LINKS = UNITS * 6 * 2 }; /* six units cross a box, and a link is kept both ways round */

static int list_links(const Position *position, int digit, StrongLink *links) {
    int count = 0;
    for (int unit = 0; unit < UNITS; unit++) {
        Cells places = cells_and(position->places[digit], position->units[unit]);
        int size = cells_count(places);
        if (size == 0 || size > 5)
            continue;
        Cells rest = places;
        int cell = cells_take(&rest), row = cell / SIDE, column = cell % SIDE;
        int crossing[] = {FIRST_BOX + row / 3 * 3 + column / 3, row, SIDE + column};
        for (int i = 0; i < (size == 2 ? 1 : 3); i++) {
            Cells near =
                size == 2 ? cells_of(cell) : cells_and(places, position->units[crossing[i]]);
            Cells far = cells_without(places, near);
            if (!cells_any(far))
                continue;
            Cells seeing_near = cells_without(seeing(position, digit, near), places);
            Cells seeing_far = cells_without(seeing(position, digit, far), places);
            if (cells_any(seeing_near) && cells_any(seeing_far)) {
                links[count++] = (StrongLink){near, seeing_near, seeing_far};
                links[count++] = (StrongLink){far, seeing_far, seeing_near};
            }
        }
    }
    return count;
}

/* Two strong links whose near ends see each other, so that one of the far ends is true. */
bool apply_turbot(Position *position) {
    StrongLink links[MOST_LINKS];
    for (int digit = 0; digit < SIDE; digit++) {
        int count = list_links(position, digit, links);
        for (int i = 0; i < count; i++)
            for (int j = 0; j < i; j++)
                if (!cells_any(cells_without(links[j].near, links[i].seeing_near)) &&
                    rule_out(position, digit, cells_and(links[i].seeing_far, links[j].seeing_far)))
                    return true;
    }
    return false;
}

/* A pivot with `size` candidates, and two pincers that it sees. */
static bool small_wing(Position *position, int size) {
    const uint16_t *masks = position->masks;
    for (int pivot = 0; pivot < SUDOKU_CELLS; pivot++) {
        if (count_bits(masks[pivot]) != size)
            continue;
        for (Cells ones = cells_and(position->pairs, position->peers[pivot]); cells_any(ones);) {
            int one = cells_take(&ones);
            for (Cells others = ones; cells_any(others);) {
                int other = cells_take(&others);
                Digits shared = masks[one] & masks[other], own = masks[one] ^ masks[other];
                Cells wing = cells_or(cells_of(pivot), cells_or(cells_of(one), cells_of(other)));
                if (shared && own && (masks[pivot] & ~shared) == own &&
                    confine(position, shared, wing))
                    return true;
            }
        }
    }
    return false;
}

bool apply_xy_wing(Position *position) { return small_wing(position, 2); }

bool apply_xyz_wing(Position *position) { return small_wing(position, 3); }

/* Two cells with the same pair cannot both take a digit if that leaves a unit no place for it. */
bool apply_w_wing(Position *position) {
    for (Cells ones = position->pairs; cells_any(ones);) {
        int one = cells_take(&ones);
        Digits pair = position->masks[one];
        for (Cells others = cells_without(ones, position->peers[one]); cells_any(others);) {
            int other = cells_take(&others);
            if (position->masks[other] != pair)
                continue;
            Cells both = cells_or(cells_of(one), cells_of(other));
            Cells seen = cells_or(position->peers[one], position->peers[other]);
            for (Digits each = pair; each; each &= each - 1) {
                int digit = lowest_bit(each);
                for (int unit = 0; unit < UNITS; unit++) {
                    Cells inside = cells_and(position->places[digit], position->units[unit]);
                    if (cells_any(inside) && !cells_any(cells_without(inside, seen)) &&
                        confine(position, pair ^ 1u << digit, both))
                        return true;
                }
            }
        }
    }
    return false;
}

/* The floor's two cells have only `pair`. The roof's two must not end up with it too. */
static bool spoil_rectangle(Position *position, Digits pair, int one, int other) {
    uint16_t *masks = position->masks;
    if ((masks[one] & masks[other] & pair) != pair)
        return false;
    Cells roof = cells_or(cells_of(one), cells_of(other));
    if (masks[one] == pair || masks[other] == pair) {
        masks[masks[one] == pair ? other : one] &= (uint16_t)~pair;
        return true;
    }
    Digits extra = (masks[one] | masks[other]) & ~pair;
    if (!several(extra) && confine(position, extra, roof))
        return true;
    for (int unit = 0; unit < UNITS; unit++)
        for (Digits each = pair; each; each &= each - 1) {
            int digit = lowest_bit(each);
            if (cells_equal(cells_and(position->places[digit], position->units[unit]), roof))
                return rule_out(position, lowest_bit(pair ^ 1u << digit), roof);
        }
    return false;
}

bool apply_unique_rectangle(Position *position) {
    for (Cells ones = position->pairs; cells_any(ones);) {
        int one = cells_take(&ones);
        for (Cells others = cells_and(ones, position->peers[one]); cells_any(others);) {
            int other = cells_take(&others);
            bool in_row = one / SIDE == other / SIDE;
            if (position->masks[one] != position->masks[other] ||
                !(in_row || one % SIDE == other % SIDE))
                continue;
            int line = in_row ? one / SIDE : one % SIDE;
            bool in_box = one / 27 == other / 27 && one % SIDE / 3 == other % SIDE / 3;
            for (int roof = 0; roof < SIDE; roof++) {
                int shift = (roof - line) * (in_row ? SIDE : 1);
                /* The rectangle has to lie in just two boxes. */
                if (shift && in_box != (roof / 3 == line / 3) &&
                    spoil_rectangle(position, position->masks[one], one + shift, other + shift))
                    return true;
            }
        }
    }
    return false;
}

/* The group has one digit to spare. A cell with two of its digits may leave it none. */
static bool wing(Position *position, Cells group, Digits digits) {
    Cells tips = cells_without(position->pairs, group);
    for (Digits other = EVERY_DIGIT & ~digits; other; other &= other - 1)
        tips = cells_without(tips, position->places[lowest_bit(other)]);
    while (cells_any(tips)) {
        int tip = cells_take(&tips);
        Cells unseen = cells_without(group, position->peers[tip]);
        Digits own = position->masks[tip], loose = 0; /* those that could be in both */
        for (Digits each = own; each; each &= each - 1)
            if (cells_any(cells_and(unseen, position->places[lowest_bit(each)])))
                loose |= each & ~(each - 1);
        Cells all = cells_or(group, cells_of(tip));
        if (loose != own && confine(position, loose ? loose : digits, all))
            return true;
    }
    return false;
}

/* Tries every group of a unit's empty cells as a naked subset, which covers the hidden ones too,
 * and as an almost locked set. */
bool apply_big_wing(Position *position) {
    for (int unit = 0; unit < UNITS; unit++) {
        struct {
            Cells cells;
            Digits digits;
            int size;
        } groups[1 << SIDE];
        memset(groups, 0, sizeof groups[0]);
        int count = 1;
        for (int place = 0; place < SIDE; place++) {
            int cell = cell_of(unit, place);
            if (!several(position->masks[cell]))
                continue;
            for (int i = 0, known = count; i < known; i++) {
                Cells cells = groups[count].cells = cells_or(groups[i].cells, cells_of(cell));
                Digits digits = groups[count].digits = groups[i].digits | position->masks[cell];
                int size = groups[count++].size = groups[i].size + 1;
                int spare = count_bits(digits) - size;
                if (spare == 0 && confine(position, digits, cells))
                    return true;
                if (spare == 1 && size > 2 && size < 6 && wing(position, cells, digits))
                    return true;
            }
        }
    }
    return false;
}
