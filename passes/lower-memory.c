/* Turn copies and fills of a small, known size into loads and stores.  Engines
   do memory.copy and memory.fill by a call into their runtime, and the other
   passes can see through loads and stores.  */

#include "graph/builder.h"
#include "passes/passes.h"

#define MOST_PIECES 10

struct piece
{
  unsigned offset, size;
};

/* Cut SIZE bytes into PIECES of at most WIDEST.  Return their number, or 0 if
   that would be above LIMIT.  */

static unsigned
cut (uint64_t size, unsigned widest, unsigned limit, struct piece *pieces)
{
  unsigned count = 0;
  for (unsigned offset = 0; offset < size; offset += widest)
    {
      while (widest > size - offset)
        widest /= 2;
      if (count == limit)
        return 0;
      pieces[count++] = (struct piece){ offset, widest };
    }
  return count;
}

static enum wo_type
piece_type (struct piece piece)
{
  return piece.size == 16 ? WO_V128 : piece.size == 8 ? WO_I64 : WO_I32;
}

static struct wo_value *
repeated (struct wo_builder *builder, struct wo_value *byte, enum wo_type type)
{
  uint64_t ones = 0x0101010101010101;
  if (byte->opcode == WO_CONST)
    return wo_const_bits (builder->function, type,
                          (byte->bits[0] & 255) * ones,
                          (byte->bits[0] & 255) * ones);
  if (type == WO_V128)
    return wo_build_unary (builder, WO_I8X16_SPLAT, byte);
  byte = wo_build_immediate (builder, WO_AND, byte, 255);
  return wo_build_immediate (builder, WO_MUL,
                             wo_build_resize (builder, byte, type, false),
                             (int64_t) ones);
}

/* A load, or a store of VALUE, of PIECE at ADDRESS.  Where a trap matters the
   sum must not wrap, and so it is the access's offset.  */

static struct wo_value *
access_piece (struct wo_value *bulk, struct wo_value *address,
              struct piece piece, struct wo_value *value)
{
  struct wo_builder builder = wo_builder_before (bulk);
  unsigned align = bulk->memory.align ? bulk->memory.align : 1;
  unsigned offset = wo_trap_matters (bulk) ? piece.offset : 0;
  address = wo_build_offset (&builder, address, piece.offset - offset);
  struct wo_value *access
      = value ? wo_build_store (&builder, address, value, piece.size, align)
              : wo_build_load (&builder, piece_type (piece), address,
                               piece.size, align);
  access->memory.offset = offset;
  access->flags = bulk->flags;
  return access;
}

static bool
expand (struct wo_value *bulk, bool simd128)
{
  struct wo_value *to = wo_operand (bulk, 0), *from = wo_operand (bulk, 1);
  uint64_t size = wo_operand (bulk, 2)->bits[0];
  bool fills = bulk->opcode == WO_MEMFILL;
  bool for_size = bulk->block->function->optimize_size;
  /* A small slot may yet become values, which is likelier in scalar pieces.
     A v128 constant takes eighteen bytes of code.  */
  bool small_slot
      = size <= 32 && (to->opcode == WO_SLOT || from->opcode == WO_SLOT);
  bool wide = simd128 && (for_size ? !fills : !small_slot);
  struct piece pieces[MOST_PIECES];
  unsigned count = cut (size, wide ? 16 : 8,
                        !for_size             ? MOST_PIECES
                        : small_slot || fills ? 2
                                              : 1,
                        pieces);
  if (count == 0 && (size != 0 || wo_trap_matters (bulk)))
    return false;

  /* All the loads come first, since the two may overlap.  The highest store is
     the first, so that if any traps, none has been made.  */
  struct wo_builder builder = wo_builder_before (bulk);
  struct wo_value *values[MOST_PIECES];
  for (unsigned i = 0; i < count; i++)
    values[i] = fills ? repeated (&builder, from, piece_type (pieces[i]))
                      : access_piece (bulk, from, pieces[i], NULL);
  for (unsigned i = count; i-- > 0;)
    access_piece (bulk, to, pieces[i], values[i]);
  wo_remove (bulk);
  return true;
}

bool
wo_lower_memory (struct wo_function *function,
                 const struct wo_options *options)
{
  if (!wo_may_hold (function, WO_WRITES))
    return false;
  bool changed = false;
  WO_FOR_BLOCKS (block, function)
    WO_FOR_INSTRUCTIONS (value, block)
      if ((value->opcode == WO_MEMCOPY || value->opcode == WO_MEMFILL)
          && wo_operand (value, 2)->opcode == WO_CONST)
        changed |= expand (value, options->simd128);
  return changed;
}
