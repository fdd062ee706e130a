/* The fold pass's rules for sums, products, quotients and floats.  */

#include "passes/folder.h"

/* Whether VALUE is a constant or an address that can take an offset.  */

static bool
is_fixed (const struct wo_value *value)
{
  return value->opcode == WO_CONST || value->opcode == WO_SLOT
         || (value->opcode == WO_ADDRESS
             && value->address.symbol->kind == WO_SYMBOL_DATA);
}

/* The sum of A and B as a leaf, or null.  */

static struct wo_value *
sum_of_leaves (struct wo_folder *folder, struct wo_value *a,
               struct wo_value *b)
{
  if (b->opcode != WO_CONST)
    return a->opcode == WO_CONST ? sum_of_leaves (folder, b, a) : NULL;
  if (!is_fixed (a))
    return NULL;
  if (a->opcode == WO_CONST)
    return wo_evaluate (folder->function, WO_ADD, a->type, a, b);
  int64_t offset = (uint64_t) a->address.offset + b->bits[0];
  return a->opcode == WO_SLOT
             ? wo_slot_address (folder->function, a->address.slot, offset)
             : wo_symbol_address (folder->function, a->address.symbol, offset);
}

static struct wo_value *
emit_add (struct wo_folder *folder, struct wo_value *a, struct wo_value *b,
          unsigned flags)
{
  struct wo_builder builder = wo_builder_before (folder->current);
  struct wo_value *sum = wo_build_binary (&builder, WO_ADD, a, b);
  sum->flags = flags;
  return wo_fold_new (folder, sum);
}

/* An object lies wholly in memory, so an index within it cannot wrap.  */

static bool
cannot_wrap (const struct wo_folder *folder, const struct wo_value *sum)
{
  const struct wo_value *right = wo_right (sum);
  uint64_t most = wo_possible_bits (folder, wo_left (sum));
  if (right->opcode == WO_CONST)
    return most <= wo_type_mask (sum->type) - right->bits[0];
  if (!is_fixed (right))
    return false;
  uint64_t size = right->opcode == WO_SLOT ? right->address.slot->size
                                           : right->address.symbol->size;
  uint64_t offset = right->address.offset;
  return offset < size && most < size - offset;
}

/* If OUTER promises not to wrap and INNER does not, the promise is about
   INNER's wrapped result, and would be lost by regrouping.  */

static bool
may_regroup (const struct wo_value *outer, const struct wo_value *inner)
{
  return inner->opcode == WO_ADD && is_fixed (wo_right (inner))
         && !(outer->flags & ~inner->flags & WO_NO_WRAP);
}

/* (x + a) + b is x + (a + b).  Where x is a phi and x + a is its next value,
   that would keep both alive and cost a copy.  */

static struct wo_value *
combine_leaves (struct wo_folder *folder, struct wo_value *outer)
{
  struct wo_value *inner = wo_left (outer);
  if (!may_regroup (outer, inner)
      || (!wo_has_one_use (inner)
          && (wo_left (inner)->opcode == WO_PHI
              || inner->block != outer->block)))
    return NULL;
  struct wo_value *a = wo_right (inner);
  struct wo_value *total = sum_of_leaves (folder, a, wo_right (outer));
  if (!total)
    return NULL;
  bool shrinks = total->opcode == WO_CONST && total->bits[0] <= a->bits[0];
  return emit_add (folder, wo_left (inner), total,
                   shrinks ? inner->flags : inner->flags & outer->flags);
}

/* (x + a) + y is (x + y) + a, which an access can take a from.  For the host,
   GCC has already put the terms in the order that the processor likes.  */

static struct wo_value *
move_leaf_out (struct wo_folder *folder, struct wo_value *outer, unsigned side)
{
  struct wo_value *inner = wo_operand (outer, side);
  struct wo_value *other = wo_operand (outer, !side);
  if (!may_regroup (outer, inner) || !wo_is_absorbable (folder, inner)
      || is_fixed (other) || folder->function->module->pointer_type != WO_I32)
    return NULL;
  unsigned flags = inner->flags & outer->flags;
  struct wo_value *x = wo_left (inner);
  return emit_add (
      folder, emit_add (folder, side ? other : x, side ? x : other, flags),
      wo_right (inner), flags);
}

