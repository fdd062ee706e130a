/* Working out which bits of a value are known, forwards from its operands.
   WO_NO_WRAP is never used here: an add that has it may have been moved to
   where it does wrap, and its result is then ignored.  */

#include "graph/known-bits.h"

static const struct wo_bits unknown = { 0, 0, 1 };

static unsigned
leading_ones (uint64_t bits, unsigned width)
{
  uint64_t inverted = ~(bits << (64 - width));
  return inverted ? __builtin_clzll (inverted) : 64;
}

static unsigned
trailing_ones (uint64_t bits)
{
  return ~bits ? __builtin_ctzll (~bits) : 64;
}

static unsigned
least (unsigned a, unsigned b)
{
  return a < b ? a : b;
}

/* Cut BITS to WIDTH, and let the masks and the sign bits inform each
   other.  */

static struct wo_bits
settle (struct wo_bits bits, unsigned width)
{
  uint64_t mask = wo_low_bits (width);
  bits.sign_bits = least (bits.sign_bits, width);
  uint64_t top = mask & ~wo_low_bits (width - bits.sign_bits);
  bits.zeros = (bits.zeros | (bits.zeros & top ? top : 0)) & mask;
  bits.ones = (bits.ones | (bits.ones & top ? top : 0)) & mask;
  unsigned equal
      = leading_ones (bits.zeros & top ? bits.zeros : bits.ones, width);
  if (equal > bits.sign_bits)
    bits.sign_bits = equal;
  return bits;
}

static struct wo_bits
meet (struct wo_bits a, struct wo_bits b)
{
  return (struct wo_bits){ a.zeros & b.zeros, a.ones & b.ones,
                           least (a.sign_bits, b.sign_bits) };
}

static struct wo_bits
at_most (uint64_t limit)
{
  unsigned length = limit ? 64 - __builtin_clzll (limit) : 0;
  return (struct wo_bits){ ~wo_low_bits (length), 0, 1 };
}

/* The low FROM bits of BITS, with the top one copied up to WIDTH.  */

static struct wo_bits
sign_extended (struct wo_bits bits, unsigned from, unsigned width)
{
  return (struct wo_bits){ wo_sign_extend (bits.zeros, from),
                           wo_sign_extend (bits.ones, from),
                           width - from + 1 };
}

/* A bit of a sum is known if both operands' are, and the carry into it is the
   same for the least operands as for the greatest.  */

static struct wo_bits
sum (struct wo_bits a, struct wo_bits b, unsigned carry)
{
  uint64_t smallest = a.ones + b.ones + carry;
  uint64_t largest = ~a.zeros + ~b.zeros + carry;
  uint64_t known
      = (a.zeros | a.ones) & (b.zeros | b.ones) & ~(smallest ^ largest);
  unsigned sign_bits = least (a.sign_bits, b.sign_bits);
  return (struct wo_bits){ ~smallest & known, smallest & known,
                           sign_bits > 1 ? sign_bits - 1 : 1 };
}

static struct wo_bits
product (struct wo_bits a, struct wo_bits b, unsigned width)
{
  uint64_t mask = wo_low_bits (width), limit;
  struct wo_bits result = unknown;
  if (!__builtin_mul_overflow (~a.zeros & mask, ~b.zeros & mask, &limit))
    result = at_most (limit);
  result.zeros
      |= wo_low_bits (trailing_ones (a.zeros) + trailing_ones (b.zeros));
  if (a.sign_bits + b.sign_bits > width + 1)
    result.sign_bits = a.sign_bits + b.sign_bits - width - 1;
  return result;
}

static struct wo_bits
shifted (enum wo_opcode opcode, struct wo_bits a, struct wo_bits by,
         unsigned width)
{
  uint64_t mask = wo_low_bits (width);
  /* The least that the count can be.  */
  unsigned count = by.ones & (width - 1);
  bool exact = (~(by.zeros | by.ones) & (width - 1)) == 0;
  if (opcode == WO_SHL && exact)
    return (struct wo_bits){ a.zeros << count | wo_low_bits (count),
                             a.ones << count,
                             a.sign_bits > count ? a.sign_bits - count : 1 };
  if (opcode == WO_SHL)
    return (struct wo_bits){ wo_low_bits (trailing_ones (a.zeros) + count), 0,
                             1 };
  if (opcode == WO_USHR && exact)
    return (struct wo_bits){ a.zeros >> count | ~(mask >> count),
                             a.ones >> count, 1 };
  if (opcode == WO_USHR)
    return at_most ((~a.zeros & mask) >> count);
  uint64_t kept = exact ? mask : (uint64_t) 1 << (width - 1);
  unsigned moved = exact ? count : 0;
  return (struct wo_bits){ wo_sign_extend (a.zeros & kept, width) >> moved,
                           wo_sign_extend (a.ones & kept, width) >> moved,
                           a.sign_bits + count };
}

