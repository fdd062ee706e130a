/* Seeded random numbers and graphs.  */

#ifndef WO_TEST_RANDOM_H
#define WO_TEST_RANDOM_H

#include "graph/graph.h"

static inline uint64_t
next_random (uint64_t *state)
{
  uint64_t mixed = *state += 0x9e3779b97f4a7c15;
  mixed = (mixed ^ mixed >> 31) * 0xd6e8feb86659fd93;
  mixed = (mixed ^ mixed >> 29) * 0xd6e8feb86659fd93;
  return mixed ^ mixed >> 32;
}

static inline unsigned
random_below (uint64_t *state, unsigned limit)
{
  return next_random (state) % limit;
}

/* Mostly numbers at which rules apply or stop applying.  */
uint64_t random_number (uint64_t *state);

/* A function in MODULE, which must be empty, that always ends and does nothing
   undefined.  Its CFG may be irreducible.  */
struct wo_function *random_function (struct wo_module *module, uint64_t seed);

/* Make one edit to FUNCTION that keeps it sound, though not its meaning, and
   return its name.  */
const char *random_edit (struct wo_function *function, uint64_t *state);

#endif
