/* Converting a body to the standard encoding of exceptions.

       try                  block $try
                              block $handler
                                try_table (catch $tag $handler)
         A                        A
                                end
                                br $try
       catch $tag             end
         B                    B
       end                  end

   An empty handler, as all of our back end's are, needs no block: its clause
   names $try.  One that is rethrown keeps its exnref in a new local.

   A try that delegates repeats the clauses of its catcher, the try that the
   exception is meant for.  If a try in between could take what those clauses
   leave, that goes to a relay, which throws it again just inside the catcher:

       block $relay (result exnref)
         ...  try_table ... (catch_all_ref $relay)  ...
         br $try
       end
       throw_ref  */

#include "wasm/optimize/encodings/encodings.h"

/* What is known of an instruction that starts an arm.  The function's last end
   stands for the start of the function.  */
struct arm
{
  /* The innermost try or try_table whose protected code holds the block, or
     else the function.  */
  unsigned outer;
  unsigned catcher; /* Of a try that delegates.  */
  bool uses_relay;  /* Likewise.  */
  bool has_relay;   /* Of a catcher.  */
  bool is_rethrown; /* Of a handler.  */
  /* Of a catcher's relay, or of the block that a handler's clause names.  */
  uint32_t level;
  /* The first local that holds no exnref of this arm or those around it.  */
  uint32_t free_local;
};

struct converter
{
  struct wasm_conversion *conversion;
  const struct wasm_decoded *code;
  const unsigned *ends;
  unsigned function;
  struct arm *arms;
  WO_VEC (unsigned) open; /* The present arm of each open block.  */
};

static bool
is_handler (const struct converter *converter, unsigned index)
{
  enum wasm_op op = converter->code[index].op;
  return op == WASM_CATCH || op == WASM_CATCH_ALL;
}

#define FOR_HANDLERS(handler, converter, try)                                 \
  for (unsigned handler = (converter)->ends[try];                             \
       is_handler (converter, handler); handler = (converter)->ends[handler])

static uint32_t
tag_of (const struct converter *converter, unsigned handler)
{
  const struct wasm_decoded *clause = &converter->code[handler];
  return clause->op == WASM_CATCH ? clause->index : WASM_NO_INDEX;
}

static bool
is_empty (const struct converter *converter, unsigned arm)
{
  return converter->ends[arm] == arm + 1;
}

static bool
delegates (const struct converter *converter, unsigned try)
{
  return converter->code[converter->ends[try]].op == WASM_DELEGATE;
}

static unsigned
arm_at (const struct converter *converter, uint32_t label)
{
  return converter->open.items[converter->open.count - 1 - label];
}

/* The innermost try or try_table that protects the code of ARM.  */

static unsigned
protector_of (const struct converter *converter, unsigned arm)
{
  enum wasm_op op = converter->code[arm].op;
  return op == WASM_TRY || op == WASM_TRY_TABLE ? arm
                                                : converter->arms[arm].outer;
}

/* Whether a handler of TRY takes TAG, which is WASM_NO_INDEX for all.  */

static bool
takes (const struct converter *converter, unsigned try, uint32_t tag)
{
  FOR_HANDLERS (handler, converter, try)
  if (tag_of (converter, handler) == tag
      || tag_of (converter, handler) == WASM_NO_INDEX)
    return true;
  return false;
}

/* Whether TRY may take an exception that the handlers of CATCHER do not.  */

static bool
takes_more (const struct converter *converter, unsigned try, unsigned catcher)
{
  if (converter->code[try].op == WASM_TRY_TABLE || delegates (converter, try))
    return !takes (converter, catcher, WASM_NO_INDEX);
  FOR_HANDLERS (handler, converter, try)
  if (!takes (converter, catcher, tag_of (converter, handler)))
    return true;
  return false;
}

