/* References to memory: their addresses, loads, stores and copies.  */

#include "gimple-bridge/read/converter.h"

namespace wasmopt
{

place
converter::place_at (wo_value *address, unsigned align)
{
  place result = {};
  result.base = address;
  result.align = align;
  return result;
}

/* OFFSET as the addresses of MODULE wrap it.  */

static HOST_WIDE_INT
wrapped (const wo_module *module, unsigned HOST_WIDE_INT offset)
{
  return sext_hwi (offset, 8 * wo_type_size (module->pointer_type));
}

/* DECL may also be a string.  */

wo_value *
converter::variable_address (tree decl)
{
  if (TREE_CODE (decl) == CONST_DECL || TREE_CODE (decl) == STRING_CST)
    return wo_symbol_address (
        graph,
        owner.constant_symbol (DECL_P (decl) ? DECL_INITIAL (decl) : decl,
                               where),
        0);
  if (TREE_CODE (decl) == FUNCTION_DECL
      || (VAR_P (decl) && is_global_var (decl)))
    return wo_symbol_address (graph, owner.symbol_for (decl), 0);

  bool known;
  wo_value *&address = addresses.get_or_insert (decl, &known);
  if (!known)
    {
      tree size = DECL_SIZE_UNIT (decl);
      if (!size || !tree_fits_uhwi_p (size) || tree_to_uhwi (size) > INT32_MAX)
        refuse (where, "a local variable of this size");
      address = wo_build_temporary (
          &at, tree_to_uhwi (size),
          MAX (DECL_ALIGN_UNIT (decl), TYPE_ALIGN_UNIT (TREE_TYPE (decl))));
    }
  return address;
}

wo_value *
converter::spill (parts value, tree type)
{
  wo_value *address
      = wo_build_temporary (&at, byte_size (type), TYPE_ALIGN_UNIT (type));
  store (place_at (address, TYPE_ALIGN_UNIT (type)), type, value);
  return address;
}

/* Add INDEX times SCALE bytes to RESULT.  SCALE may be null.  */

void
converter::add_index (place &result, tree index, tree scale)
{
  bool fixed_scale = !scale || TREE_CODE (scale) == INTEGER_CST;
  if (TREE_CODE (index) == INTEGER_CST && fixed_scale)
    {
      result.offset += wrapped (owner.module,
                                TREE_INT_CST_LOW (index)
                                    * (scale ? TREE_INT_CST_LOW (scale) : 1));
      return;
    }
  tree type = TREE_TYPE (index);
  wo_type word = owner.module->pointer_type;
  wo_value *term = resize (scalar (index), word, !TYPE_UNSIGNED (type));
  if (scale && !integer_onep (scale))
    term = op (WO_MUL, term, resize (scalar (scale), word));
  result.index = result.index ? op (WO_ADD, result.index, term) : term;

  bool natural = INTEGRAL_TYPE_P (type) && TYPE_PRECISION (type) <= 32
                 && ((TYPE_UNSIGNED (type) && TYPE_PRECISION (type) < 32)
                     || is_at_most (index, INT32_MAX));
  if (!natural || (scale && fixed_scale && tree_int_cst_sign_bit (scale)))
    result.index_may_be_negative = true;
}

/* Whether the base of the MEM_REF may be no address at all: GCC makes one of
   p[i + 8] as (p + i)[8], and a program may bias a pointer by a large
   constant.  */

static bool
has_doubtful_base (tree reference)
{
  tree base = TREE_OPERAND (reference, 0);
  int32_t offset = (int32_t) TREE_INT_CST_LOW (TREE_OPERAND (reference, 1));
  if (TREE_CODE (base) != SSA_NAME || offset <= 0)
    return false;
  if (offset > 1024 || flag_wrapv_pointer)
    return true;
  gimple *definition = SSA_NAME_DEF_STMT (base);
  if (!is_gimple_assign (definition) || gimple_assign_load_p (definition))
    return false;
  return gimple_assign_rhs_code (definition) != POINTER_PLUS_EXPR
         || !is_at_most (gimple_assign_rhs2 (definition), INT32_MAX);
}

void
converter::locate_base (tree base, place &result)
{
  switch (TREE_CODE (base))
    {
    case TARGET_MEM_REF:
      if (TMR_INDEX (base))
        add_index (result, TMR_INDEX (base), TMR_STEP (base));
      if (TMR_INDEX2 (base))
        add_index (result, TMR_INDEX2 (base), NULL_TREE);
      /* Induction variables are free to wrap.  */
      result.index_may_be_negative = true;
      /* Fall through.  */
    case MEM_REF:
      if (!ADDR_SPACE_GENERIC_P (TYPE_ADDR_SPACE (TREE_TYPE (base))))
        refuse (where, "an x86 address space");
      result.base = scalar (TREE_OPERAND (base, 0));
      add_index (result, TREE_OPERAND (base, 1), NULL_TREE);
      result.base_is_object
          = TREE_CODE (base) == MEM_REF && !has_doubtful_base (base);
      /* Clique 1 is the function's own.  The others came with inlined calls,
         and each holds within one run of its call, not from one to the next.
       */
      if (MR_DEPENDENCE_CLIQUE (base) == 1)
        {
          result.restrict_clique = 1;
          result.restrict_base = MR_DEPENDENCE_BASE (base);
        }
      break;
    case VAR_DECL:
    case PARM_DECL:
    case RESULT_DECL:
    case FUNCTION_DECL:
    case CONST_DECL:
    case STRING_CST:
      result.base = variable_address (base);
      break;
    case LABEL_DECL:
      result.base = integer (WO_I32, owner.label_number (base));
      break;
    default:
      if (!is_register_value (base))
        refuse (where, get_tree_code_name (TREE_CODE (base)));
      result.base = spill (evaluate (base), TREE_TYPE (base));
    }
}

/* Make RESULT, which is at the first bit of FIELD, a bit-field.  */

static void
note_bit_field (place &result, tree field)
{
  result.bit_count = tree_to_uhwi (DECL_SIZE (field));
  tree group = DECL_BIT_FIELD_REPRESENTATIVE (field);
  if (group && tree_fits_uhwi_p (DECL_SIZE_UNIT (group))
      && TREE_CODE (DECL_FIELD_OFFSET (field)) == INTEGER_CST)
    {
      result.window_start
          = int_byte_position (group) - int_byte_position (field);
      result.window_size = tree_to_shwi (DECL_SIZE_UNIT (group));
    }
}

place
converter::locate (tree reference)
{
  if (TREE_CODE (reference) == WITH_SIZE_EXPR)
    reference = TREE_OPERAND (reference, 0);
  place result = {};
  HOST_WIDE_INT bits = 0;
  tree part = reference;
  for (; handled_component_p (part); part = TREE_OPERAND (part, 0))
    switch (TREE_CODE (part))
      {
      case COMPONENT_REF:
        {
          tree field = TREE_OPERAND (part, 1);
          add_index (result, component_ref_field_offset (part), NULL_TREE);
          bits += tree_to_shwi (DECL_FIELD_BIT_OFFSET (field));
          if (part == reference && DECL_BIT_FIELD (field))
            note_bit_field (result, field);
          break;
        }
      case ARRAY_REF:
      case ARRAY_RANGE_REF:
        {
          tree index = TREE_OPERAND (part, 1),
               low = array_ref_low_bound (part);
          if (!integer_zerop (low))
            index = fold_build2 (MINUS_EXPR, TREE_TYPE (index), index,
                                 fold_convert (TREE_TYPE (index), low));
          add_index (result, index, array_ref_element_size (part));
          break;
        }
      case BIT_FIELD_REF:
        bits += tree_to_shwi (TREE_OPERAND (part, 2));
        if (part == reference)
          result.bit_count = tree_to_uhwi (TREE_OPERAND (part, 1));
        break;
      case IMAGPART_EXPR:
        result.offset += byte_size (TREE_TYPE (part));
        break;
      case REALPART_EXPR:
      case VIEW_CONVERT_EXPR:
        break;
      default:
        refuse (where, get_tree_code_name (TREE_CODE (part)));
      }
  locate_base (part, result);
  result.offset += bits / 8;
  result.bit = bits % 8;

  tree type = TREE_TYPE (reference);
  if (result.bit == 0 && result.bit_count == 8 * int_size_in_bytes (type))
    result.bit_count = 0;
  if (result.bit_count ? AGGREGATE_TYPE_P (type) || !is_one_number (type)
                       : result.bit != 0)
    refuse (where, "an object that is not made of whole bytes");
  result.align = MAX (get_object_alignment (reference) / 8, 1);
  result.is_volatile = TREE_THIS_VOLATILE (reference);
  result.big_endian = reverse_storage_order_for_component_p (reference);
  /* A store to a bit-field rewrites its neighbours, whatever their types.  */
  if (graph->optimize && flag_strict_aliasing && !result.bit_count
      && !AGGREGATE_TYPE_P (type) && !FUNC_OR_METHOD_TYPE_P (type)
      && COMPLETE_TYPE_P (type))
    result.alias_set = get_alias_set (reference);
  return result;
}

/* The address OFFSET bytes on from SPOT.  */

wo_value *
converter::address_of (const place &spot, HOST_WIDE_INT offset)
{
  offset = wrapped (owner.module, offset + spot.offset);
  wo_value *base = spot.base;
  if (!spot.index)
    return wo_build_offset (&at, base, offset);
  if (base->opcode != WO_ADDRESS
      || base->address.symbol->kind != WO_SYMBOL_DATA)
    return wo_build_offset (&at, op (WO_ADD, base, spot.index), offset);

  /* The distance from a variable's start to a byte inside it is never
     negative, so adding the variable's address to it cannot wrap.  The index
     may be negative, if a constant makes up for it.  */
  offset += base->address.offset;
  HOST_WIDE_INT folded = spot.index_may_be_negative || offset < 0 ? 0 : offset;
  return op (WO_ADD, wo_build_offset (&at, spot.index, offset - folded),
             wo_symbol_address (graph, base->address.symbol, folded));
}

/* Tell ACCESS, a load or store, what is known about SPOT.  */

wo_value *
converter::annotate (wo_value *access, const place &spot)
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
converter::load_bytes (const place &spot, HOST_WIDE_INT offset, unsigned size,
                       wo_type type)
{
  if (type == WO_V128 && size < 4)
    return op (WO_I32X4_SPLAT, load_bytes (spot, offset, size, WO_I32));
  if (type == WO_I128 && size <= 8)
    return resize (load_bytes (spot, offset, size, WO_I64), type);
  unsigned first = largest_piece (size);
  if (first == size)
    return annotate (wo_build_load (&at, type, address_of (spot, offset), size,
                                    align_at (spot, offset)),
                     spot);
  wo_value *low = load_bytes (spot, offset, first, type);
  wo_value *high = load_bytes (spot, offset + first, size - first, type);
  return op (WO_OR, low, op_with (WO_SHL, high, 8L * first));
}

void
converter::store_bytes (const place &spot, HOST_WIDE_INT offset, unsigned size,
                        wo_value *value)
{
  unsigned first = largest_piece (size);
  wo_value *low = value;
  if (value->type == WO_V128 && size < 4)
    low = op (WO_I32X4_EXTRACT_LANE, value);
  else if (value->type == WO_I128 && first <= 8)
    low = resize (value, WO_I64);
  annotate (wo_build_store (&at, address_of (spot, offset), low, first,
                            align_at (spot, offset)),
            spot);
  if (first < size)
    store_bytes (spot, offset + first, size - first,
                 op_with (WO_USHR, value, 8L * first));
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

wo_value *
converter::load_bit_field (const place &spot)
{
  window around (spot);
  if (around.size > 16)
    {
      wo_value *low = resize (load_bit_field (half_of (spot, false)), WO_I64);
      wo_value *high = resize (load_bit_field (half_of (spot, true)), WO_I64);
      return wo_build (&at, WO_PAIR, WO_I128, low, high, nullptr);
    }
  wo_value *bits = load_bytes (spot, around.start, around.size, around.type);
  if (spot.big_endian)
    bits = swap_bytes (bits, around.size);
  return op_with (WO_USHR, bits, around.shift);
}

void
converter::store_bit_field (const place &spot, wo_value *value)
{
  window around (spot);
  if (around.size > 16)
    {
      store_bit_field (half_of (spot, false), op (WO_LOW, value));
      store_bit_field (half_of (spot, true), op (WO_HIGH, value));
      return;
    }
  wo_value *bits = resize (value, around.type);
  if (spot.bit_count < 8 * around.size)
    {
      wo_value *old
          = load_bytes (spot, around.start, around.size, around.type);
      if (spot.big_endian)
        old = swap_bytes (old, around.size);
      wide_int others
          = wi::shifted_mask (around.shift, spot.bit_count, true, 128);
      old = op (WO_AND, old, integer (around.type, others));
      bits = extend_from (bits, spot.bit_count, false);
      bits = op (WO_OR, old, op_with (WO_SHL, bits, around.shift));
    }
  if (spot.big_endian)
    bits = swap_bytes (bits, around.size);
  store_bytes (spot, around.start, around.size, bits);
}

parts
converter::load (const place &spot, tree type)
{
  shape each = shape_of (type);
  bool is_signed = INTEGRAL_TYPE_P (each.element) && !each.packed ()
                   && !TYPE_UNSIGNED (each.element);
  if (spot.bit_count)
    {
      wo_value *bits = resize (load_bit_field (spot), bits_type (each.type));
      return single (wo_build_bitcast (
          &at, extend_from (bits, spot.bit_count, is_signed), each.type));
    }

  parts result = new_parts (each.count);
  for (unsigned i = 0; i < each.count; i++)
    {
      HOST_WIDE_INT offset = (HOST_WIDE_INT) i * each.size;
      if (spot.big_endian)
        {
          wo_value *bits
              = load_bytes (spot, offset, each.size, bits_type (each.type));
          result[i] = normalise (
              wo_build_bitcast (&at, swap_bytes (bits, each.size), each.type),
              each.element);
          continue;
        }
      wo_value *part = load_bytes (spot, offset, each.size, each.type);
      if (!each.packed () && INTEGRAL_TYPE_P (each.element)
          && TREE_CODE (each.element) != BOOLEAN_TYPE
          && TYPE_PRECISION (each.element) != 8 * each.size)
        part = normalise (part, each.element);
      else if (is_signed && each.size < wo_type_size (each.type))
        part->flags |= WO_SIGNED;
      result[i] = part;
    }
  return result;
}

void
converter::store (const place &spot, tree type, parts value)
{
  shape each = shape_of (type);
  if (spot.bit_count)
    return store_bit_field (
        spot, wo_build_bitcast (&at, value[0], bits_type (each.type)));
  for (unsigned i = 0; i < each.count; i++)
    {
      wo_value *part = value[i];
      if (spot.big_endian)
        part = swap_bytes (wo_build_bitcast (&at, part, bits_type (each.type)),
                           each.size);
      store_bytes (spot, (HOST_WIDE_INT) i * each.size, each.size, part);
    }
}

/* The bytes that belong to the aggregate EXPRESSION.  A C++ base class may
   have lent its padding to another member.  */

wo_value *
converter::size_of (tree expression)
{
  tree size = TYPE_SIZE_UNIT (TREE_TYPE (expression));
  if (TREE_CODE (expression) == WITH_SIZE_EXPR)
    size = TREE_OPERAND (expression, 1);
  else if (TREE_CODE (expression) == COMPONENT_REF
           && DECL_SIZE_UNIT (TREE_OPERAND (expression, 1)))
    size = DECL_SIZE_UNIT (TREE_OPERAND (expression, 1));
  if (!size)
    refuse (where, "a copy of an object of unknown size");
  return resize (scalar (size), WO_I32);
}

/* STRING initialises the SIZE bytes at TO, and is padded with zeros.  Fill
   those here if they are many, leaving SIZE as the rest, and return the string
   to copy.  */

tree
converter::fit_string (const place &to, wo_value *&size, tree string)
{
  unsigned length = TREE_STRING_LENGTH (string);
  if (size->opcode == WO_CONST && size->bits[0] <= length + 16)
    length = size->bits[0];
  else
    {
      wo_value *fill
          = wo_build (&at, WO_MEMFILL, WO_VOID, address_of (to, length),
                      integer (WO_I32, 0), op_with (WO_SUB, size, length));
      fill->memory.align = 1;
      fill->flags |= to.is_volatile ? WO_VOLATILE : 0;
      size = integer (WO_I32, length);
    }
  tree fitted = build_string (TREE_STRING_LENGTH (string),
                              TREE_STRING_POINTER (string));
  TREE_TYPE (fitted) = build_array_type_nelts (char_type_node, length);
  return fitted;
}

void
converter::copy_aggregate (tree destination, tree source)
{
  wo_value *size
      = size_of (TREE_CODE (source) == WITH_SIZE_EXPR ? source : destination);
  if (wo_is_const (size, 0))
    return;
  place to = locate (destination);
  wo_value *copy;
  if (TREE_CODE (source) == CONSTRUCTOR)
    copy = wo_build (&at, WO_MEMFILL, WO_VOID, address_of (to),
                     integer (WO_I32, 0), size);
  else
    {
      if (TREE_CODE (source) == STRING_CST)
        source = fit_string (to, size, source);
      place from = locate (source);
      to.is_volatile |= from.is_volatile;
      to.align = MIN (to.align, from.align);
      wo_value *address = address_of (to);
      copy = wo_build (&at, WO_MEMCOPY, WO_VOID, address, address_of (from),
                       size);
    }
  copy->memory.align = MIN (to.align, 16);
  if (to.is_volatile)
    copy->flags |= WO_VOLATILE;
}

} // namespace wasmopt
