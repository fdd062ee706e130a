/* Turning the bytes of a slot into values, where its address goes only to
   loads and stores at known offsets.

   Accesses that overlap form a cluster.  One of up to 8 bytes is cut into
   pieces at every access's ends, so that a struct which is copied whole still
   has a value for each field.  One that is accessed as a vector is a single
   piece, with the rest as its lanes.  Any other stays in memory.  */

#include "graph/variable.h"
#include "passes/bytes-of.h"
#include "passes/passes.h"
#include "graph/trail.h"

/* A memfill or slot_end costs something for each piece of its slot.  */
#define PIECE_LIMIT 64

struct span
{
  const struct wo_value *access;
  unsigned slot;
  uint64_t start, end;
};

/* What happens to a piece in BLOCK.  */
struct visit
{
  struct wo_block *block;
  /* A copy that stands for its value on entry, or null; and its value now.  */
  struct wo_value *on_entry, *current;
};

/* An integer that is wider than its piece may have anything above.  */
struct piece
{
  uint32_t start, size;
  enum wo_type type;
  WO_VEC (struct visit) visits;
};

struct piece_range
{
  unsigned first, count;
};

struct promoter
{
  struct wo_function *function;
  WO_VEC (struct span) spans;
  WO_VEC (struct piece) pieces;
  struct piece_range *by_slot;
};

static bool
is_constant_fill (const struct wo_value *value)
{
  return value->opcode == WO_MEMFILL && !(value->flags & WO_VOLATILE)
         && wo_operand (value, 1)->opcode == WO_CONST
         && wo_operand (value, 2)->opcode == WO_CONST;
}

/* Accesses that name the slot at a wrong offset come out past its end.  */

static struct span
span_at (const struct wo_value *access, struct wo_value *address)
{
  struct wo_place place = wo_place_at (access, address);
  return (struct span){ access, address->address.slot->id, place.offset,
                        place.size ? place.offset + place.size : UINT64_MAX };
}

static int
compare_spans (const void *first, const void *second)
{
  const struct span *a = first, *b = second;
  if (a->slot != b->slot)
    return a->slot < b->slot ? -1 : 1;
  if (a->start != b->start)
    return a->start < b->start ? -1 : 1;
  return a->access->id < b->access->id ? -1 : a->access->id > b->access->id;
}

static void
collect_spans (struct promoter *promoter)
{
  struct wo_aliasing aliasing;
  wo_compute_aliasing (&aliasing, promoter->function);
  WO_FOR_BLOCKS (block, promoter->function)
    WO_FOR_INSTRUCTIONS (value, block)
      if (wo_has (value, WO_HAS_MEMORY_REF) && !is_constant_fill (value))
        for (unsigned i = 0; i <= (value->opcode == WO_MEMCOPY); i++)
          {
            struct wo_value *address = wo_operand (value, i);
            if (address->opcode == WO_SLOT
                && !(aliasing.slot_uses[address->address.slot->id]
                     & (WO_SLOT_ESCAPES | WO_SLOT_IS_INDEXED)))
              WO_PUSH (promoter->spans, span_at (value, address));
          }
  wo_free_aliasing (&aliasing);
  if (promoter->spans.count)
    qsort (promoter->spans.items, promoter->spans.count, sizeof (struct span),
           compare_spans);
}

static enum wo_type
data_type (const struct wo_value *access)
{
  return access->opcode == WO_LOAD ? access->type
                                   : wo_operand (access, 1)->type;
}

/* Whether SPAN can be an access to a piece of SIZE bytes from START.  */

static bool
fits_cluster (const struct span *span, uint64_t start, uint64_t size)
{
  const struct wo_value *access = span->access;
  if ((access->opcode != WO_LOAD && access->opcode != WO_STORE)
      || access->flags & WO_VOLATILE || access->memory.symbol
      || wo_is_wide (data_type (access)))
    return false;
  if (size <= 8)
    return data_type (access) != WO_V128;
  return wo_can_extract (WO_V128, span->start - start, span->end - span->start,
                         data_type (access));
}

static void
add_piece (struct promoter *promoter, const struct span *spans, unsigned count,
           uint32_t start, uint32_t size)
{
  struct piece piece = { .start = start,
                         .size = size,
                         .type = size > 8   ? WO_V128
                                 : size > 4 ? WO_I64
                                            : WO_I32 };
  for (unsigned i = 0; i < count; i++)
    if (spans[i].start == start && spans[i].end == start + size
        && wo_is_float (data_type (spans[i].access)))
      piece.type = data_type (spans[i].access);
  struct piece_range *range = &promoter->by_slot[spans->slot];
  if (!range->count++)
    range->first = promoter->pieces.count;
  WO_PUSH (promoter->pieces, piece);
}