static struct wo_bits
loaded (unsigned size, bool is_signed, unsigned width)
{
  return is_signed ? sign_extended (unknown, size * 8, width)
                   : at_most (wo_low_bits (size * 8));
}

static struct wo_bits
converted (const struct wo_value *value, struct wo_bits a, unsigned width)
{
  unsigned from = wo_width (wo_operand (value, 0)->type);
  if (from > 64)
    return unknown;
  if (value->opcode == WO_ZEXT)
    return (struct wo_bits){ a.zeros | ~wo_low_bits (from), a.ones, 1 };
  a.sign_bits = a.sign_bits + width > from ? a.sign_bits + width - from : 1;
  if (value->opcode == WO_SEXT)
    {
      a.zeros = wo_sign_extend (a.zeros, from);
      a.ones = wo_sign_extend (a.ones, from);
    }
  return a;
}

static struct wo_bits
derive (const struct wo_value *value, struct wo_bits a, struct wo_bits b,
        unsigned width)
{
  uint64_t mask = wo_low_bits (width);
  unsigned sign_bits = least (a.sign_bits, b.sign_bits);
  switch (value->opcode)
    {
    case WO_COPY:
      return a;
    case WO_SELECT:
      return meet (a, b);
    case WO_ADD:
      return sum (a, b, 0);
    case WO_SUB:
      return sum (a, (struct wo_bits){ b.ones, b.zeros, b.sign_bits }, 1);
    case WO_MUL:
      return product (a, b, width);
    case WO_UDIV:
      return at_most ((~a.zeros & mask) / (b.ones ? b.ones : 1));
    case WO_UREM:
      return (struct wo_bits){ at_most (~a.zeros & mask).zeros
                                   | at_most ((~b.zeros - 1) & mask).zeros,
                               0, 1 };
    case WO_SREM:
      return (struct wo_bits){ 0, 0, a.sign_bits + b.sign_bits - sign_bits };
    case WO_AND:
      return (struct wo_bits){ a.zeros | b.zeros, a.ones & b.ones, sign_bits };
    case WO_OR:
      return (struct wo_bits){ a.zeros & b.zeros, a.ones | b.ones, sign_bits };
    case WO_XOR:
      return (struct wo_bits){ (a.zeros & b.zeros) | (a.ones & b.ones),
                               (a.zeros & b.ones) | (a.ones & b.zeros),
                               sign_bits };
    case WO_SHL:
    case WO_SSHR:
    case WO_USHR:
      return shifted (value->opcode, a, b, width);
    case WO_CLZ:
    case WO_CTZ:
    case WO_POPCNT:
      return at_most (width);
    case WO_SEXT8:
      return sign_extended (a, 8, width);
    case WO_SEXT16:
      return sign_extended (a, 16, width);
    case WO_ZEXT:
    case WO_SEXT:
    case WO_TRUNC:
      return converted (value, a, width);
    case WO_LOAD:
      return loaded (value->memory.size, value->flags & WO_SIGNED, width);
    case WO_I8X16_EXTRACT_LANE_S:
    case WO_I8X16_EXTRACT_LANE_U:
      return loaded (1, value->opcode == WO_I8X16_EXTRACT_LANE_S, width);
    case WO_I16X8_EXTRACT_LANE_S:
    case WO_I16X8_EXTRACT_LANE_U:
      return loaded (2, value->opcode == WO_I16X8_EXTRACT_LANE_S, width);
    default:
      return unknown;
    }
}

struct wo_bits
wo_derive_bits (const struct wo_value *instruction, struct wo_bits a,
                struct wo_bits b)
{
  if (!wo_is_word (instruction->type))
    return unknown;
  unsigned width = wo_width (instruction->type);
  return settle (derive (instruction, a, b, width), width);
}

struct wo_bits
wo_bits_of (const struct wo_known_bits *table, const struct wo_value *value)
{
  if (value->opcode == WO_CONST && wo_is_word (value->type))
    return settle ((struct wo_bits){ ~value->bits[0], value->bits[0], 1 },
                   wo_width (value->type));
  return value->id < table->count && table->by_id[value->id].sign_bits
             ? table->by_id[value->id]
             : unknown;
}

static struct wo_bits *
entry (struct wo_known_bits *table, const struct wo_value *value)
{
  if (value->id >= table->count)
    {
      unsigned limit = value->block->function->value_id_limit;
      unsigned count = limit + limit / 4;
      table->by_id = XRESIZEVEC (struct wo_bits, table->by_id, count);
      memset (table->by_id + table->count, 0,
              (count - table->count) * sizeof *table->by_id);
      table->count = count;
    }
  return &table->by_id[value->id];
}

/* Everything at once, which no value is, and which meets anything as that.  */
static const struct wo_bits impossible = { UINT64_MAX, UINT64_MAX, 64 };

