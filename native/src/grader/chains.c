/* Alternating chains of single candidates. A cell with one candidate counts as filled. */
#include "chains.h"

#include <string.h>

#include "cells.h"
#include "sudoku.h"
#include "units.h"

enum { CELLS = SUDOKU_CELLS, WORDS = 4, MOST_NODES = 64 * WORDS };

/* A set of candidates, which are numbered afresh for each position. */
typedef struct {
    uint64_t word[WORDS];
} Nodes;

static inline void add_node(Nodes *nodes, int node) {
    nodes->word[node / 64] |= (uint64_t)1 << node % 64;
}

static inline void add_nodes(Nodes *nodes, const Nodes *more) {
    for (int i = 0; i < WORDS; i++)
        nodes->word[i] |= more->word[i];
}

static inline bool meet(const Nodes *one, const Nodes *other) {
    uint64_t both = 0;
    for (int i = 0; i < WORDS; i++)
        both |= one->word[i] & other->word[i];
    return both != 0;
}

#define FOR_NODES(node, nodes)                                                                     \
    for (int at_ = 0, node; at_ < WORDS; at_++)                                                    \
        for (uint64_t bits_ = (nodes).word[at_];                                                   \
             bits_ && (node = 64 * at_ + lowest_bit(bits_), true); bits_ &= bits_ - 1)

typedef struct {
    int count;
    uint8_t cell[MOST_NODES], digit[MOST_NODES];
    Nodes weak[MOST_NODES];   /* by node, those that are false if it is true */
    Nodes strong[MOST_NODES]; /* those that are true if it is false */
    Nodes onward[MOST_NODES]; /* those that are true if it is true, by one link of each kind */
} Web;

/* Links candidates of which exactly one is true. */
static void link_choice(Web *web, const int *nodes, int count) {
    for (int i = 0; i < count; i++)
        for (int j = 1; j < count; j++) {
            int other = nodes[i + j < count ? i + j : i + j - count];
            add_node(&web->weak[nodes[i]], other);
            if (count == 2)
                add_node(&web->strong[nodes[i]], other);
        }
}

/* False if there are too many candidates. */
static bool weave(Web *web, const uint16_t *masks) {
    int in_unit[UNITS][SIDE][SIDE], counts[UNITS][SIDE] = {{0}};
    memset(web, 0, sizeof *web);
    for (int cell = 0; cell < CELLS; cell++) {
        if (!several(masks[cell]))
            continue;
        int row = cell / SIDE, column = cell % SIDE;
        int units[] = {row, SIDE + column, FIRST_BOX + row / 3 * 3 + column / 3};
        int in_cell[SIDE], count = 0;
        for (Digits mask = masks[cell]; mask; mask &= mask - 1) {
            if (web->count == MOST_NODES)
                return false;
            int node = in_cell[count++] = web->count++, digit = lowest_bit(mask);
            web->cell[node] = (uint8_t)cell;
            web->digit[node] = (uint8_t)digit;
            for (int i = 0; i < 3; i++)
                in_unit[units[i]][digit][counts[units[i]][digit]++] = node;
        }
        link_choice(web, in_cell, count);
    }
    for (int unit = 0; unit < UNITS; unit++)
        for (int digit = 0; digit < SIDE; digit++)
            link_choice(web, in_unit[unit][digit], counts[unit][digit]);
    for (int node = 0; node < web->count; node++)
        FOR_NODES(rival, web->weak[node]) add_nodes(&web->onward[node], &web->strong[rival]);
    return true;
}

/* One of the two is true, so whatever clashes with both goes. */
static void rule_out_between(const Web *web, int start, int end, uint16_t *masks) {
    Nodes victims = web->weak[start];
    for (int i = 0; i < WORDS; i++)
        victims.word[i] &= web->weak[end].word[i];
    FOR_NODES(victim, victims) masks[web->cell[victim]] &= (uint16_t)~(1u << web->digit[victim]);
}

int apply_shortest_chain(uint16_t *masks) {
    Web web;
    if (!weave(&web, masks))
        return 0;
    Nodes ends[MOST_NODES], seen[MOST_NODES]; /* by start, what is true if it is false */
    memcpy(ends, web.strong, sizeof ends);
    memcpy(seen, web.strong, sizeof seen);
    bool growing = true;
    for (int links = 1; growing; links++) {
        growing = false;
        for (int start = 0; start < web.count; start++) {
            Nodes reached = {{0}};
            FOR_NODES(end, ends[start]) {
                growing = true;
                add_nodes(&reached, &web.onward[end]);
                if (!meet(&web.weak[start], &web.weak[end]))
                    continue;
                rule_out_between(&web, start, end, masks);
                return links;
            }
            for (int i = 0; i < WORDS; i++)
                ends[start].word[i] = reached.word[i] & ~seen[start].word[i];
            add_nodes(&seen[start], &reached);
        }
    }
    return 0;
}