static void
cut_cluster (struct promoter *promoter, const struct span *spans,
             unsigned count, uint64_t end)
{
  uint64_t start = spans->start, size = end - start;
  if (end > promoter->function->slots.items[spans->slot]->size || size > 16
      || promoter->by_slot[spans->slot].count >= PIECE_LIMIT)
    return;
  unsigned cuts = 0;
  bool has_vector = false;
  for (unsigned i = 0; i < count; i++)
    {
      if (!fits_cluster (&spans[i], start, size))
        return;
      cuts |= 1U << (spans[i].start - start) | 1U << (spans[i].end - start);
      has_vector |= data_type (spans[i].access) == WO_V128;
    }
  if (size > 8 && !(size == 16 && has_vector))
    return;
  for (unsigned from = 0, to = 1; to <= size; to++)
    if (has_vector ? to == size : cuts >> to & 1)
      {
        add_piece (promoter, spans, count, start + from, to - from);
        from = to;
      }
}

static void
find_pieces (struct promoter *promoter)
{
  const struct span *spans = promoter->spans.items;
  for (unsigned first = 0, next; first < promoter->spans.count; first = next)
    {
      uint64_t end = spans[first].end;
      for (next = first + 1;
           next < promoter->spans.count
           && spans[next].slot == spans[first].slot && spans[next].start < end;
           next++)
        end = spans[next].end > end ? spans[next].end : end;
      cut_cluster (promoter, spans + first, next - first, end);
    }
}

static struct visit *
visit_of (struct piece *piece, struct wo_block *block)
{
  if (!piece->visits.count || WO_LAST (piece->visits).block != block)
    WO_PUSH (piece->visits, ((struct visit){ .block = block }));
  return &WO_LAST (piece->visits);
}

static struct wo_value *
read_piece (struct wo_builder *builder, struct piece *piece)
{
  struct visit *visit = visit_of (piece, builder->block);
  if (!visit->current)
    visit->current = visit->on_entry = wo_build_unary (
        builder, WO_COPY, wo_undef (builder->function, piece->type));
  return visit->current;
}

/* Put the low SIZE bytes of PART at OFFSET in the integer WHOLE, which has
   zeros there.  */

static struct wo_value *
deposit (struct wo_builder *builder, struct wo_value *whole,
         struct wo_value *part, unsigned offset, unsigned size)
{
  part = wo_extract_bytes (builder, part, 0, size, whole->type);
  part = wo_extend_bytes (builder, part, size, false);
  return wo_build_binary (
      builder, WO_OR, whole,
      wo_build_immediate (builder, WO_SHL, part, 8 * offset));
}

static void
rewrite_load (struct wo_value *load, struct piece *pieces, unsigned count,
              uint64_t start)
{
  struct wo_builder builder = wo_builder_before (load);
  unsigned size = load->memory.size;
  struct wo_value *value
      = count == 1
            ? read_piece (&builder, pieces)
            : wo_const (builder.function, size > 4 ? WO_I64 : WO_I32, 0);
  for (unsigned i = 0; count > 1 && i < count; i++)
    value = deposit (&builder, value, read_piece (&builder, &pieces[i]),
                     pieces[i].start - start, pieces[i].size);
  value = wo_extract_bytes (&builder, value, start - pieces->start, size,
                            load->type);
  wo_replace (
      load, wo_extend_bytes (&builder, value, size, load->flags & WO_SIGNED));
}

/* What PIECE holds after WRITER, which covers SPAN.  */

static struct wo_value *
written_value (struct wo_value *writer, struct piece *piece,
               const struct span *span)
{
  struct wo_builder builder = wo_builder_before (writer);
  if (writer->opcode == WO_SLOT_END)
    return wo_undef (builder.function, piece->type);
  struct wo_value *data = wo_operand (writer, 1);
  if (writer->opcode == WO_MEMFILL)
    return wo_repeat_byte (builder.function, piece->type, data);
  if (span->end - span->start < piece->size)
    return wo_insert_lane (&builder, read_piece (&builder, piece), data,
                           span->start - piece->start,
                           span->end - span->start);
  return wo_extract_bytes (&builder, data, piece->start - span->start,
                           piece->size, piece->type);
}

