/* Moving the blocks that a profile never saw run into functions of their own.

   An engine compiles a function when it is first called, and then all of it.
   So it spends no time on these, and less on the registers of what is left.

   The new function takes the locals that the block needs.  It returns the
   number of the way out, and the locals that it changed and others need:

       block                          block
         ...br 2...return...    =>      block
       end                                get locals; call cold; set locals
                                          br_table 3 0
                                        end
                                        return
                                      end  */

#include "wasm/optimize/live-locals.h"
#include "wasm/optimize/speed/sites.h"
#include "wasm/optimize/speed/speed.h"

/* A block must have this many instructions, and some for each that its call
   takes.  */
#define LEAST_LENGTH 12
#define LENGTH_PER_MOVE 2
#define MOST_MOVES 100

/* The ways out are counted as the labels around the new call are: a return,
   the block's own end, and then the labels outside.  */
#define BY_RETURN 0
#define BY_END 1

struct splitter
{
  struct wasm_rewrite rewrite;
  struct obstack storage;
  bool **live;
  unsigned *ends;         /* By the instruction that opens a block.  */
  WO_VEC (unsigned) open; /* Those around the present one.  */
  uint32_t local_count;   /* With RESULT.  */
  uint32_t result;        /* Holds what is returned, or is WASM_NO_INDEX.  */
};

struct numbers
{
  uint32_t *items;
  unsigned count, capacity;
};

struct region
{
  unsigned start, end;
  bool *is_named, *is_written; /* By local.  */
  struct numbers ways, inputs, outputs;
};

static unsigned
find_or_add (struct numbers *list, uint32_t number)
{
  for (unsigned i = 0; i < list->count; i++)
    if (list->items[i] == number)
      return i;
  WO_PUSH (*list, number);
  return list->count - 1;
}

static bool
is_try (enum wasm_op op)
{
  return op == WASM_TRY || op == WASM_TRY_TABLE;
}

/* TARGETED has an item for each open block of the region, its own first.  */

static void
note_label (struct region *region, bool *targeted, unsigned depth,
            uint32_t label)
{
  if (label < depth)
    targeted[depth - label] = true;
  else
    find_or_add (&region->ways, BY_END + label - depth);
}

/* Find REGION's locals and ways out, and return whether it can be moved.  */

static bool
scan (struct splitter *splitter, struct region *region)
{
  const struct wasm_decoded *code = splitter->rewrite.code.items;
  unsigned length = region->end - region->start, depth = 0;
  bool *goes_on = wo_zeroed (&splitter->storage, length);
  bool *is_loop = wo_zeroed (&splitter->storage, length);
  bool *has_else = wo_zeroed (&splitter->storage, length);
  bool is_reached = true;
  for (unsigned i = region->start + 1; i < region->end; i++)
    {
      struct wasm_decoded next = code[i];
      enum wasm_immediate immediate = wasm_ops[next.op].immediate;
      if (is_try (next.op) || next.op == WASM_RETURN_CALL
          || next.op == WASM_RETURN_CALL_INDIRECT)
        return false;
      if (immediate == IMMEDIATE_LOCAL)
        {
          region->is_named[next.index] = true;
          region->is_written[next.index] |= next.op != WASM_LOCAL_GET;
        }
      else if (immediate == IMMEDIATE_LABEL || immediate == IMMEDIATE_TABLE)
        {
          note_label (region, goes_on, depth, next.index);
          for (uint32_t k = 0; k < next.count; k++)
            note_label (region, goes_on, depth, wo_get_uleb (&next.list));
        }
      else if (next.op == WASM_RETURN)
        find_or_add (&region->ways, BY_RETURN);

      if (wo_opens (next.op))
        {
          goes_on[++depth] = false;
          is_loop[depth] = next.op == WASM_LOOP;
          has_else[depth] = next.op != WASM_IF;
        }
      else if (next.op == WASM_ELSE)
        {
          goes_on[depth] |= is_reached;
          has_else[depth] = is_reached = true;
        }
      else if (next.op == WASM_END)
        {
          is_reached
              |= !is_loop[depth] && (goes_on[depth] || !has_else[depth]);
          depth--;
        }
      else if (wo_never_goes_on (next.op))
        is_reached = false;
    }
  if (is_reached)
    find_or_add (&region->ways, BY_END);
  return true;
}

