/* What the rules of the fold pass share.

   A rule looks at one instruction, whose operands are folded already.  It
   returns null to leave it, the instruction itself if it changed it in place,
   or the value to put in its place.  */

#ifndef WO_FOLDER_H
#define WO_FOLDER_H

#include "graph/builder.h"
#include "graph/known-bits.h"

struct wo_folder
{
  struct wo_function *function;
  struct wo_value *current;
  struct wo_known_bits known;
  /* Values that lost a use while the present instruction was folded.  */
  WO_VEC (struct wo_value *) released;
  unsigned depth;
  bool changed;
};

typedef struct wo_value *wo_rule (struct wo_folder *folder,
                                  struct wo_value *value);

/* fold-arithmetic.c */
wo_rule wo_fold_add, wo_fold_sub, wo_fold_mul, wo_fold_division, wo_fold_float;
/* fold-bits.c */
wo_rule wo_fold_and, wo_fold_or, wo_fold_xor, wo_fold_shift, wo_fold_sign_bits;
/* fold-conditions.c */
wo_rule wo_fold_comparison, wo_fold_select, wo_fold_branch;
/* fold-conversions.c */
wo_rule wo_fold_extension, wo_fold_trunc, wo_fold_conversion, wo_fold_vector;
/* fold-accesses.c */
wo_rule wo_fold_load, wo_fold_store, wo_fold_bulk;

/* The value that VALUE masks or extends, if the two agree in the bits of MASK;
   or null.  */
struct wo_value *wo_same_under_mask (const struct wo_value *value,
                                     uint64_t mask);
/* If VALUE joins two fields with an or, the one that alone has bits in MASK;
   or null.  Once each field is taken from there, the whole is dead.  */
struct wo_value *wo_only_part_under (const struct wo_folder *folder,
                                     const struct wo_value *value,
                                     uint64_t mask);
/* Make SOURCE, if it is a load whose bits only the current instruction needs,
   give as TYPE the COUNT bits from bit FIRST of its value, extended.  Return
   it, or null if that cannot be done.  */
struct wo_value *wo_absorb_into_load (struct wo_folder *folder,
                                      struct wo_value *source,
                                      enum wo_type type, unsigned first,
                                      unsigned count, bool is_signed);

/* Build an instruction before the current one, and fold it.  B and C may be
   null.  */
struct wo_value *wo_emit (struct wo_folder *folder, enum wo_opcode opcode,
                          enum wo_type type, struct wo_value *a,
                          struct wo_value *b, struct wo_value *c);
struct wo_value *wo_emit_binary (struct wo_folder *folder,
                                 enum wo_opcode opcode, struct wo_value *a,
                                 struct wo_value *b);
struct wo_value *wo_emit_immediate (struct wo_folder *folder,
                                    enum wo_opcode opcode, struct wo_value *a,
                                    uint64_t bits);
/* Fold VALUE, which was just built, and return what stands for it.  */
struct wo_value *wo_fold_new (struct wo_folder *folder,
                              struct wo_value *value);
/* Change an operand of USER, and return USER.  */
struct wo_value *wo_change_operand (struct wo_folder *folder,
                                    struct wo_value *user, unsigned index,
                                    struct wo_value *value);

static inline struct wo_value *
wo_left (const struct wo_value *value)
{
  return wo_operand (value, 0);
}

static inline struct wo_value *
wo_right (const struct wo_value *value)
{
  return wo_operand (value, 1);
}

/* Whether VALUE is OPCODE with a constant on the right, which then goes in
 *BITS.  */
static inline bool
wo_match (const struct wo_value *value, enum wo_opcode opcode, uint64_t *bits)
{
  if (value->opcode != opcode || wo_right (value)->opcode != WO_CONST
      || !wo_is_word (wo_right (value)->type))
    return false;
  *bits = wo_right (value)->bits[0];
  return true;
}

/* Likewise for a shift, whose count it gives modulo the width.  */
static inline bool
wo_match_shift (const struct wo_value *value, enum wo_opcode opcode,
                uint64_t *count)
{
  if (!wo_match (value, opcode, count))
    return false;
  *count %= wo_width (value->type);
  return true;
}

static inline bool
wo_is_not (const struct wo_value *value)
{
  return value->opcode == WO_XOR && wo_is_const (wo_right (value), -1);
}

static inline bool
wo_is_negation (const struct wo_value *value)
{
  return value->opcode == WO_SUB && wo_is_const (wo_left (value), 0);
}

static inline bool
wo_is_widened_bool (const struct wo_value *value)
{
  return value->opcode == WO_ZEXT && wo_left (value)->type == WO_BOOL;
}

/* Whether the current instruction may do OPERAND's work in its place: nothing
   else needs it, and it was not kept out of a loop.  */
static inline bool
wo_is_absorbable (const struct wo_folder *folder,
                  const struct wo_value *operand)
{
  return wo_has_one_use (operand) && operand->block == folder->current->block;
}

/* The bits of VALUE that may be set.  */
static inline uint64_t
wo_possible_bits (const struct wo_folder *folder, const struct wo_value *value)
{
  return ~wo_bits_of (&folder->known, value).zeros
         & wo_type_mask (value->type);
}

static inline bool
wo_is_nonnegative (const struct wo_folder *folder,
                   const struct wo_value *value)
{
  return wo_possible_bits (folder, value) <= wo_type_mask (value->type) >> 1;
}

/* Whether VALUE is the sign extension of its low COUNT bits.  */
static inline bool
wo_fits_signed (const struct wo_folder *folder, const struct wo_value *value,
                unsigned count)
{
  return wo_bits_of (&folder->known, value).sign_bits + count
         > wo_width (value->type);
}

static inline bool
wo_is_power_of_two (uint64_t bits)
{
  return bits && !(bits & (bits - 1));
}

#endif