/* The pieces that ACCESS overlaps, if it is one that is rewritten.  */

static unsigned
pieces_under (const struct promoter *promoter, const struct wo_value *access,
              struct span *span, struct piece **pieces)
{
  if ((access->opcode != WO_LOAD && access->opcode != WO_STORE
       && access->opcode != WO_SLOT_END && !is_constant_fill (access))
      || wo_operand (access, 0)->opcode != WO_SLOT)
    return 0;
  *span = span_at (access, wo_operand (access, 0));
  struct piece_range range = promoter->by_slot[span->slot];
  unsigned count = 0;
  for (unsigned i = range.first + range.count; i-- > range.first;)
    {
      struct piece *piece = &promoter->pieces.items[i];
      if (piece->start < span->end && span->start < piece->start + piece->size)
        {
          *pieces = piece;
          count++;
        }
    }
  return count;
}

/* A slot stays in memory if a memfill ends within one of its pieces.  */

static void
check_fills (struct promoter *promoter)
{
  struct span span;
  struct piece *pieces;
  WO_FOR_BLOCKS (block, promoter->function)
    WO_FOR_INSTRUCTIONS (value, block)
      if (value->opcode == WO_MEMFILL)
        {
          unsigned count = pieces_under (promoter, value, &span, &pieces);
          if (count
              && (pieces->start < span.start || span.end == UINT64_MAX
                  || pieces[count - 1].start + pieces[count - 1].size
                         > span.end))
            promoter->by_slot[span.slot].count = 0;
        }
}

/* A memfill and a slot_end stay, for the bytes that are still in memory.  */

static bool
rewrite (struct promoter *promoter, struct wo_value *access)
{
  struct span span;
  struct piece *pieces;
  unsigned count = pieces_under (promoter, access, &span, &pieces);
  if (count && access->opcode == WO_LOAD)
    {
      rewrite_load (access, pieces, count, span.start);
      return true;
    }
  for (unsigned i = 0; i < count; i++)
    {
      struct wo_value *value = written_value (access, &pieces[i], &span);
      visit_of (&pieces[i], access->block)->current = value;
    }
  if (count)
    wo_lose_slot (promoter->function, wo_operand (access, 0)->address.slot);
  if (count && access->opcode == WO_STORE)
    wo_remove (access);
  return count;
}

static void
connect_visits (struct wo_variable *variable, const struct piece *piece)
{
  const struct visit *visits = piece->visits.items;
  bool is_needed = false;
  wo_start_variable (variable);
  for (unsigned i = 0; i < piece->visits.count; i++)
    {
      if (visits[i].current != visits[i].on_entry)
        wo_define_variable (variable, visits[i].block, visits[i].current);
      if (visits[i].on_entry)
        wo_need_variable (variable, visits[i].block);
      is_needed |= visits[i].on_entry != NULL;
    }
  if (is_needed)
    wo_solve_variable (variable, piece->type);
  for (unsigned i = 0; i < piece->visits.count; i++)
    if (visits[i].on_entry)
      wo_set_operand (visits[i].on_entry, 0,
                      wo_variable_on_entry (variable, visits[i].block));
}

/* In the dominator tree's order, a load is replaced before any store of its
   value is seen.  */

static bool
promote (struct promoter *promoter)
{
  struct wo_function *function = promoter->function;
  bool changed = wo_remove_unreachable_blocks (function);
  check_fills (promoter);
  wo_compute_dominators (function);
  for (struct wo_block *block = function->first_block; block;
       block = wo_next_in_dominator_tree (block))
    WO_FOR_INSTRUCTIONS (value, block)
      changed |= rewrite (promoter, value);
  struct wo_variable variable = { 0 };
  for (unsigned i = 0; i < promoter->pieces.count; i++)
    {
      connect_visits (&variable, &promoter->pieces.items[i]);
      WO_FREE (promoter->pieces.items[i].visits);
    }
  wo_free_variable (&variable);
  return changed;
}

bool
wo_promote_slots (struct wo_function *function,
                  const struct wo_options *options ATTRIBUTE_UNUSED)
{
  if (!function->slots.count)
    return false;
  struct promoter promoter
      = { .function = function,
          .by_slot = XCNEWVEC (struct piece_range, function->slots.count) };
  collect_spans (&promoter);
  find_pieces (&promoter);
  bool changed = promoter.pieces.count && promote (&promoter);
  WO_FREE (promoter.spans);
  WO_FREE (promoter.pieces);
  free (promoter.by_slot);
  return changed;
}
