/* Rejects easy puzzles quickly. Most that the generator meets need only singles and locked
 * candidates, and the solver's sweep applies those several times faster than the techniques do. */
#define PLAIN_C
#define LANES 1
#define TARGET

#include <string.h>

#include "draft.h"
#include "solver/sweep.h"

bool draft_sweep(const Draft *draft, uint16_t *masks) {
    Places givens = places_of(draft);
    Board start;
    board_from_givens(&start, &givens);
    Boards board = {0}, before;
    memcpy(board.places, start.places.cells, sizeof board.places);
    memcpy(board.settled, start.settled, sizeof board.settled);
    do {
        before = board;
        sweep(&board);
        if ((board.settled[0] & board.settled[1] & board.settled[2]) == ALL_CELLS)
            return true;
    } while (memcmp(&board, &before, sizeof board) != 0);

    memset(masks, 0, CELLS * sizeof *masks);
    for (int digit = 0; digit < DIGITS; digit++)
        for (int band = 0; band < BANDS; band++)
            for (uint32_t cells = board.places[digit][band]; cells; cells &= cells - 1)
                masks[cell_at(band, first_bit(cells))] |= (uint16_t)(1u << digit);
    return false;
}
