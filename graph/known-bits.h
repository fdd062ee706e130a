/* What is known about the bits of bools, i32s and i64s.  */

#ifndef WO_KNOWN_BITS_H
#define WO_KNOWN_BITS_H

#include "graph/evaluate.h"

/* Bits beyond the type's width are in neither mask.  */
struct wo_bits
{
  uint64_t zeros, ones;
  unsigned sign_bits; /* How many of the top bits are equal; at least 1.  */
};

/* The least and greatest that a value can be, read both ways.  */
struct wo_bounds
{
  uint64_t low, high;
  int64_t signed_low, signed_high;
};

/* A table by value id.  It is empty when zeroed, and grows as needed.  */
struct wo_known_bits
{
  struct wo_bits *by_id;
  unsigned count;
};

/* What TABLE holds for VALUE, which may be nothing.  */
struct wo_bits wo_bits_of (const struct wo_known_bits *table,
                           const struct wo_value *value);
/* What follows for INSTRUCTION from the bits of its first two operands.  */
struct wo_bits wo_derive_bits (const struct wo_value *instruction,
                               struct wo_bits a, struct wo_bits b);
/* Derive INSTRUCTION's entry from its operands' entries.  */
struct wo_bits wo_learn_bits (struct wo_known_bits *table,
                              const struct wo_value *instruction);
/* Fill TABLE for the COUNT blocks of ORDER, a reverse postorder.  */
void wo_compute_known_bits (struct wo_known_bits *table,
                            struct wo_block *const *order, unsigned count);

struct wo_bounds wo_bounds_of (struct wo_bits bits, enum wo_type type);
/* Whether the integer comparison OPCODE holds for all values within A and B
   (1), for none (0), or neither is sure (-1).  */
int wo_compare_bounds (enum wo_opcode opcode, struct wo_bounds a,
                       struct wo_bounds b);

#endif
