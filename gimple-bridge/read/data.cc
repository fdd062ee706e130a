/* Constant initialisers as bytes and pointers.  */

#include "gimple-bridge/read/types.h"

namespace wasmopt
{

namespace
{

/* What a link-time constant comes to: an address, if SYMBOL, plus NUMBER.  */
struct link_constant
{
  wo_symbol *symbol;
  HOST_WIDE_INT number;
};

class data_writer
{
public:
  data_writer (unit &owner, wo_symbol *symbol, location_t where)
      : owner (owner), symbol (symbol), where (where)
  {
  }

  void write (tree value, HOST_WIDE_INT offset, HOST_WIDE_INT size,
              bool big_endian);

private:
  unsigned char *bytes (HOST_WIDE_INT offset, HOST_WIDE_INT size);
  link_constant address (tree object);
  link_constant evaluate (tree value);
  void write_number (tree value, HOST_WIDE_INT offset, bool big_endian);
  void write_array (tree constructor, HOST_WIDE_INT offset, bool big_endian);
  void write_record (tree constructor, HOST_WIDE_INT offset);
  void write_bits (tree value, HOST_WIDE_INT position, unsigned count,
                   bool big_endian);
  [[noreturn]] void not_constant () const
  {
    refuse (where, "an initialiser that the linker cannot compute");
  }

