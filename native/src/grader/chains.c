/* The shortest alternating chain: if its first node is false, its last is true. */
#include <string.h>

#include "workspace.h"

size_t sudoku_workspace_size(void) { return sizeof(SudokuWorkspace); }

typedef struct {
    SudokuChain *chain;
    int links, size, victims;
} Best;

/* Fewest links, then fewest candidates, then most victims. */
static void offer(Best *best, const SudokuChain *chain, int size, int victims) {
    int links = chain->length / 2;
    if (best->chain->length && links == best->links &&
        (size != best->size ? size > best->size : victims <= best->victims))
        return;
    *best = (Best){best->chain, links, size, victims};
    *best->chain = *chain;
}

static void offer_chain(Graph *graph, Layers layers, int links, int start, int end, Best *open,
                        Best *closed) {
    SudokuChain chain;
    Word nodes[NODE_WORDS], victims[CANDIDATE_WORDS];
    bits_clear(nodes, graph->node_words);
    bits_add(nodes, start);
    int size = graph_trace(graph, nodes, layers, links, end, &chain);
    bits_copy(victims, clashes_of(graph, start), graph->candidate_words);
    bits_and(victims, clashes_of(graph, end), graph->candidate_words);
    int count = bits_count(victims, graph->candidate_words);
    offer(open, &chain, size, count);
    graph_weak(graph, graph->node[start], nodes);
    if (links > 1 && bits_have(nodes, end))
        offer(closed, &chain, size, count);
}

static void search_from(Graph *graph, int start, Best *open, Best *closed) {
    int words = graph->node_words;
    Word seen[NODE_WORDS], useful[NODE_WORDS], any = 0; /* useful ends share a victim with it */
    bits_clear(useful, words);
    FOR_EACH (victim, clashes_of(graph, start), graph->candidate_words)
        bits_or(useful, attackers_of(graph, victim), words);
    /* A chain reads both ways, so one that ends at an earlier node has been found already. */
    bits_clear(useful, start / 64);
    useful[start / 64] &= ~(Word)0 << start % 64;
    for (int i = 0; i < words; i++)
        any |= useful[i];

    Layers layers;
    bits_copy(layers[0], strong_from(graph, start), words);
    bits_copy(seen, layers[0], words);
    for (int links = 1; any; links++) {
        if (bits_first_shared(layers[links - 1], useful, words) >= 0) {
            bits_and(useful, layers[links - 1], words);
            FOR_EACH (end, useful, words)
                offer_chain(graph, layers, links, start, end, open, closed);
            return;
        }
        any = links < open->links && graph_advance(graph, layers[links - 1], seen, layers[links]);
    }
}

void sudoku_find_chain(SudokuWorkspace *workspace, const SudokuPosition *position, unsigned links,
                       unsigned digits, int most_links, SudokuChain *chain, SudokuChain *loop) {
    Graph *graph = &workspace->graph;
    graph_build(graph, &workspace->sets, position, links, digits);
    Best open = {chain, most_links, 0, 0}, closed = {loop, most_links, 0, 0};
    chain->length = loop->length = 0;
    for (int start = 0; start < graph->nodes; start++)
        search_from(graph, start, &open, &closed);
    if (loop->length > chain->length)
        loop->length = 0;
}

bool sudoku_take_chain(SudokuWorkspace *workspace, SudokuPosition *position, unsigned links,
                       int most_links) {
    Graph *graph = &workspace->graph;
    SudokuChain chain, loop;
    sudoku_find_chain(workspace, position, links, EVERY_DIGIT, most_links, &chain, &loop);
    if (chain.length == 0)
        return false;
    Word victims[CANDIDATE_WORDS];
    memset(victims, 0xff, sizeof victims);
    const SudokuNode *ends[] = {&chain.nodes[0], &chain.nodes[chain.length - 1]};
    for (int i = 0; i < 2; i++)
        for (Cells cells = cells_from(ends[i]->cells); cells_any(cells);) {
            int end = graph->number_of[candidate_at((int)ends[i]->digit, cells_take(&cells))];
            bits_and(victims, rivals_of(graph, end), graph->candidate_words);
        }
    FOR_EACH (victim, victims, graph->candidate_words) {
        int candidate = graph->candidate[victim];
        position_rule_out(position, 1u << candidate / SUDOKU_CELLS,
                          cells_of(candidate % SUDOKU_CELLS));
    }
    return true;
}