static bool
is_live_on_way (const struct splitter *splitter, const struct region *region,
                uint32_t way, uint32_t local)
{
  if (way == BY_RETURN || way - BY_END > splitter->open.count)
    return false;
  unsigned start
      = way == BY_END
            ? region->start
            : splitter->open.items[splitter->open.count - (way - BY_END)];
  bool is_loop = splitter->rewrite.code.items[start].op == WASM_LOOP;
  return splitter->live[is_loop ? start : splitter->ends[start]][local];
}

static void
choose_moves (const struct splitter *splitter, struct region *region)
{
  for (uint32_t local = 0; local < splitter->local_count; local++)
    {
      if (region->is_named[local] && splitter->live[region->start][local])
        WO_PUSH (region->inputs, local);
      for (unsigned i = 0; i < region->ways.count; i++)
        if (region->ways.items[i] == BY_RETURN
                ? local == splitter->result
                : region->is_written[local]
                      && is_live_on_way (splitter, region,
                                         region->ways.items[i], local))
          find_or_add (&region->outputs, local);
    }
}

static bool
pays (const struct region *region)
{
  unsigned moves
      = region->inputs.count + region->outputs.count + region->ways.count;
  return moves <= MOST_MOVES
         && region->end - region->start
                >= LEAST_LENGTH + LENGTH_PER_MOVE * moves;
}

/* In the new function, each way out has a block, the first innermost.  The
   region's own block lies inside them.  */

static uint32_t
new_label (struct region *region, unsigned depth, uint32_t label)
{
  return label <= depth
             ? label
             : depth + 1 + find_or_add (&region->ways, BY_END + label - depth);
}

static void
put_code (const struct splitter *splitter, struct region *region,
          struct numbers *locals, struct wo_bytes *out)
{
  struct wo_bytes list = { 0 };
  unsigned depth = 0;
  for (unsigned i = region->start + 1; i < region->end; i++)
    {
      struct wasm_decoded next = splitter->rewrite.code.items[i];
      enum wasm_immediate immediate = wasm_ops[next.op].immediate;
      depth += wo_opens (next.op) - wo_closes (next.op);
      if (immediate == IMMEDIATE_LOCAL)
        next.index = find_or_add (locals, next.index);
      else if (immediate == IMMEDIATE_LABEL || immediate == IMMEDIATE_TABLE)
        {
          next.index = new_label (region, depth, next.index);
          list.size = 0;
          for (uint32_t k = 0; k < next.count; k++)
            wo_put_uleb (&list,
                         new_label (region, depth, wo_get_uleb (&next.list)));
          next.list = wo_read_bytes (&list);
        }
      else if (next.op == WASM_RETURN)
        {
          if (splitter->result != WASM_NO_INDEX)
            wo_put_op (out, WASM_LOCAL_SET,
                       find_or_add (locals, splitter->result));
          next = (struct wasm_decoded){
            WASM_BR,
            .index = depth + 1 + find_or_add (&region->ways, BY_RETURN)
          };
        }
      wo_put_decoded (out, &next);
    }
  wo_bytes_free (&list);
}

static void
put_block (struct wo_bytes *out, enum wasm_type type)
{
  wo_put_decoded (out, &(struct wasm_decoded){ WASM_BLOCK, .type = type });
}