static void
find_catcher (struct converter *converter, unsigned try)
{
  struct arm *arms = converter->arms;
  uint32_t label = converter->code[converter->ends[try]].index;
  unsigned catcher = protector_of (converter, arm_at (converter, label));
  if (delegates (converter, catcher))
    catcher = arms[catcher].catcher;
  arms[try].catcher = catcher;
  for (unsigned between = arms[try].outer;
       between != catcher && !arms[try].uses_relay;
       between = arms[between].outer)
    arms[try].uses_relay = takes_more (converter, between, catcher);
  arms[catcher].has_relay |= arms[try].uses_relay;
}

/* Keep OPEN up to date after the instruction INDEX.  */

static void
step_over (struct converter *converter, unsigned index)
{
  enum wasm_op op = converter->code[index].op;
  if (wo_opens (op))
    WO_PUSH (converter->open, index);
  else if (wo_closes (op))
    converter->open.count--;
  else if (wo_ends_arm (op))
    WO_LAST (converter->open) = index;
}

static void
survey (struct converter *converter)
{
  struct arm *arms = converter->arms;
  for (unsigned i = 0; i < converter->function; i++)
    {
      const struct wasm_decoded *next = &converter->code[i];
      unsigned around = arm_at (converter, 0);
      arms[i].outer = wo_ends_arm (next->op)
                          ? arms[around].outer
                          : protector_of (converter, around);
      if (next->op == WASM_RETHROW)
        arms[arm_at (converter, next->index)].is_rethrown = true;
      else if (next->op == WASM_TRY && delegates (converter, i))
        find_catcher (converter, i);
      step_over (converter, i);
    }
}

/* Open a block that takes PARAMS, for a clause to branch to.  */

static uint32_t
open_landing (struct converter *converter, struct wasm_types params,
              uint32_t tag, bool gives_reference)
{
  struct wo_bytes types = { 0 };
  if (tag != WASM_NO_INDEX)
    {
      struct wasm_types values
          = wo_tag_signature (converter->conversion->rewrite->module, tag)
                ->params;
      wo_put_bytes (&types, values.items, values.count);
    }
  if (gives_reference)
    wo_put_byte (&types, WASM_TYPE_EXNREF);
  uint32_t level
      = wo_open_level (converter->conversion, WASM_BLOCK, params,
                       (struct wasm_types){ types.data, types.size });
  wo_bytes_free (&types);
  return level;
}

static void
open_relay (struct converter *converter, unsigned catcher,
            struct wasm_types params)
{
  if (converter->arms[catcher].has_relay)
    converter->arms[catcher].level
        = open_landing (converter, params, WASM_NO_INDEX, true);
}

/* Leave the innermost old block, and close the landing that is open in it.  */

static void
close_landing (struct wasm_conversion *conversion)
{
  wo_put_to_level (conversion, WASM_BR, wo_level_of (conversion, 0));
  wo_close_level (conversion);
}

static void
open_handlers (struct converter *converter, unsigned try,
               struct wasm_signature type)
{
  uint32_t level = wo_open_level (converter->conversion, WASM_BLOCK,
                                  type.params, type.results);
  WO_VEC (unsigned) handlers = { 0 };
  FOR_HANDLERS (handler, converter, try)
  WO_PUSH (handlers, handler);
  while (handlers.count)
    {
      unsigned handler = WO_POP (handlers);
      struct arm *arm = &converter->arms[handler];
      arm->level
          = is_empty (converter, handler)
                ? level
                : open_landing (converter, type.params,
                                tag_of (converter, handler), arm->is_rethrown);
    }
  WO_FREE (handlers);
}