static struct wo_value *
fold_add_constant (struct wo_folder *folder, struct wo_value *value,
                   uint64_t constant)
{
  struct wo_value *left = wo_left (value);
  if (constant == 0)
    return left;
  if (value->flags || !wo_has_one_use (left))
    return NULL;
  if (left->opcode == WO_SUB && wo_left (left)->opcode == WO_CONST)
    return wo_emit_binary (
        folder, WO_SUB,
        sum_of_leaves (folder, wo_left (left), wo_right (value)),
        wo_right (left));
  if (wo_is_not (left))
    return wo_emit_binary (
        folder, WO_SUB,
        wo_const_bits (folder->function, value->type, constant - 1, 0),
        wo_left (left));
  return NULL;
}

struct wo_value *
wo_fold_add (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *result
      = sum_of_leaves (folder, wo_left (value), wo_right (value));
  uint64_t constant;
  if (!result && wo_match (value, WO_ADD, &constant))
    result = fold_add_constant (folder, value, constant);
  if (!result)
    result = combine_leaves (folder, value);
  for (unsigned side = 0; side < 2 && !result; side++)
    {
      struct wo_value *term = wo_operand (value, side);
      struct wo_value *other = wo_operand (value, !side);
      if (term->opcode == WO_SUB && wo_right (term) == other)
        result = wo_left (term);
      else if (wo_is_negation (term) && wo_has_one_use (term) && !value->flags)
        result = wo_emit_binary (folder, WO_SUB, other, wo_right (term));
      else
        result = move_leaf_out (folder, value, side);
    }
  if (result || value->flags || !cannot_wrap (folder, value))
    return result;
  value->flags = WO_NO_WRAP;
  return value;
}

static bool
same_object (const struct wo_value *a, const struct wo_value *b)
{
  return a->opcode == b->opcode && is_fixed (a) && a->opcode != WO_CONST
         && a->bits[0] == b->bits[0];
}

struct wo_value *
wo_fold_sub (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *left = wo_left (value), *right = wo_right (value);
  uint64_t constant;
  if (right->opcode == WO_CONST)
    return wo_emit_immediate (folder, WO_ADD, left, -right->bits[0]);
  if (left == right)
    return wo_const (folder->function, value->type, 0);
  if (same_object (left, right))
    return wo_const (folder->function, value->type,
                     left->bits[1] - right->bits[1]);
  if (left->opcode == WO_ADD && wo_left (left) == right)
    return wo_right (left);
  if (left->opcode == WO_ADD && wo_right (left) == right)
    return wo_left (left);
  if (right->opcode == WO_SUB && wo_left (right) == left)
    return wo_right (right);
  if (!wo_has_one_use (right))
    return NULL;
  if (wo_is_negation (right))
    return wo_emit_binary (folder, WO_ADD, left, wo_right (right));
  if (wo_is_const (left, 0) && right->opcode == WO_SUB)
    return wo_emit_binary (folder, WO_SUB, wo_right (right), wo_left (right));
  if (left->opcode == WO_CONST && wo_match (right, WO_ADD, &constant))
    return wo_emit_binary (folder, WO_SUB,
                           wo_const_bits (folder->function, value->type,
                                          left->bits[0] - constant, 0),
                           wo_left (right));
  return NULL;
}

static struct wo_value *
emit_negation (struct wo_folder *folder, struct wo_value *value)
{
  return wo_emit_binary (folder, WO_SUB,
                         wo_const (folder->function, value->type, 0), value);
}

struct wo_value *
wo_fold_mul (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *left = wo_left (value);
  uint64_t factor, inner;
  if (!wo_match (value, WO_MUL, &factor))
    return NULL;
  if (wo_is_power_of_two (factor))
    return wo_emit_immediate (folder, WO_SHL, left, __builtin_ctzll (factor));
  if (factor == wo_type_mask (value->type))
    return emit_negation (folder, left);
  if (!wo_has_one_use (left))
    return NULL;
  if (wo_match (left, WO_MUL, &inner))
    return wo_emit_immediate (folder, WO_MUL, wo_left (left), factor * inner);
  if (wo_match_shift (left, WO_SHL, &inner))
    return wo_emit_immediate (folder, WO_MUL, wo_left (left), factor << inner);
  return NULL;
}