static void
put_body (const struct splitter *splitter, struct region *region,
          struct numbers *locals, struct wo_bytes *out)
{
  unsigned count = region->ways.count;
  put_block (out, WASM_TYPE_I32);
  for (unsigned i = 0; i <= count; i++)
    put_block (out, WASM_TYPE_NONE);
  put_code (splitter, region, locals, out);
  wo_put_op (out, WASM_END, 0);
  for (unsigned i = 0; i < count; i++)
    if (region->ways.items[i] == BY_END)
      wo_put_op (out, WASM_BR, i);
  wo_put_op (out, WASM_UNREACHABLE, 0);
  for (unsigned i = 0; i < count; i++)
    {
      wo_put_op (out, WASM_END, 0);
      wo_put_i32 (out, (int32_t) i);
      wo_put_op (out, WASM_BR, count - 1 - i);
    }
  wo_put_op (out, WASM_END, 0);
  for (unsigned i = 0; i < region->outputs.count; i++)
    wo_put_op (out, WASM_LOCAL_GET,
               find_or_add (locals, region->outputs.items[i]));
  wo_put_op (out, WASM_END, 0);
}

static void
put_types (const struct splitter *splitter, const struct numbers *locals,
           struct wo_bytes *out)
{
  for (unsigned i = 0; i < locals->count; i++)
    wo_put_byte (out, splitter->rewrite.locals.items[locals->items[i]]);
}

static const char *
name_after (struct wasm_module *module, uint32_t function)
{
  struct wasm_name name = module->functions.items[function].name;
  struct wo_bytes text = { 0 };
  wo_put_bytes (&text, name.text, name.size);
  wo_put_bytes (&text, ".cold", sizeof ".cold");
  return (const char *) wo_keep_bytes (module, &text).data;
}

static uint32_t
add_function (const struct splitter *splitter, struct region *region)
{
  struct wasm_module *module = splitter->rewrite.module;
  struct numbers locals = { 0 };
  for (unsigned i = 0; i < region->inputs.count; i++)
    WO_PUSH (locals, region->inputs.items[i]);
  struct wo_bytes code = { 0 }, types = { 0 }, body = { 0 };
  put_body (splitter, region, &locals, &code);

  wo_put_byte (&types, WASM_TYPE_I32);
  put_types (splitter, &region->outputs, &types);
  struct wasm_types results = { .count = types.size };
  put_types (splitter, &locals, &types);
  results.items = types.data;
  struct wasm_types params
      = { types.data + results.count, region->inputs.count };
  wo_put_locals (&body, params.items + params.count,
                 locals.count - params.count);
  wo_put_bytes (&body, code.data, code.size);

  uint32_t function
      = wo_add_helper (module, wo_find_type (module, params, results), &body,
                       name_after (module, splitter->rewrite.function));
  module->functions.items[function].is_marked = true;
  wo_bytes_free (&code);
  wo_bytes_free (&types);
  WO_FREE (locals);
  return function;
}

static void
put_call (struct splitter *splitter, const struct region *region,
          uint32_t function)
{
  struct wo_bytes *out = &splitter->rewrite.out, list = { 0 };
  put_block (out, WASM_TYPE_NONE);
  put_block (out, WASM_TYPE_NONE);
  for (unsigned i = 0; i < region->inputs.count; i++)
    wo_put_op (out, WASM_LOCAL_GET, region->inputs.items[i]);
  wo_put_op (out, WASM_CALL, function);
  for (unsigned i = region->outputs.count; i-- > 0;)
    wo_put_op (out, WASM_LOCAL_SET, region->outputs.items[i]);
  struct wasm_decoded onward = { WASM_UNREACHABLE };
  if (region->ways.count)
    {
      unsigned last = region->ways.count - 1;
      for (unsigned i = 0; i < last; i++)
        wo_put_uleb (&list, region->ways.items[i]);
      onward = (struct wasm_decoded){ last ? WASM_BR_TABLE : WASM_BR,
                                      region->ways.items[last], .count = last,
                                      .list = wo_read_bytes (&list) };
    }
  wo_put_decoded (out, &onward);
  wo_put_op (out, WASM_END, 0);
  if (splitter->result != WASM_NO_INDEX)
    wo_put_op (out, WASM_LOCAL_GET, splitter->result);
  wo_put_op (out, WASM_RETURN, 0);
  wo_put_op (out, WASM_END, 0);
  wo_bytes_free (&list);
}

/* Replace the block at START by a call if that pays, and return whether so.
   A handler would miss what the block has put in locals before it throws.  */

