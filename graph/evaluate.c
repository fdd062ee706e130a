/* Working out an instruction whose operands are constants.  */

#include "graph/evaluate.h"

#include <math.h>

typedef unsigned __int128 wide;
typedef __int128 signed_wide;

static wide
bits_of (const struct wo_value *constant)
{
  return constant ? (wide) constant->bits[1] << 64 | constant->bits[0] : 0;
}

static signed_wide
extend (wide bits, unsigned width)
{
  return (signed_wide) (bits << (128 - width)) >> (128 - width);
}

static bool
divide (enum wo_opcode opcode, wide a, wide b, unsigned width, wide *result)
{
  signed_wide left = extend (a, width), right = extend (b, width);
  bool overflows = a == (wide) 1 << (width - 1) && right == -1;
  if (b == 0 || (overflows && opcode == WO_SDIV))
    return false;
  *result = opcode == WO_UDIV   ? a / b
            : opcode == WO_UREM ? a % b
            : overflows         ? 0
            : opcode == WO_SDIV ? (wide) (left / right)
                                : (wide) (left % right);
  return true;
}

/* The opcodes that look at one bit or byte at a time.  */

static wide
scan (enum wo_opcode opcode, wide bits, unsigned width)
{
  wide result = 0;
  if (opcode == WO_BSWAP)
    for (unsigned i = 0; i < width; i += 8)
      result = result << 8 | (bits >> i & 0xff);
  else if (opcode == WO_POPCNT)
    for (; bits; bits &= bits - 1)
      result++;
  else
    while (result < width
           && !(bits >> (opcode == WO_CTZ ? result : width - 1 - result) & 1))
      result++;
  return result;
}

static wide
shift (enum wo_opcode opcode, wide bits, unsigned count, unsigned width)
{
  unsigned rest = (width - count) % width;
  switch (opcode)
    {
    case WO_SHL:
      return bits << count;
    case WO_USHR:
      return bits >> count;
    case WO_SSHR:
      return extend (bits, width) >> count;
    case WO_ROTL:
      return bits << count | bits >> rest;
    default:
      return bits >> count | bits << rest;
    }
}

static bool
compare (enum wo_opcode opcode, wide a, wide b, unsigned width)
{
  signed_wide left = extend (a, width), right = extend (b, width);
  switch (opcode)
    {
    case WO_EQ:
      return a == b;
    case WO_NE:
      return a != b;
    case WO_SLT:
      return left < right;
    case WO_SGT:
      return left > right;
    case WO_SLE:
      return left <= right;
    case WO_SGE:
      return left >= right;
    case WO_ULT:
      return a < b;
    case WO_UGT:
      return a > b;
    case WO_ULE:
      return a <= b;
    default:
      return a >= b;
    }
}

/* The opcodes that need only their operands' bits, which number WIDTH.  */

static bool
evaluate_bits (enum wo_opcode opcode, wide a, wide b, unsigned width,
               wide *result)
{
  wide sign = (wide) 1 << (width - 1);
  switch (opcode)
    {
    case WO_SDIV:
    case WO_UDIV:
    case WO_SREM:
    case WO_UREM:
      return divide (opcode, a, b, width, result);
    case WO_ADD:
    case WO_SUB:
      *result = opcode == WO_ADD ? a + b : a - b;
      return true;
    case WO_MUL:
      *result = a * b;
      return true;
    case WO_AND:
    case WO_OR:
    case WO_XOR:
      *result = opcode == WO_AND ? a & b : opcode == WO_OR ? a | b : a ^ b;
      return true;
    case WO_SHL:
    case WO_SSHR:
    case WO_USHR:
    case WO_ROTL:
    case WO_ROTR:
      *result = shift (opcode, a, b % width, width);
      return true;
    case WO_CLZ:
    case WO_CTZ:
    case WO_POPCNT:
    case WO_BSWAP:
      *result = scan (opcode, a, width);
      return true;
    case WO_SEXT8:
    case WO_SEXT16:
      *result = extend (a, opcode == WO_SEXT8 ? 8 : 16);
      return true;
    case WO_SEXT:
      *result = extend (a, width);
      return true;
    case WO_COPY:
    case WO_ZEXT:
    case WO_TRUNC:
    case WO_BITCAST:
    case WO_LOW:
      *result = a;
      return true;
    case WO_HIGH:
      *result = a >> 64;
      return true;
    case WO_PAIR:
      *result = b << 64 | a;
      return true;
    case WO_FNEG:
      *result = a ^ sign;
      return true;
    case WO_FABS:
    case WO_FCOPYSIGN:
      *result = (a & ~sign) | (b & sign);
      return true;
    default:
      if (!wo_compares_integers (opcode))
        return false;
      *result = compare (opcode, a, b, width);
      return true;
    }
}

