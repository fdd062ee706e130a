/* Calling directly where few functions in the table have the call's type.  An
   engine checks the bounds and the type of each indirect call, and loads its
   target; and only a direct call can be inlined.

       if (p == f) f (x); else (*p) (x);

   The indirect call stays, so that a bad pointer traps as it did.

   Where a type has a few more, a loop still tests for those that are small and
   make no call.  That is what comparisons and hashes look like, and inlining
   gains most on them.  */

#include "wasm/optimize/speed/sites.h"
#include "wasm/optimize/speed/speed.h"

#define MOST_TARGETS 3
/* Among more functions of a type than this, a guess is too seldom right.  */
#define MOST_TO_GUESS_AMONG 8
/* The bytes of a function that is worth a guess.  */
#define SMALL_LEAF 160

/* The functions of one type, and the first slot of each.  */
struct targets
{
  unsigned count; /* Above MOST_TARGETS if there are too many to list.  */
  uint32_t functions[MOST_TARGETS], slots[MOST_TARGETS];
  bool is_guess; /* The type has others too.  */
};

/* Whether table 0 holds for ever what the module's one segment puts in.  */

static bool
has_fixed_table (const struct wasm_module *module)
{
  for (uint32_t i = 0; i < module->exports.count; i++)
    if (module->exports.items[i].kind == WASM_KIND_TABLE)
      return false;
  const struct wasm_element_segment *segment = module->elements.items;
  return module->tables.count == 1 && !module->imported[WASM_KIND_TABLE]
         && !(module->features & WASM_USES_TABLE_WRITES)
         && module->elements.count == 1 && segment->mode == WASM_ACTIVE
         && segment->offset.op == WASM_I32_CONST;
}

static bool
is_small_leaf (const struct wasm_module *module, uint32_t function)
{
  if (function < module->imported[WASM_KIND_FUNCTION]
      || module->functions.items[function].body.size > SMALL_LEAF)
    return false;
  struct wasm_decoder decoder = wo_open_body (module, function, NULL);
  for (struct wasm_decoded next; wo_decode (&decoder, &next);)
    if (wo_is_call (next.op) || next.op == WASM_LOOP)
      return false;
  return true;
}

/* By canonical type, in an array to free.  A GUESS has only small leaves.  */

static struct targets *
list_targets (const struct wasm_module *module, bool guess)
{
  struct targets *all = XCNEWVEC (struct targets, module->types.count);
  const struct wasm_element_segment *segment = module->elements.items;
  for (uint32_t i = 0; i < segment->count; i++)
    {
      uint32_t function = segment->items[i].index;
      if (segment->items[i].op != WASM_REF_FUNC
          || (i && function == segment->items[i - 1].index)
          || (guess && !is_small_leaf (module, function)))
        continue;
      struct targets *own
          = &all[wo_function_signature (module, function)->canonical];
      if (own->count < MOST_TARGETS)
        {
          own->functions[own->count] = function;
          own->slots[own->count] = segment->offset.bits[0] + i;
        }
      own->count++;
      own->is_guess = guess;
    }
  return all;
}

static struct targets *
choose_targets (const struct wasm_module *module)
{
  struct targets *all = list_targets (module, false);
  struct targets *guesses = list_targets (module, true);
  for (uint32_t i = 0; i < module->types.count; i++)
    if (all[i].count > MOST_TARGETS && all[i].count <= MOST_TO_GUESS_AMONG)
      all[i] = guesses[i];
  free (guesses);
  return all;
}

/* Null unless INSTRUCTION is an indirect call that has few.  */

static const struct targets *
targets_of (const struct wasm_module *module, const struct targets *all,
            const struct wasm_decoded *instruction)
{
  if (instruction->op != WASM_CALL_INDIRECT)
    return NULL;
  const struct wasm_signature *type = &module->types.items[instruction->index];
  const struct targets *own = &all[type->canonical];
  return own->count && own->count <= MOST_TARGETS && type->results.count <= 1
                 && !wo_is_like_an_entry (type)
             ? own
             : NULL;
}

static void
put_gets (struct wo_bytes *out, const uint32_t *locals, uint32_t count)
{
  for (uint32_t i = 0; i < count; i++)
    wo_put_op (out, WASM_LOCAL_GET, locals[i]);
}

static void
put_choice (struct wasm_rewrite *rewrite, uint32_t first_spare,
            const struct wasm_decoded *call, const struct targets *targets)
{
  const struct wasm_signature *type
      = &rewrite->module->types.items[call->index];
  uint32_t count = type->params.count, locals[WASM_MOST_PARAMETERS + 1];
  unsigned char types[WASM_MOST_PARAMETERS + 1];
  for (uint32_t i = 0; i <= count; i++)
    types[i] = i < count ? type->params.items[i] : WASM_TYPE_I32;
  wo_borrow_locals (rewrite, first_spare,
                    (struct wasm_types){ types, count + 1 }, locals);

  struct wo_bytes *out = &rewrite->out;
  for (uint32_t i = count + 1; i-- > 0;)
    wo_put_op (out, WASM_LOCAL_SET, locals[i]);
  struct wasm_decoded choice
      = { WASM_IF, .type = type->results.count ? type->results.items[0]
                                               : WASM_TYPE_NONE };
  for (unsigned i = 0; i < targets->count; i++)
    {
      wo_put_op (out, WASM_LOCAL_GET, locals[count]);
      wo_put_i32 (out, (int32_t) targets->slots[i]);
      wo_put_op (out, WASM_I32_EQ, 0);
      if (i + 1 == targets->count)
        wo_put_marks (out, WASM_SELDOM_FALSE);
      wo_put_decoded (out, &choice);
      put_gets (out, locals, count);
      wo_put_op (out, WASM_CALL, targets->functions[i]);
      wo_put_op (out, WASM_ELSE, 0);
    }
  put_gets (out, locals, count + 1);
  wo_put_decoded (out, call);
  for (unsigned i = 0; i < targets->count; i++)
    wo_put_op (out, WASM_END, 0);
}

/* Code with no marks was not compiled for speed, or not by us.  Outside loops,
   a choice among several costs the engine more to compile than it saves.  */

static void
direct_calls_in (struct wasm_module *module, const struct targets *all,
                 uint32_t function)
{
  struct wasm_rewrite rewrite = wo_start_rewrite (module, function);
  uint32_t first_spare = rewrite.locals.count;
  struct wasm_site site = { 0 };
  bool is_marked = module->functions.items[function].is_marked;
  bool changed = false;
  for (unsigned i = 0; i < rewrite.code.count; i++)
    {
      const struct wasm_decoded *next = &rewrite.code.items[i];
      const struct targets *targets = targets_of (module, all, next);
      if (targets && !site.rare_depth
          && (site.loop_depth
              || (is_marked && targets->count == 1 && !targets->is_guess)))
        {
          put_choice (&rewrite, first_spare, next, targets);
          changed = true;
        }
      else
        wo_put_decoded (&rewrite.out, next);
      wo_pass_instruction (&site, next->op);
    }
  if (changed)
    wo_try_rewrite (&rewrite);
  wo_end_rewrite (&rewrite);
}

void
wo_make_calls_direct (struct wasm_module *module)
{
  if (!has_fixed_table (module))
    return;
  struct targets *all = choose_targets (module);
  WO_FOR_BODIES (i, module)
    {
      struct wasm_decoder decoder = wo_open_body (module, i, NULL);
      for (struct wasm_decoded next; wo_decode (&decoder, &next);)
        if (targets_of (module, all, &next))
          {
            direct_calls_in (module, all, i);
            break;
          }
    }
  free (all);
}
