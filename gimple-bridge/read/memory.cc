/* Loads and stores of any type, bit-fields and reversed bytes included.  */

#include "gimple-bridge/read/memory.h"
#include "gimple-bridge/read/scalars.h"

namespace wasmopt
{

place
place_at (wo_value *address, unsigned align)
{
  place result = {};
  result.base = address;
  result.align = align;
  return result;
}

/* The address OFFSET bytes on from SPOT.  */

wo_value *
address_of (emitter &out, const place &spot, HOST_WIDE_INT offset)
{
  offset = wrapped (out.owner.module, offset + spot.offset);
  wo_value *base = spot.base;
  if (!spot.index)
    return wo_build_offset (&out.at, base, offset);
  if (base->opcode != WO_ADDRESS
      || base->address.symbol->kind != WO_SYMBOL_DATA)
    return wo_build_offset (&out.at, out.op (WO_ADD, base, spot.index),
                            offset);

  /* The distance from a variable's start to a byte inside it is never
     negative, so adding the variable's address to it cannot wrap.  The index
     may be negative, if a constant makes up for it.  */
  offset += base->address.offset;
  HOST_WIDE_INT folded = spot.index_may_be_negative || offset < 0 ? 0 : offset;
  return out.op (WO_ADD,
                 wo_build_offset (&out.at, spot.index, offset - folded),
                 wo_symbol_address (out.graph, base->address.symbol, folded));
}

/* Likewise the distance into a slot.  ADDRESS is that of an access to SPOT. */

static void
annotate_slot (wo_value *address, const place &spot)
{
  if (address->opcode != WO_ADD || spot.base->address.offset < 0)
    return;
  wo_value *sum = address;
  if (wo_operand (address, 1) != spot.index)
    sum = wo_operand (address, 0);
  if (sum->opcode != WO_ADD || wo_operand (sum, 0) != spot.base
      || wo_operand (sum, 1) != spot.index)
    return;
  if (sum == address
          ? !spot.index_may_be_negative || !spot.base->address.offset
          : !spot.index_may_be_negative
                && wo_signed_value (wo_operand (address, 1)) > 0)
    {
      sum->flags |= WO_NO_WRAP;
      address->flags |= WO_NO_WRAP;
    }
}

/* Tell ACCESS, a load or store, what is known about SPOT.  */

static wo_value *
annotate (wo_value *access, const place &spot)
{
  wo_value *address = wo_operand (access, 0);
  if (spot.index && address->opcode == WO_ADD
      && wo_operand (address, 1)->opcode == WO_ADDRESS
      && spot.base->opcode == WO_ADDRESS && spot.base->address.symbol->defined
      && !spot.base->address.symbol->section)
    address->flags |= WO_NO_WRAP;
  else if (spot.base_is_object && address != spot.base
           && address->opcode == WO_ADD
           && wo_operand (address, 1)->opcode == WO_CONST
           && wo_signed_value (wo_operand (address, 1)) > 0
           && spot.base->opcode != WO_CONST)
    address->flags |= WO_NO_WRAP;
  if (spot.index && spot.base->opcode == WO_SLOT)
    annotate_slot (address, spot);
  if (spot.is_volatile)
    access->flags |= WO_VOLATILE;
  access->memory.alias_set = spot.alias_set;
  access->memory.restrict_clique = spot.restrict_clique;
  access->memory.restrict_base = spot.restrict_base;
  return access;
}

static unsigned
largest_piece (unsigned size)
{
  int log = floor_log2 (size);
  gcc_assert (log >= 0);
  return 1u << log;
}

static unsigned
align_at (const place &spot, HOST_WIDE_INT offset)
{
  return spot.bit_count ? 1 : least_bit_hwi (spot.align | offset);
}

/* SIZE bytes at OFFSET from SPOT, zero-extended.  Only an integer may have a
   size that is not a power of two.  */

wo_value *
load_bytes (emitter &out, const place &spot, HOST_WIDE_INT offset,
            unsigned size, wo_type type)
{
  if (type == WO_V128 && size < 4)
    return out.op (WO_I32X4_SPLAT,
                   load_bytes (out, spot, offset, size, WO_I32));
  if (type == WO_I128 && size <= 8)
    return out.resize (load_bytes (out, spot, offset, size, WO_I64), type);
  unsigned first = largest_piece (size);
  if (first == size)
    return annotate (wo_build_load (&out.at, type,
                                    address_of (out, spot, offset), size,
                                    align_at (spot, offset)),
                     spot);
  wo_value *low = load_bytes (out, spot, offset, first, type);
  wo_value *high = load_bytes (out, spot, offset + first, size - first, type);
  return out.op (WO_OR, low, out.op_with (WO_SHL, high, 8L * first));
}

static void
store_bytes (emitter &out, const place &spot, HOST_WIDE_INT offset,
             unsigned size, wo_value *value)
{
  unsigned first = largest_piece (size);
  wo_value *low = value;
  if (value->type == WO_V128 && size < 4)
    low = out.op (WO_I32X4_EXTRACT_LANE, value);
  else if (value->type == WO_I128 && first <= 8)
    low = out.resize (value, WO_I64);
  annotate (wo_build_store (&out.at, address_of (out, spot, offset), low,
                            first, align_at (spot, offset)),
            spot);
  if (first < size)
    store_bytes (out, spot, offset + first, size - first,
                 out.op_with (WO_USHR, value, 8L * first));
}

namespace
{

/* The bytes that are read to reach a bit-field, and where it lies in them.  */
struct window
{
  HOST_WIDE_INT start;
  unsigned size, shift;
  wo_type type;

