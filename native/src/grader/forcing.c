/* The shortest forcing chain: every option of a choice leads by a chain to the same elimination. */
#include <limits.h>

#include "choices.h"
#include "workspace.h"

/* The best is not always among those whose longest branch is shortest, so the search goes on for
 * one more link after its first find. */
enum { ROUNDS_WITH_FINDS = 2 };

static bool is_live(const SudokuPosition *position, int candidate) {
    return position->masks[candidate % SUDOKU_CELLS] >> candidate / SUDOKU_CELLS & 1;
}

int sudoku_count_options(const SudokuPosition *position, int choice) {
    int count = 0;
    for (int place = 0; place < SIDE; place++)
        count += is_live(position, option_of(choice, place));
    return count;
}

/* Writes the numbers of a choice's live candidates, and returns how many there are. */
static int list_options(const Graph *graph, int choice, int *options) {
    int count = 0;
    for (int place = 0; place < SIDE; place++) {
        int candidate = option_of(choice, place);
        if (is_live(graph->position, candidate))
            options[count++] = graph->number_of[candidate];
    }
    return count;
}

/* Writes the candidates that every option has made false so far, and says whether there are any. */
static bool common_victims(const Graph *graph, const Branches *branches, const int *options,
                           int count, Word *common) {
    if (count == 0)
        return false;
    bits_copy(common, branches->gone[options[0]], graph->candidate_words);
    for (int i = 1; i < count; i++)
        bits_and(common, branches->gone[options[i]], graph->candidate_words);
    for (int i = 0; i < count; i++)
        common[options[i] >> 6] &= ~((Word)1 << (options[i] & 63));
    return bits_first_shared(common, common, graph->candidate_words) >= 0;
}

static bool any_common_victim(const Graph *graph, const Branches *branches) {
    for (int choice = 0; choice < CHOICES; choice++) {
        int options[SIDE], count = list_options(graph, choice, options);
        Word common[CANDIDATE_WORDS];
        if (common_victims(graph, branches, options, count, common))
            return true;
    }
    return false;
}

static void mark_false(const Graph *graph, Branches *branches, int option, Word *gone, int links) {
    for (int i = 0; i < graph->candidate_words; i++) {
        gone[i] &= ~branches->gone[option][i];
        branches->gone[option][i] |= gone[i];
    }
    FOR_EACH (victim, gone, graph->candidate_words)
        branches->links[option * graph->candidates + victim] = (uint8_t)links;
}

static void begin(Graph *graph, Branches *branches, int option) {
    Word gone[CANDIDATE_WORDS];
    bits_copy(gone, rivals_of(graph, option), graph->candidate_words);
    bits_clear(branches->gone[option], graph->candidate_words);
    mark_false(graph, branches, option, gone, 0);
    graph_strong(graph, attackers_of(graph, option), branches->layer[option]);
    bits_copy(branches->seen[option], branches->layer[option], graph->node_words);
}

/* Follows one more strong link from the option. False if there was none to follow. */
static bool extend(Graph *graph, Branches *branches, int option, int links) {
    Word *layer = branches->layer[option], gone[CANDIDATE_WORDS];
    if (links > 1 && !graph_advance(graph, layer, branches->seen[option], layer))
        return false;
    bits_clear(gone, graph->candidate_words);
    FOR_EACH (node, layer, graph->node_words)
        bits_or(gone, clashes_of(graph, node), graph->candidate_words);
    mark_false(graph, branches, option, gone, links);
    return true;
}

/* Writes the chain from an option to a victim, and narrows `victims` to those that its end makes
 * false. Returns its number of candidates. */
static int trace(Graph *graph, int option, int victim, int links, Word *victims,
                 SudokuChain *chain) {
    chain->length = 0;
    if (links == 0) {
        bits_and(victims, rivals_of(graph, option), graph->candidate_words);
        return 1;
    }
    Layers layers;
    Word seen[NODE_WORDS];
    graph_strong(graph, attackers_of(graph, option), layers[0]);
    bits_copy(seen, layers[0], graph->node_words);
    for (int i = 1; i < links; i++)
        graph_advance(graph, layers[i - 1], seen, layers[i]);
    int end = bits_first_shared(layers[links - 1], attackers_of(graph, victim), graph->node_words);
    bits_and(victims, clashes_of(graph, end), graph->candidate_words);
    return 1 + graph_trace(graph, attackers_of(graph, option), layers, links, end, chain);
}

/* Fewest links, then fewest candidates, then most victims. Returns the choice, or -1. */
static int pick_best(Graph *graph, const Branches *branches, SudokuChain *best) {
    int best_choice = -1, fewest = INT_MAX, best_size = 0, best_victims = 0;
    for (int choice = 0; choice < CHOICES; choice++) {
        int options[SIDE], count = list_options(graph, choice, options);
        Word common[CANDIDATE_WORDS], victims[CANDIDATE_WORDS];
        if (!common_victims(graph, branches, options, count, common))
            continue;
        FOR_EACH (victim, common, graph->candidate_words) {
            int links[SIDE], total = 0, size = 0;
            for (int i = 0; i < count; i++)
                total += links[i] = branches->links[options[i] * graph->candidates + victim];
            if (total > fewest)
                continue;
            SudokuChain chains[SIDE];
            bits_copy(victims, common, graph->candidate_words);
            for (int i = 0; i < count; i++)
                size += trace(graph, options[i], victim, links[i], victims, &chains[i]);
            int removed = bits_count(victims, graph->candidate_words);
            if (total == fewest && (size != best_size ? size > best_size : removed <= best_victims))
                continue;
            best_choice = choice, fewest = total, best_size = size, best_victims = removed;
            for (int i = 0; i < count; i++)
                best[i] = chains[i];
        }
    }
    return best_choice;
}

int sudoku_find_forcing_chain(SudokuWorkspace *workspace, const SudokuPosition *position,
                              unsigned links, SudokuChain *chains) {
    Graph *graph = &workspace->graph;
    Branches *branches = &workspace->branches;
    graph_build(graph, &workspace->sets, position, links, EVERY_DIGIT);
    for (int option = 0; option < graph->candidates; option++)
        begin(graph, branches, option);
    bool growing = true;
    for (int round = 1, finds = 0;
         growing && finds < ROUNDS_WITH_FINDS && round <= SUDOKU_MOST_LINKS; round++) {
        growing = false;
        for (int option = 0; option < graph->candidates; option++)
            growing |= extend(graph, branches, option, round);
        finds += finds || any_common_victim(graph, branches);
    }
    return pick_best(graph, branches, chains);
}
