#ifndef GENERATE_H
#define GENERATE_H

#include "solver/path.h"

/* Each writes a grid that has one solution. */
void generate_with_givens(const Path *path, uint64_t seed, int givens, uint8_t *grid);
void generate_minimal(const Path *path, uint64_t seed, uint8_t *grid);
bool generate_towards(const Path *path, uint64_t seed, int givens, int goal, uint8_t *grid);

#endif
