/* The five switches and the wheel. Each closes a pin to ground. */
#include "board.h"

#define EDGE_TIME (4 * MS)

static const struct {
    uint8_t port, pin;
} switches[SWITCHES] = {
    {PORT_C, BIT(2)}, {PORT_C, BIT(3)}, {PORT_C, BIT(4)}, {PORT_C, BIT(5)}, {PORT_E, BIT(7)},
};

/* The encoder's closed contacts, A on PE4 and B on PE5, as AB goes 11, 01, 00, 10. */
static const uint8_t contacts[] = {0, BIT(4), BIT(4) | BIT(5), BIT(5)};

void controls_step(Board *board) {
    Controls *controls = &board->controls;
    if (controls->edges_left && now(board) >= controls->next_edge) {
        int direction = controls->edges_left > 0 ? 1 : -1;
        controls->phase = (controls->phase + direction) % COUNT(contacts);
        controls->edges_left -= direction;
        controls->next_edge += EDGE_TIME;
    }
    Ticks next = controls->edges_left ? controls->next_edge : NEVER;
    controls->grounded[PORT_C] = 0;
    controls->grounded[PORT_E] = contacts[controls->phase];
    for (unsigned i = 0; i < SWITCHES; i++) {
        if (now(board) >= controls->closed_until[i])
            continue;
        controls->grounded[switches[i].port] |= switches[i].pin;
        if (controls->closed_until[i] < next)
            next = controls->closed_until[i];
    }
    ports_update(board, PORT_C);
    ports_update(board, PORT_E);
    schedule(board, PART_CONTROLS, next);
}

void board_close_switch(Board *board, unsigned which, Ticks until) {
    if (which < SWITCHES)
        board->controls.closed_until[which] = until;
    controls_step(board);
}

Ticks board_turn(Board *board, int edges) {
    Controls *controls = &board->controls;
    if (!controls->edges_left && controls->next_edge < now(board))
        controls->next_edge = now(board);
    int64_t left = controls->edges_left += edges;
    schedule(board, PART_CONTROLS, now(board));
    return controls->next_edge + (Ticks)(left < 0 ? -left : left) * EDGE_TIME;
}