  explicit window (const place &spot)
      : start (0), size ((spot.bit + spot.bit_count + 7) / 8)
  {
    /* One window for a whole group lets its fields share a load.  */
    bool whole_bytes = spot.bit == 0 && spot.bit_count == 8 * size;
    if (!(whole_bytes && pow2p_hwi (size)) && pow2p_hwi (spot.window_size)
        && spot.window_size <= 8)
      {
        start = spot.window_start;
        size = spot.window_size;
      }
    unsigned before = spot.bit - 8 * start;
    shift = spot.big_endian ? 8 * size - before - spot.bit_count : before;
    type = size <= 4 ? WO_I32 : size <= 8 ? WO_I64 : WO_I128;
  }
};

/* The low 64 bits, or the rest, of a field that touches 17 bytes.  */

place
half_of (place spot, bool high)
{
  unsigned rest = spot.bit_count - 64;
  unsigned skipped = spot.big_endian ? (high ? 0 : rest) : (high ? 64 : 0);
  spot.offset += (spot.bit + skipped) / 8;
  spot.bit = (spot.bit + skipped) % 8;
  spot.bit_count = high ? rest : 64;
  spot.window_size = 0;
  return spot;
}

} // namespace

/* The bit-field at SPOT in the low bits of an integer, with junk above.  */

static wo_value *
load_bit_field (emitter &out, const place &spot)
{
  window around (spot);
  if (around.size > 16)
    {
      wo_value *low
          = out.resize (load_bit_field (out, half_of (spot, false)), WO_I64);
      wo_value *high
          = out.resize (load_bit_field (out, half_of (spot, true)), WO_I64);
      return wo_build (&out.at, WO_PAIR, WO_I128, low, high, nullptr);
    }
  wo_value *bits
      = load_bytes (out, spot, around.start, around.size, around.type);
  if (spot.big_endian)
    bits = swap_bytes (out, bits, around.size);
  return out.op_with (WO_USHR, bits, around.shift);
}

static void
store_bit_field (emitter &out, const place &spot, wo_value *value)
{
  window around (spot);
  if (around.size > 16)
    {
      store_bit_field (out, half_of (spot, false), out.op (WO_LOW, value));
      store_bit_field (out, half_of (spot, true), out.op (WO_HIGH, value));
      return;
    }
  wo_value *bits = out.resize (value, around.type);
  if (spot.bit_count < 8 * around.size)
    {
      wo_value *old
          = load_bytes (out, spot, around.start, around.size, around.type);
      if (spot.big_endian)
        old = swap_bytes (out, old, around.size);
      wide_int others
          = wi::shifted_mask (around.shift, spot.bit_count, true, 128);
      old = out.op (WO_AND, old, out.integer (around.type, others));
      bits = extend_from (out, bits, spot.bit_count, false);
      bits = out.op (WO_OR, old, out.op_with (WO_SHL, bits, around.shift));
    }
  if (spot.big_endian)
    bits = swap_bytes (out, bits, around.size);
  store_bytes (out, spot, around.start, around.size, bits);
}

parts
load (emitter &out, const place &spot, tree type)
{
  shape each = out.shape_of (type);
  bool is_signed = INTEGRAL_TYPE_P (each.element) && !each.packed ()
                   && !TYPE_UNSIGNED (each.element);
  if (spot.bit_count)
    {
      wo_value *bits
          = out.resize (load_bit_field (out, spot), bits_type (each.type));
      return out.single (wo_build_bitcast (
          &out.at, extend_from (out, bits, spot.bit_count, is_signed),
          each.type));
    }

  parts result = out.new_parts (each.count);
  for (unsigned i = 0; i < each.count; i++)
    {
      HOST_WIDE_INT offset = (HOST_WIDE_INT) i * each.size;
      if (spot.big_endian)
        {
          wo_value *bits = load_bytes (out, spot, offset, each.size,
                                       bits_type (each.type));
          result[i] = normalise (
              out,
              wo_build_bitcast (&out.at, swap_bytes (out, bits, each.size),
                                each.type),
              each.element);
          continue;
        }
      wo_value *part = load_bytes (out, spot, offset, each.size, each.type);
      if (!each.packed () && INTEGRAL_TYPE_P (each.element)
          && TREE_CODE (each.element) != BOOLEAN_TYPE
          && TYPE_PRECISION (each.element) != 8 * each.size)
        part = normalise (out, part, each.element);
      else if (is_signed && each.size < wo_type_size (each.type))
        part->flags |= WO_SIGNED;
      result[i] = part;
    }
  return result;
}

void
store (emitter &out, const place &spot, tree type, parts value)
{
  shape each = out.shape_of (type);
  if (spot.bit_count)
    return store_bit_field (
        out, spot,
        wo_build_bitcast (&out.at, value[0], bits_type (each.type)));
  for (unsigned i = 0; i < each.count; i++)
    {
      wo_value *part = value[i];
      if (spot.big_endian)
        part = swap_bytes (
            out, wo_build_bitcast (&out.at, part, bits_type (each.type)),
            each.size);
      store_bytes (out, spot, (HOST_WIDE_INT) i * each.size, each.size, part);
    }
}

wo_value *
spill (emitter &out, parts value, tree type)
{
  wo_value *address
      = wo_build_temporary (&out.at, byte_size (type), TYPE_ALIGN_UNIT (type));
  store (out, place_at (address, TYPE_ALIGN_UNIT (type)), type, value);
  return address;
}

wo_value *
load_volatile (emitter &out, wo_value *address, tree type)
{
  place spot = place_at (address, byte_size (type));
  spot.is_volatile = true;
  return load (out, spot, type)[0];
}

void
store_volatile (emitter &out, wo_value *address, tree type, wo_value *value)
{
  place spot = place_at (address, byte_size (type));
  spot.is_volatile = true;
  store (out, spot, type,
         out.single (out.resize (value, out.scalar_type (type))));
}

} // namespace wasmopt
