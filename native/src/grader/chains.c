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
} Graph;

/* Links candidates of which exactly one is true. */
static void link_choice(Graph *graph, const int *nodes, int count, bool may_be_strong) {
    for (int i = 0; i < count; i++)
        for (int j = 1; j < count; j++) {
            int other = nodes[i + j < count ? i + j : i + j - count];
            add_node(&graph->weak[nodes[i]], other);
            if (count == 2 && may_be_strong)
                add_node(&graph->strong[nodes[i]], other);
        }
}

/* False if there are too many candidates. An XY-Chain has strong links only within cells. */
static bool link_all(Graph *graph, const uint16_t *masks, bool xy) {
    int in_unit[UNITS][SIDE][SIDE], counts[UNITS][SIDE] = {{0}};
    memset(graph, 0, sizeof *graph);
    for (int cell = 0; cell < CELLS; cell++) {
        if (!several(masks[cell]))
            continue;
        int row = cell / SIDE, column = cell % SIDE;
        int units[] = {row, SIDE + column, FIRST_BOX + row / 3 * 3 + column / 3};
        int in_cell[SIDE], count = 0;
        for (Digits mask = masks[cell]; mask; mask &= mask - 1) {
            if (graph->count == MOST_NODES)
                return false;
            int node = in_cell[count++] = graph->count++, digit = lowest_bit(mask);
            graph->cell[node] = (uint8_t)cell;
            graph->digit[node] = (uint8_t)digit;
            for (int i = 0; i < 3; i++)
                in_unit[units[i]][digit][counts[units[i]][digit]++] = node;
        }
        link_choice(graph, in_cell, count, true);
    }
    for (int unit = 0; unit < UNITS; unit++)
        for (int digit = 0; digit < SIDE; digit++)
            link_choice(graph, in_unit[unit][digit], counts[unit][digit], !xy);
    for (int node = 0; node < graph->count; node++)
        FOR_NODES(rival, graph->weak[node]) add_nodes(&graph->onward[node], &graph->strong[rival]);
    return true;
}

/* One of the two is true, so whatever clashes with both goes. */
static void rule_out_between(const Graph *graph, int start, int end, uint16_t *masks) {
    Nodes victims = graph->weak[start];
    for (int i = 0; i < WORDS; i++)
        victims.word[i] &= graph->weak[end].word[i];
    FOR_NODES(victim, victims)
    masks[graph->cell[victim]] &= (uint16_t)~(1u << graph->digit[victim]);
}

static int apply_shortest(uint16_t *masks, bool xy) {
    Graph graph;
    if (!link_all(&graph, masks, xy))
        return 0;
    Nodes ends[MOST_NODES], seen[MOST_NODES]; /* by start, what is true if it is false */
    memcpy(ends, graph.strong, sizeof ends);
    memcpy(seen, graph.strong, sizeof seen);
    bool growing = true;
    for (int links = 1; growing; links++) {
        growing = false;
        for (int start = 0; start < graph.count; start++) {
            Nodes reached = {{0}};
            FOR_NODES(end, ends[start]) {
                growing = true;
                add_nodes(&reached, &graph.onward[end]);
                if (!meet(&graph.weak[start], &graph.weak[end]))
                    continue;
                rule_out_between(&graph, start, end, masks);
                return links;
            }
            for (int i = 0; i < WORDS; i++)
                ends[start].word[i] = reached.word[i] & ~seen[start].word[i];
            add_nodes(&seen[start], &reached);
        }
    }
    return 0;
}

int apply_shortest_chain(uint16_t *masks) {
    int links = apply_shortest(masks, true);
    return links ? links : apply_shortest(masks, false);
}