static bool
move_block (struct splitter *splitter, unsigned start)
{
  for (unsigned i = 0; i < splitter->open.count; i++)
    if (is_try (splitter->rewrite.code.items[splitter->open.items[i]].op))
      return false;
  struct region region
      = { start, splitter->ends[start],
          .is_named = wo_zeroed (&splitter->storage, splitter->local_count),
          .is_written
          = wo_zeroed (&splitter->storage, splitter->local_count) };
  bool moves = scan (splitter, &region);
  if (moves)
    choose_moves (splitter, &region);
  moves = moves && pays (&region);
  if (moves)
    put_call (splitter, &region, add_function (splitter, &region));
  WO_FREE (region.ways);
  WO_FREE (region.inputs);
  WO_FREE (region.outputs);
  return moves;
}

static void
analyse (struct splitter *splitter)
{
  struct wasm_rewrite *rewrite = &splitter->rewrite;
  struct wasm_types results
      = wo_function_signature (rewrite->module, rewrite->function)->results;
  splitter->result = results.count ? rewrite->locals.count : WASM_NO_INDEX;
  if (results.count)
    WO_PUSH (rewrite->locals, results.items[0]);
  splitter->local_count = rewrite->locals.count;
  splitter->live = wo_find_live_locals (
      rewrite->code.items, rewrite->code.count, splitter->local_count,
      WASM_AT_BLOCKS, &splitter->storage);
  splitter->ends = wo_zeroed (&splitter->storage,
                              rewrite->code.count * sizeof *splitter->ends);
  for (unsigned i = 0; i < rewrite->code.count; i++)
    if (wo_opens (rewrite->code.items[i].op))
      WO_PUSH (splitter->open, i);
    else if (wo_closes (rewrite->code.items[i].op) && splitter->open.count)
      splitter->ends[WO_POP (splitter->open)] = i;
}

static void
split_function (struct wasm_module *module, uint32_t function)
{
  struct splitter splitter
      = { .rewrite = wo_start_rewrite (module, function) };
  struct wasm_rewrite *rewrite = &splitter.rewrite;
  obstack_init (&splitter.storage);
  analyse (&splitter);
  uint32_t first_new = module->functions.count, types = module->types.count;
  for (unsigned i = 0, marks = 0; i < rewrite->code.count; i++)
    {
      const struct wasm_decoded *next = &rewrite->code.items[i];
      if (wo_is_cold_block (next, marks) && move_block (&splitter, i))
        i = splitter.ends[i];
      else
        {
          if (wo_opens (next->op))
            WO_PUSH (splitter.open, i);
          else if (wo_closes (next->op) && splitter.open.count)
            splitter.open.count--;
          wo_put_decoded (&rewrite->out, next);
        }
      marks = next->op == WASM_NOP ? marks + 1 : 0;
    }
  /* The new code is invalid if a way out carries a value.  */
  if (module->functions.count > first_new && !wo_try_rewrite (rewrite))
    {
      module->functions.count = first_new;
      module->types.count = types;
    }
  WO_FREE (splitter.open);
  obstack_free (&splitter.storage, NULL);
  wo_end_rewrite (rewrite);
}

static bool
has_cold_block (const struct wasm_module *module, uint32_t function)
{
  struct wasm_decoder decoder = wo_open_body (module, function, NULL);
  unsigned marks = 0;
  for (struct wasm_decoded next; wo_decode (&decoder, &next);
       marks = next.op == WASM_NOP ? marks + 1 : 0)
    if (wo_is_cold_block (&next, marks))
      return true;
  return false;
}

void
wo_split_cold_code (struct wasm_module *module)
{
  uint32_t count = module->functions.count;
  for (uint32_t i = module->imported[WASM_KIND_FUNCTION]; i < count; i++)
    if (module->functions.items[i].is_marked
        && wo_function_signature (module, i)->results.count <= 1
        && has_cold_block (module, i))
      split_function (module, i);
  if (module->functions.count > count)
    wo_list_feature (module, "multivalue");
}