  unit &owner;
  wo_symbol *const symbol;
  const location_t where;
};

/* A flexible array's initialiser can lie beyond the size of the variable.  */

unsigned char *
data_writer::bytes (HOST_WIDE_INT offset, HOST_WIDE_INT size)
{
  if (offset + size > symbol->size)
    {
      if (symbol->bytes)
        {
          symbol->bytes
              = XRESIZEVEC (unsigned char, symbol->bytes, offset + size);
          memset (symbol->bytes + symbol->size, 0,
                  offset + size - symbol->size);
        }
      symbol->size = offset + size;
    }
  if (!symbol->bytes)
    symbol->bytes = XCNEWVEC (unsigned char, symbol->size);
  return symbol->bytes + offset;
}

link_constant
data_writer::address (tree object)
{
  poly_int64 bit_size, bit_position;
  tree variable_offset;
  machine_mode mode;
  int ignored = 0;
  tree base = get_inner_reference (object, &bit_size, &bit_position,
                                   &variable_offset, &mode, &ignored, &ignored,
                                   &ignored);
  if (TREE_CODE (base) == COMPOUND_LITERAL_EXPR)
    base = COMPOUND_LITERAL_EXPR_DECL (base);

  link_constant result = {};
  if (TREE_CODE (base) == LABEL_DECL)
    result.number = owner.label_number (base);
  else if (VAR_OR_FUNCTION_DECL_P (base))
    result.symbol = owner.symbol_for (base);
  else if (TREE_CODE (base) == MEM_REF || TREE_CODE (base) == INDIRECT_REF)
    {
      result = evaluate (TREE_OPERAND (base, 0));
      if (TREE_CODE (base) == MEM_REF)
        result.number += mem_ref_offset (base).force_shwi ().to_constant ();
    }
  else
    result.symbol = owner.constant_symbol (
        TREE_CODE (base) == CONST_DECL ? DECL_INITIAL (base) : base, where);

  result.number += bit_position.to_constant () / BITS_PER_UNIT;
  if (variable_offset)
    result.number += evaluate (variable_offset).number;
  return result;
}

link_constant
data_writer::evaluate (tree value)
{
  tree_code code = TREE_CODE (value);
  if (code == INTEGER_CST)
    return { nullptr, (HOST_WIDE_INT) TREE_INT_CST_LOW (value) };
  if (code == ADDR_EXPR)
    return address (TREE_OPERAND (value, 0));
  if (CONVERT_EXPR_CODE_P (code) || code == VIEW_CONVERT_EXPR
      || code == NON_LVALUE_EXPR)
    return evaluate (TREE_OPERAND (value, 0));
  if (TREE_CODE_CLASS (code) != tcc_binary)
    not_constant ();

  link_constant a = evaluate (TREE_OPERAND (value, 0));
  link_constant b = evaluate (TREE_OPERAND (value, 1));
  if ((code == PLUS_EXPR || code == POINTER_PLUS_EXPR)
      && !(a.symbol && b.symbol))
    return { a.symbol ? a.symbol : b.symbol, a.number + b.number };
  if ((code == MINUS_EXPR || code == POINTER_DIFF_EXPR)
      && (!b.symbol || a.symbol == b.symbol))
    return { b.symbol ? nullptr : a.symbol, a.number - b.number };
  not_constant ();
}

void
data_writer::write_number (tree value, HOST_WIDE_INT offset, bool big_endian)
{
  tree type = TREE_TYPE (value);
  unsigned size = byte_size (type);
  /* This refuses the types that WebAssembly lacks.  */
  type_map (owner, where).shape_of (type);
  if (!CONSTANT_CLASS_P (value))
    {
      link_constant result = evaluate (value);
      if (result.symbol)
        {
          if (size < POINTER_SIZE_UNITS || big_endian
              || (result.symbol->kind == WO_SYMBOL_FUNCTION && result.number))
            not_constant ();
          bytes (offset, size);
          wo_data_pointer pointer
              = { (uint32_t) offset, result.symbol, (int32_t) result.number };
          WO_PUSH (symbol->pointers, pointer);
          return;
        }
      value = build_int_cst_type (type, result.number);
    }

  unsigned char *out = bytes (offset, size);
  if (native_encode_expr (value, out, (int) size) != (int) size)
    not_constant ();
  unsigned each
      = byte_size (TREE_CODE (type) == COMPLEX_TYPE || VECTOR_TYPE_P (type)
                       ? TREE_TYPE (type)
                       : type);
  for (unsigned start = 0; big_endian && start < size; start += each)
    for (unsigned i = 0; i < each / 2; i++)
      std::swap (out[start + i], out[start + each - 1 - i]);
}

void
data_writer::write_bits (tree value, HOST_WIDE_INT position, unsigned count,
                         bool big_endian)
{
  widest_int bits;
  if (TREE_CODE (value) == INTEGER_CST)
    bits = wi::to_widest (value);
  else
    {
      link_constant result = evaluate (value);
      if (result.symbol)
        not_constant ();
      bits = result.number;
    }
  for (unsigned i = 0; i < count; i++, position++)
    if (wi::extract_uhwi (bits, big_endian ? count - 1 - i : i, 1))
      *bytes (position / 8, 1)
          |= big_endian ? 0x80 >> position % 8 : 1 << position % 8;
}

void
data_writer::write_array (tree constructor, HOST_WIDE_INT offset,
                          bool big_endian)
{
  tree type = TREE_TYPE (constructor);
  HOST_WIDE_INT next = 0, low = 0;
  if (!VECTOR_TYPE_P (type))
    {
      big_endian = TYPE_REVERSE_STORAGE_ORDER (type);
      if (TYPE_DOMAIN (type) && TYPE_MIN_VALUE (TYPE_DOMAIN (type)))
        low = tree_to_shwi (TYPE_MIN_VALUE (TYPE_DOMAIN (type)));
    }
  unsigned i;
  tree index, value;
  FOR_EACH_CONSTRUCTOR_ELT (CONSTRUCTOR_ELTS (constructor), i, index, value)
    {
      /* A vector may be made of shorter vectors.  */
      HOST_WIDE_INT size = int_size_in_bytes (
          TREE_TYPE (VECTOR_TYPE_P (type) ? value : type));
      HOST_WIDE_INT last = next;
      if (index && TREE_CODE (index) == RANGE_EXPR)
        {
          next = tree_to_shwi (TREE_OPERAND (index, 0)) - low;
          last = tree_to_shwi (TREE_OPERAND (index, 1)) - low;
        }
      else if (index)
        next = last = tree_to_shwi (index) - low;
      HOST_WIDE_INT count;
      if (const char *run = raw_bytes (value, count))
        {
          memcpy (bytes (offset + next, count), run, count);
          next += count;
          continue;
        }
      if (size >= 0 && last > next && initializer_zerop (value))
        next = last + 1;
      for (; next <= last; next++)
        write (value, offset + next * size, size, big_endian);
    }
}

void
data_writer::write_record (tree constructor, HOST_WIDE_INT offset)
{
  bool big_endian = TYPE_REVERSE_STORAGE_ORDER (TREE_TYPE (constructor));
  tree next = TYPE_FIELDS (TREE_TYPE (constructor));
  unsigned i;
  tree field, value;
  FOR_EACH_CONSTRUCTOR_ELT (CONSTRUCTOR_ELTS (constructor), i, field, value)
    {
      if (!field)
        field = next;
      next = DECL_CHAIN (field);
      tree size = DECL_SIZE_UNIT (field);
      if (DECL_BIT_FIELD_TYPE (field))
        write_bits (value, 8 * offset + int_bit_position (field),
                    tree_to_uhwi (DECL_SIZE (field)), big_endian);
      else
        write (value, offset + int_byte_position (field),
               size && !integer_zerop (size) ? tree_to_shwi (size) : -1,
               big_endian);
    }
}

/* Write VALUE at OFFSET, where SIZE bytes are its own, or any number if that
   is negative.  */

void
data_writer::write (tree value, HOST_WIDE_INT offset, HOST_WIDE_INT size,
                    bool big_endian)
{
  while (TREE_CODE (value) == NON_LVALUE_EXPR
         || TREE_CODE (value) == VIEW_CONVERT_EXPR
         || (CONVERT_EXPR_P (value) && AGGREGATE_TYPE_P (TREE_TYPE (value))))
    value = TREE_OPERAND (value, 0);
  if (size >= 0 && CONSTANT_CLASS_P (value) && initializer_zerop (value))
    return;

  tree type = TREE_TYPE (value);
  switch (TREE_CODE (value))
    {
    case STRING_CST:
      {
        HOST_WIDE_INT length = TREE_STRING_LENGTH (value);
        if (size >= 0 && size < length)
          length = size;
        memcpy (bytes (offset, length), TREE_STRING_POINTER (value), length);
        break;
      }
    case COMPOUND_LITERAL_EXPR:
      write (DECL_INITIAL (COMPOUND_LITERAL_EXPR_DECL (value)), offset, size,
             big_endian);
      break;
    case CONSTRUCTOR:
      if (RECORD_OR_UNION_TYPE_P (type))
        write_record (value, offset);
      else
        write_array (value, offset, big_endian);
      break;
    default:
      write_number (value, offset, big_endian);
    }
}

} // namespace

void
unit::fill (wo_symbol *symbol, tree value, location_t where)
{
  data_writer (*this, symbol, where).write (value, 0, symbol->size, false);
}

wo_symbol *
unit::new_constant (const char *kind)
{
  char name[32];
  snprintf (name, sizeof name, ".L%s.%u", kind, constant_count++);
  wo_symbol *symbol = wo_intern_symbol (module, name, WO_SYMBOL_DATA);
  symbol->binding = WO_BIND_LOCAL;
  symbol->defined = symbol->read_only = true;
  return symbol;
}

hashval_t
by_contents::hash (const wo_symbol *constant)
{
  hashval_t result = iterative_hash (constant->bytes, constant->size, 0);
  for (unsigned i = 0; i < constant->pointers.count; i++)
    result = iterative_hash_object (constant->pointers.items[i].target->id,
                                    result);
  return result;
}

bool
by_contents::equal (const wo_symbol *a, const wo_symbol *b)
{
  if (a->size != b->size || a->pointers.count != b->pointers.count
      || memcmp (a->bytes, b->bytes, a->size) != 0)
    return false;
  for (unsigned i = 0; i < a->pointers.count; i++)
    {
      const wo_data_pointer &x = a->pointers.items[i],
                            &y = b->pointers.items[i];
      if (x.offset != y.offset || x.target != y.target || x.addend != y.addend)
        return false;
    }
  return true;
}

/* GCC names a constant by its value, and copies that name freely: &L"ab"[0]
   and &L"ab"[2] must lie in one object, whatever the types of the two.  */

wo_symbol *
unit::constant_symbol (tree value, location_t where)
{
  wo_symbol contents = {};
  contents.size = MAX (int_size_in_bytes (TREE_TYPE (value)), 0);
  bool is_literal = TREE_CODE (value) == STRING_CST;
  if (is_literal)
    contents.size = MAX (contents.size, (unsigned) TREE_STRING_LENGTH (value));
  contents.bytes = XCNEWVEC (unsigned char, contents.size);
  fill (&contents, value, where);

  wo_symbol *&symbol = *constants.find_slot (&contents, INSERT);
  if (symbol)
    {
      free (contents.bytes);
      WO_FREE (contents.pointers);
    }
  else
    {
      bool is_text = is_literal
                     && strnlen ((const char *) contents.bytes, contents.size)
                            == contents.size - 1UL;
      symbol = new_constant (is_text ? "str" : "const");
      symbol->is_string = is_text;
      symbol->size = contents.size;
      symbol->bytes = contents.bytes;
      symbol->pointers = contents.pointers;
    }
  symbol->align = MAX (symbol->align, TYPE_ALIGN_UNIT (TREE_TYPE (value)));
  /* The linker packs text without regard to alignment.  */
  symbol->is_string &= symbol->align == 1;
  return symbol;
}

} // namespace wasmopt
