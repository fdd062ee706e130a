/* The shadow of a function's frame, under -fsanitize=address.

       | header | small variable | red zone | larger variable | red zone |

   The stack's shadow is clean where no such frame is.  So entering writes only
   that of the red zones, and leaving clears it all.  */

#define WANT_SANITIZERS
#include "plugin/sanitize/sanitize.h"

namespace wasmopt
{

/* Up to this many bytes of memory, their shadow is written by stores.  */
static const unsigned most_marked_in_line = 2048;

/* A variable starts at a multiple of this.  */
static const unsigned least_alignment = 16;

static wo_symbol *
shadow_symbol (emitter &out)
{
  return wo_intern_symbol (out.owner.module, "__asan_shadow", WO_SYMBOL_DATA);
}

static wo_value *
granule_of (emitter &out, wo_value *address)
{
  return out.op_with (WO_USHR, address, exact_log2 (WO_GRANULE));
}

wo_value *
load_shadow (emitter &out, wo_value *address, unsigned size)
{
  wo_value *load
      = wo_build_load (&out.at, WO_I32, granule_of (out, address), size, 1);
  load->flags |= WO_SIGNED;
  load->memory.symbol = shadow_symbol (out);
  return load;
}

/* Store the low SIZE of the BYTES, from OFFSET past the shadow of GRANULE.  */

static void
store_shadow (emitter &out, wo_value *granule, uint32_t offset, unsigned size,
              uint64_t bytes)
{
  wo_value *value = size > 4 ? out.integer (WO_I64, (int64_t) bytes)
                             : out.integer (WO_I32, (int32_t) bytes);
  wo_value *store = wo_build_store (&out.at, granule, value, size, 1);
  store->memory.symbol = shadow_symbol (out);
  store->memory.offset = offset;
}

/* Give COUNT granules from ADDRESS the shadow EACH, but the last one LAST.  */

static void
fill_shadow (emitter &out, wo_value *address, unsigned count, uint8_t each,
             uint8_t last)
{
  wo_value *granule = granule_of (out, address);
  for (unsigned done = 0, size; done < count; done += size)
    {
      size = 1u << floor_log2 (MIN (count - done, sizeof (uint64_t)));
      uint64_t bytes = each * (UINT64_MAX / UINT8_MAX);
      if (done + size == count)
        bytes ^= (uint64_t) (each ^ last) << 8 * (size - 1);
      store_shadow (out, granule, done, size, bytes);
    }
}

bool
guarded_frame::holds (tree decl)
{
  return members.contains (decl);
}

void
guarded_frame::find_variables ()
{
  auto note = [] (gimple *, tree object, tree, void *data) {
    guarded_frame *frame = static_cast<guarded_frame *> (data);
    tree decl = get_base_address (object);
    if (decl && VAR_P (decl) && !is_global_var (decl)
        && tree_fits_uhwi_p (DECL_SIZE_UNIT (decl))
        && tree_to_uhwi (DECL_SIZE_UNIT (decl)) <= INT32_MAX
        && !frame->members.add (decl))
      frame->variables.safe_push (
          { decl, 0, (uint32_t) tree_to_uhwi (DECL_SIZE_UNIT (decl)) });
    return false;
  };
  basic_block block;
  FOR_EACH_BB_FN (block, body.fun)
    for (gimple_stmt_iterator it :
         { gimple_stmt_iterator (gsi_start_phis (block)),
           gsi_start_bb (block) })
      for (; !gsi_end_p (it); gsi_next (&it))
        if (!is_gimple_debug (gsi_stmt (it)))
          walk_stmt_load_store_addr_ops (gsi_stmt (it), this, nullptr, nullptr,
                                         note);
}

void
guarded_frame::lay_out ()
{
  variables.qsort ([] (const void *first, const void *second) {
    const variable *a = static_cast<const variable *> (first);
    const variable *b = static_cast<const variable *> (second);
    return a->size != b->size
               ? (a->size < b->size ? -1 : 1)
               : (int) (DECL_UID (a->decl) - DECL_UID (b->decl));
  });
  uint64_t next = WO_FRAME_HEADER;
  for (variable &each : variables)
    {
      unsigned own = MAX (DECL_ALIGN_UNIT (each.decl),
                          TYPE_ALIGN_UNIT (TREE_TYPE (each.decl)));
      own = MAX (own, least_alignment);
      align = MAX (align, own);
      each.offset = next = ROUND_UP (next, (uint64_t) own);
      next += asan_var_and_redzone_size (each.size);
      if (next > INT32_MAX)
        refuse (body.where, "local variables of this size");
    }
  size = ROUND_UP (next, WO_FRAME_UNIT);
}

void
guarded_frame::choose_base ()
{
  base = slot = wo_build_temporary (&body.at, size, align);
  if (!param_asan_use_after_return || size > WO_LARGEST_FAKE_FRAME
      || align > WO_FRAME_UNIT)
    return;
  wo_symbol *option = wo_intern_symbol (
      body.owner.module, "__asan_option_detect_stack_use_after_return",
      WO_SYMBOL_DATA);
  wo_value *is_wanted = wo_build_load (
      &body.at, WO_I32, wo_symbol_address (body.graph, option, 0), 4, 4);
  wo_value *cell = nullptr;
  body.write_cell (cell, slot);
  wo_block *next = body.only_if (body.op_with (WO_NE, is_wanted, 0));
  body.write_cell (cell, body.library ("__asan_enter_fake_frame", WO_I32,
                                       { slot, body.integer (WO_I32, size) }));
  body.rejoin (next);
  base = body.read_cell (cell);
}

/* Write the struct wo_frame_header.  */

void
guarded_frame::describe ()
{
  uint32_t function = sites.site_at (DECL_SOURCE_LOCATION (body.fun->decl));
  data_draft layout (body.owner, "frame");
  layout.put (sites.data.symbol, function);
  layout.put (size);
  layout.put (variables.length ());
  for (const variable &each : variables)
    {
      layout.put (each.offset);
      layout.put (each.size);
      layout.put_text (DECL_NAME (each.decl)
                           ? IDENTIFIER_POINTER (DECL_NAME (each.decl))
                           : nullptr);
      layout.put (DECL_SOURCE_LINE (each.decl));
    }
  wo_build_store (&body.at, base, body.op_with (WO_XOR, base, -1), 4, 4);
  wo_build_store (&body.at, wo_build_offset (&body.at, base, 4),
                  wo_symbol_address (body.graph, layout.symbol, 0), 4, 4);
}

void
guarded_frame::poison_gaps ()
{
  wo_value *first = granule_of (body, base);
  const unsigned width = WO_FRAME_UNIT / WO_GRANULE;
  uint32_t word = 0;
  uint64_t bytes = 0;
  auto poison = [&] (uint32_t from, uint32_t to, wo_poison kind) {
    for (; from < to; from = ROUND_UP (from + 1, WO_GRANULE))
      {
        uint32_t granule = from / WO_GRANULE;
        if (granule / width != word)
          store_shadow (body, first, width * word, width,
                        std::exchange (bytes, 0));
        word = granule / width;
        bytes |= (from % WO_GRANULE ?: uint64_t (kind))
                 << 8 * (granule % width);
      }
  };
  uint32_t end = 0;
  for (const variable &each : variables)
    {
      poison (end, each.offset,
              end ? WO_POISON_FRAME_MIDDLE : WO_POISON_FRAME_LEFT);
      end = each.offset + each.size;
    }
  poison (end, size, WO_POISON_FRAME_RIGHT);
  store_shadow (body, first, width * word, width, bytes);
}

static wo_value *
stack_level (emitter &out)
{
  return wo_build (&out.at, WO_STACK_SAVE, WO_I32, nullptr, nullptr, nullptr);
}

void
guarded_frame::enter ()
{
  if (asan_sanitize_allocas_p () && body.fun->calls_alloca)
    first_stack_level = stack_level (body);
  if (asan_sanitize_stack_p ())
    find_variables ();
  if (variables.is_empty ())
    return;
  lay_out ();
  choose_base ();
  describe ();
  poison_gaps ();
  for (const variable &each : variables)
    {
      wo_value *address = wo_build_offset (&body.at, base, each.offset);
      if (base != slot)
        address->flags |= WO_NO_WRAP;
      body.addresses.put (each.decl, address);
    }
}

void
guarded_frame::leave ()
{
  if (first_stack_level)
    body.library ("__asan_allocas_unpoison", WO_VOID,
                  { stack_level (body), first_stack_level });
  if (!base)
    return;
  wo_block *next = nullptr;
  if (base != slot)
    {
      next = wo_new_block (body.graph, body.at.block);
      wo_block *real = body.only_if (body.op (WO_NE, base, slot));
      body.library ("__asan_leave_fake_frame", WO_VOID,
                    { base, body.integer (WO_I32, size) });
      wo_build_jump (&body.at, next);
      body.start_block (real);
    }
  if (size <= most_marked_in_line)
    fill_shadow (body, slot, size / WO_GRANULE, 0, 0);
  else
    body.library ("__asan_unpoison_stack_memory", WO_VOID,
                  { slot, body.integer (WO_I32, size) });
  if (next)
    body.rejoin (next);
}

bool
guarded_frame::mark_scope (wo_value *address, wo_value *bytes, bool is_alive)
{
  /* Nothing would clear the marks of a frame that is not guarded.  */
  if (!base)
    return true;
  if (bytes->opcode != WO_CONST || bytes->bits[0] > most_marked_in_line)
    return false;
  uint8_t each = is_alive ? 0 : WO_POISON_OUT_OF_SCOPE;
  fill_shadow (body, address, CEIL (bytes->bits[0], WO_GRANULE), each,
               is_alive ? bytes->bits[0] % WO_GRANULE : each);
  return true;
}

} // namespace wasmopt
