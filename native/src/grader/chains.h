#ifndef CHAINS_H
#define CHAINS_H

#include <stdint.h>

/* Removes what the shortest chain rules out from 81 masks, in which no single is left to take.
 * Like the engine, it prefers any XY-Chain to the other kinds.
 * Returns its number of strong links, or 0 if there is no chain or over 256 candidates are open. */
int apply_shortest_chain(uint16_t *masks);

#endif