static struct wo_bits
meet_operands (const struct wo_known_bits *table, const struct wo_value *phi)
{
  struct wo_bits bits = phi->operand_count ? impossible : unknown;
  for (unsigned i = 0; i < phi->operand_count; i++)
    bits = meet (bits, wo_bits_of (table, wo_operand (phi, i)));
  return bits;
}

struct wo_bits
wo_learn_bits (struct wo_known_bits *table, const struct wo_value *instruction)
{
  if (!wo_is_word (instruction->type))
    return unknown;
  if (instruction->opcode == WO_PHI)
    return *entry (table, instruction) = meet_operands (table, instruction);
  struct wo_bits operands[2] = { unknown, unknown };
  for (unsigned i = 0; i < least (2, instruction->operand_count); i++)
    operands[i] = wo_bits_of (table, wo_operand (instruction, i));
  return *entry (table, instruction)
         = wo_derive_bits (instruction, operands[0], operands[1]);
}

static bool
lower_to (struct wo_bits *bits, struct wo_bits other)
{
  struct wo_bits old = *bits;
  *bits = meet (old, other);
  return bits->zeros != old.zeros || bits->ones != old.ones
         || bits->sign_bits != old.sign_bits;
}

/* Phis that feed each other round a loop hold nothing but what enters their
   web, so they start from knowing everything and lose what that denies.  */

static void
solve_phis (struct wo_known_bits *table, struct wo_value *const *phis,
            unsigned count)
{
  WO_VEC (struct wo_value *) work = { 0 };
  for (unsigned i = 0; i < count; i++)
    *entry (table, phis[i]) = impossible;
  /* By value id.  The uses of the other phis need not be walked.  */
  bool *feeds_phi = XCNEWVEC (bool, phis[0]->block->function->value_id_limit);
  for (unsigned i = 0; i < count; i++)
    {
      wo_learn_bits (table, phis[i]);
      for (unsigned k = 0; k < phis[i]->operand_count; k++)
        if (wo_operand (phis[i], k)->opcode == WO_PHI)
          feeds_phi[wo_operand (phis[i], k)->id] = true;
    }
  for (unsigned i = count; i-- > 0;)
    if (feeds_phi[phis[i]->id])
      WO_PUSH (work, phis[i]);
  free (feeds_phi);
  while (work.count)
    {
      struct wo_value *phi = WO_POP (work);
      WO_FOR_USES (use, phi)
        if (use->user->opcode == WO_PHI
            && lower_to (entry (table, use->user), wo_bits_of (table, phi)))
          WO_PUSH (work, use->user);
    }
  WO_FREE (work);
}

void
wo_compute_known_bits (struct wo_known_bits *table,
                       struct wo_block *const *order, unsigned count)
{
  WO_VEC (struct wo_value *) phis = { 0 };
  for (unsigned i = 0; i < count; i++)
    WO_FOR_INSTRUCTIONS (value, order[i])
      {
        wo_learn_bits (table, value);
        if (value->opcode == WO_PHI && wo_is_word (value->type))
          WO_PUSH (phis, value);
      }
  if (phis.count)
    solve_phis (table, phis.items, phis.count);
  WO_FREE (phis);
}

struct wo_bounds
wo_bounds_of (struct wo_bits bits, enum wo_type type)
{
  unsigned width = wo_width (type);
  uint64_t sign = (wo_low_bits (width) >> 1) + 1;
  uint64_t low = bits.ones, high = ~bits.zeros & wo_low_bits (width);
  int64_t signed_low = wo_sign_extend (low | (high & sign), width);
  int64_t signed_high = wo_sign_extend (high & (low | ~sign), width);
  int64_t limit = wo_low_bits (width - bits.sign_bits);
  return (struct wo_bounds){ low, high,
                             signed_low > ~limit ? signed_low : ~limit,
                             signed_high < limit ? signed_high : limit };
}

int
wo_compare_bounds (enum wo_opcode opcode, struct wo_bounds a,
                   struct wo_bounds b)
{
  int opposite;
  switch (opcode)
    {
    case WO_ULT:
      return a.high < b.low ? 1 : a.low >= b.high ? 0 : -1;
    case WO_SLT:
      return a.signed_high < b.signed_low    ? 1
             : a.signed_low >= b.signed_high ? 0
                                             : -1;
    case WO_EQ:
      if (a.high < b.low || b.high < a.low || a.signed_high < b.signed_low
          || b.signed_high < a.signed_low)
        return 0;
      return a.low == a.high && b.low == b.high ? 1 : -1;
    case WO_UGT:
    case WO_SGT:
      return wo_compare_bounds (wo_swapped_comparison (opcode), b, a);
    default:
      opposite = wo_compare_bounds (wo_inverse_comparison (opcode), a, b);
      return opposite < 0 ? -1 : !opposite;
    }
}