union float_bits
{
  float single;
  double number;
  uint32_t single_bits;
  uint64_t bits;
};

static double
number_of (const struct wo_value *constant)
{
  if (!constant)
    return 0;
  if (constant->type == WO_F32)
    return (union float_bits){ .single_bits = constant->bits[0] }.single;
  return (union float_bits){ .bits = constant->bits[0] }.number;
}

/* A double has more than twice a float's digits, so rounding a sum, product or
   quotient twice gives what rounding it once would.  */

static bool
round_to (enum wo_type type, double number, wide *result)
{
  *result = type == WO_F32
                ? (union float_bits){ .single = (float) number }.single_bits
                : (union float_bits){ .number = number }.bits;
  return !isnan (number);
}

static wide
saturate (double number, unsigned width, bool is_signed)
{
  wide limit = (wide) 1 << (width - is_signed);
  if (isnan (number) || (!is_signed && number <= 0))
    return 0;
  if (number >= (double) limit)
    return limit - 1;
  return number <= -(double) limit ? -limit : (wide) (signed_wide) number;
}

static bool
evaluate_float (enum wo_opcode opcode, enum wo_type type, double a, double b,
                wide *result)
{
  switch (opcode)
    {
    case WO_FADD:
      return round_to (type, a + b, result);
    case WO_FSUB:
      return round_to (type, a - b, result);
    case WO_FMUL:
      return round_to (type, a * b, result);
    case WO_FDIV:
      return round_to (type, a / b, result);
    case WO_FCONVERT:
      return round_to (type, a, result);
    case WO_FEQ:
    case WO_FNE:
      *result = (a == b) == (opcode == WO_FEQ);
      return true;
    case WO_FLT:
    case WO_FGT:
      *result = opcode == WO_FLT ? a < b : a > b;
      return true;
    case WO_FLE:
    case WO_FGE:
      *result = opcode == WO_FLE ? a <= b : a >= b;
      return true;
    case WO_FTOS:
    case WO_FTOU:
      *result = saturate (a, wo_width (type), opcode == WO_FTOS);
      return true;
    default:
      return false;
    }
}

static bool
evaluate_rounded (enum wo_opcode opcode, enum wo_type type,
                  const struct wo_value *a, const struct wo_value *b,
                  wide *result)
{
  if (wo_width (type) > 64 || wo_width (a->type) > 64)
    return false;
  if (opcode != WO_STOF && opcode != WO_UTOF)
    return evaluate_float (opcode, type, number_of (a), number_of (b), result);
  signed_wide integer = opcode == WO_STOF ? (signed_wide) wo_signed_value (a)
                                          : (signed_wide) a->bits[0];
  /* By way of a double, a large integer would be rounded twice.  */
  return round_to (type, type == WO_F32 ? (float) integer : (double) integer,
                   result);
}

struct wo_value *
wo_evaluate (struct wo_function *function, enum wo_opcode opcode,
             enum wo_type type, const struct wo_value *a,
             const struct wo_value *b)
{
  wide result;
  if (!evaluate_bits (opcode, bits_of (a), bits_of (b), wo_width (a->type),
                      &result)
      && (function->float_environment
          || !evaluate_rounded (opcode, type, a, b, &result)))
    return NULL;
  return wo_const_bits (function, type, result, result >> 64);
}

struct wo_edge *
wo_taken_edge (const struct wo_value *terminator, uint64_t bits)
{
  struct wo_edge **edges = terminator->block->successors.items;
  if (terminator->opcode == WO_BRANCH)
    return edges[bits ? 0 : 1];
  unsigned low = 0, high = terminator->cases.count;
  while (low < high)
    {
      unsigned middle = (low + high) / 2;
      const struct wo_case *item = &terminator->cases.items[middle];
      if (bits < item->low)
        high = middle;
      else if (bits > item->high)
        low = middle + 1;
      else
        return edges[item->successor];
    }
  return edges[0];
}
