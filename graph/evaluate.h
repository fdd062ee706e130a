/* Working out an instruction whose operands are constants.  */

#ifndef WO_EVALUATE_H
#define WO_EVALUATE_H

#include "graph/graph.h"

/* In bits.  A bool has one.  */
static inline unsigned
wo_width (enum wo_type type)
{
  return type == WO_BOOL                    ? 1
         : type == WO_I32 || type == WO_F32 ? 32
         : type == WO_I64 || type == WO_F64 ? 64
                                            : 128;
}

/* The low COUNT bits.  */
static inline uint64_t
wo_low_bits (unsigned count)
{
  return count >= 64 ? UINT64_MAX : ((uint64_t) 1 << count) - 1;
}

static inline uint64_t
wo_type_mask (enum wo_type type)
{
  return wo_low_bits (wo_width (type));
}

/* The low WIDTH bits of BITS as a signed number.  */
static inline int64_t
wo_sign_extend (uint64_t bits, unsigned width)
{
  unsigned spare = (64 - width) & 63;
  return (int64_t) (bits << spare) >> spare;
}

/* Whether TYPE is bool, i32 or i64, whose bits fit a uint64_t.  */
static inline bool
wo_is_word (enum wo_type type)
{
  return type >= WO_BOOL && type <= WO_I64;
}

/* The constant of TYPE that OPCODE gives for the constants A and B, of which B
   is null if it takes one operand.  Null if it traps, if engines may differ on
   the answer, or if it is not a scalar operation known here.  */
struct wo_value *wo_evaluate (struct wo_function *function,
                              enum wo_opcode opcode, enum wo_type type,
                              const struct wo_value *a,
                              const struct wo_value *b);

/* The edge that TERMINATOR, a branch or switch, takes for the value BITS.  */
struct wo_edge *wo_taken_edge (const struct wo_value *terminator,
                               uint64_t bits);

#endif