static void
open_try (struct converter *converter, unsigned try)
{
  struct wasm_conversion *conversion = converter->conversion;
  const struct arm *arms = converter->arms;
  struct wasm_signature type = wo_block_signature (conversion->rewrite->module,
                                                   &converter->code[try]);
  WO_PUSH (conversion->labels, conversion->level + 1);
  if (is_handler (converter, converter->ends[try]))
    open_handlers (converter, try, type);

  unsigned catcher = delegates (converter, try) ? arms[try].catcher : try;
  struct wo_bytes clauses = { 0 };
  uint32_t count = arms[try].uses_relay;
  FOR_HANDLERS (handler, converter, catcher)
  {
    wo_put_catch (&clauses,
                  (struct wasm_catch){ tag_of (converter, handler),
                                       conversion->level - arms[handler].level,
                                       arms[handler].is_rethrown });
    count++;
  }
  if (arms[try].uses_relay)
    wo_put_catch (&clauses,
                  (struct wasm_catch){ WASM_NO_INDEX,
                                       conversion->level - arms[catcher].level,
                                       true });
  wo_open_level (conversion, WASM_TRY_TABLE, type.params, type.results);
  wo_put_uleb (&conversion->rewrite->out, count);
  wo_put_bytes (&conversion->rewrite->out, clauses.data, clauses.size);
  wo_bytes_free (&clauses);
}

static void
start_handler (struct converter *converter, unsigned handler)
{
  struct wasm_rewrite *rewrite = converter->conversion->rewrite;
  struct arm *arm = &converter->arms[handler];
  if (!is_empty (converter, handler))
    close_landing (converter->conversion);
  if (!arm->is_rethrown)
    return;
  if (arm->free_local == rewrite->locals.count)
    WO_PUSH (rewrite->locals, WASM_TYPE_EXNREF);
  wo_put_op (&rewrite->out, WASM_LOCAL_SET, arm->free_local++);
}

/* Convert the instruction INDEX, which ends the present arm.  */

static void
end_arm (struct converter *converter, unsigned index)
{
  struct wasm_conversion *conversion = converter->conversion;
  unsigned arm = arm_at (converter, 0);
  if (converter->arms[arm].has_relay)
    {
      close_landing (conversion);
      wo_put_op (&conversion->rewrite->out, WASM_THROW_REF, 0);
    }
  if (is_handler (converter, index))
    {
      if (converter->code[arm].op == WASM_TRY)
        wo_close_level (conversion);
      start_handler (converter, index);
    }
  else if (converter->code[index].op == WASM_ELSE)
    wo_put_op (&conversion->rewrite->out, WASM_ELSE, 0);
  else
    wo_put_relabelled (conversion, &(struct wasm_decoded){ .op = WASM_END });
}

static void
convert (struct converter *converter, unsigned index)
{
  struct wasm_conversion *conversion = converter->conversion;
  struct wasm_rewrite *rewrite = conversion->rewrite;
  const struct wasm_decoded *next = &converter->code[index];
  struct arm *arms = converter->arms;
  if (index != converter->function)
    arms[index].free_local
        = arms[arm_at (converter, wo_ends_arm (next->op))].free_local;

  if (wo_ends_arm (next->op))
    end_arm (converter, index);
  else if (next->op == WASM_TRY)
    open_try (converter, index);
  else if (next->op == WASM_RETHROW)
    {
      wo_put_op (&rewrite->out, WASM_LOCAL_GET,
                 arms[arm_at (converter, next->index)].free_local - 1);
      wo_put_op (&rewrite->out, WASM_THROW_REF, 0);
    }
  else
    wo_put_relabelled (conversion, next);
  if (wo_opens (next->op))
    open_relay (converter, index,
                wo_block_signature (rewrite->module, next).params);
}

void
wo_convert_to_standard (struct wasm_conversion *conversion)
{
  struct wasm_rewrite *rewrite = conversion->rewrite;
  unsigned function = rewrite->code.count - 1;
  conversion->arm_ends[function] = function;
  struct converter converter
      = { conversion, rewrite->code.items, conversion->arm_ends, function,
          .arms = XCNEWVEC (struct arm, rewrite->code.count) };
  converter.arms[function].outer = function;
  converter.arms[function].free_local = rewrite->locals.count;
  WO_PUSH (converter.open, function);
  survey (&converter);

  open_relay (&converter, function, (struct wasm_types){ 0 });
  for (unsigned i = 0; i <= function; i++)
    {
      rewrite->starts[i] = rewrite->out.size;
      convert (&converter, i);
      step_over (&converter, i);
    }
  WO_FREE (converter.open);
  free (converter.arms);
}