/* Engines turn other divisions by constants into multiplications, which they
   can do better: WebAssembly has no multiplication that gives the high
   half.  */

/* How far apart a quotient and its remainder may be.  */
#define PARTNER_REACH 12

/* The remainder for the quotient VALUE, or the reverse, if it comes shortly
   before with no effect in between.  */

static struct wo_value *
find_partner (const struct wo_value *value, bool is_quotient)
{
  enum wo_opcode opcode = is_quotient
                              ? (value->opcode == WO_SDIV ? WO_SREM : WO_UREM)
                              : (value->opcode == WO_SREM ? WO_SDIV : WO_UDIV);
  struct wo_value *other = value->prev;
  for (unsigned steps = 0; other && steps < PARTNER_REACH;
       steps++, other = other->prev)
    if (other->opcode == opcode && wo_left (other) == wo_left (value)
        && wo_right (other) == wo_right (value))
      return other;
    else if (wo_has (other, WO_HAS_EFFECT | WO_WRITES)
             || other->flags & WO_VOLATILE)
      break;
  return NULL;
}

/* An engine would divide twice for a quotient and its remainder.  x86-64 gets
   both from one instruction.  */

static struct wo_value *
share_division (struct wo_folder *folder, struct wo_value *value,
                bool is_quotient)
{
  const struct wo_function *function = folder->function;
  struct wo_value *partner = find_partner (value, is_quotient);
  if (!partner || function->optimize < 2 || function->optimize_size
      || function->exact || function->module->pointer_type != WO_I32)
    return NULL;
  struct wo_value *quotient = is_quotient ? value : partner;
  struct wo_value *remainder = is_quotient ? partner : value;
  if (is_quotient)
    {
      wo_unlink (quotient);
      wo_insert (quotient, remainder->block, remainder);
    }
  struct wo_builder builder = wo_builder_before (remainder);
  struct wo_value *rest = wo_build_binary (
      &builder, WO_SUB, wo_left (value),
      wo_build_binary (&builder, WO_MUL, quotient, wo_right (value)));
  if (is_quotient)
    wo_replace (remainder, rest);
  return is_quotient ? value : rest;
}

struct wo_value *
wo_fold_division (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *left = wo_left (value), *right = wo_right (value);
  bool is_signed = value->opcode == WO_SDIV || value->opcode == WO_SREM;
  bool is_quotient = value->opcode == WO_SDIV || value->opcode == WO_UDIV;
  if (is_signed && wo_is_nonnegative (folder, left)
      && wo_is_nonnegative (folder, right))
    {
      value->opcode = is_quotient ? WO_UDIV : WO_UREM;
      return value;
    }
  if (wo_is_const (right, 1))
    return is_quotient ? left : wo_const (folder->function, value->type, 0);
  if (right->opcode != WO_CONST)
    return share_division (folder, value, is_quotient);
  if (is_signed || !wo_is_power_of_two (right->bits[0]))
    return NULL;
  uint64_t divisor = right->bits[0];
  return is_quotient ? wo_emit_immediate (folder, WO_USHR, left,
                                          __builtin_ctzll (divisor))
                     : wo_emit_immediate (folder, WO_AND, left, divisor - 1);
}

/* Only what is exact for every operand, signalling NaNs too.  */

struct wo_value *
wo_fold_float (struct wo_folder *folder, struct wo_value *value)
{
  struct wo_value *left = wo_left (value);
  if (value->opcode == WO_FNEG && left->opcode == WO_FNEG)
    return wo_left (left);
  if ((value->opcode == WO_FABS || value->opcode == WO_FCOPYSIGN)
      && (left->opcode == WO_FNEG || left->opcode == WO_FABS))
    return wo_change_operand (folder, value, 0, wo_left (left));
  return NULL;
}
