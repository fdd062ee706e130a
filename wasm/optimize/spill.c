/* __builtin_unwind_init, for collectors that look for pointers in the stack.

   Natively it saves the registers, in which any caller may hold a pointer.
   Here those are locals and operands that no code can see, and the callers are
   known only once the program is linked.  So each call that may lead to the
   builtin first stores, below its caller's frame, what is needed after it.  */

#include "wasm/optimize/live-locals.h"
#include "wasm/optimize/rewrite.h"

#define STACK_ALIGN 16

struct spiller
{
  struct wasm_module *module;
  uint32_t builtin, stack_pointer;
  /* Whether a call may lead to the builtin: by function, and for an indirect
     call by canonical type.  */
  bool *function_leads, *type_leads;
};

static bool
leads_to_builtin (const struct spiller *spiller,
                  const struct wasm_decoded *instruction)
{
  enum wasm_immediate immediate = wasm_ops[instruction->op].immediate;
  if (immediate == IMMEDIATE_SIGNATURE)
    return spiller->type_leads[spiller->module->types.items[instruction->index]
                                   .canonical];
  return immediate == IMMEDIATE_FUNCTION
         && spiller->function_leads[instruction->index];
}

static void
mark (struct spiller *spiller, uint32_t function)
{
  const struct wasm_module *module = spiller->module;
  spiller->function_leads[function] = true;
  if (module->functions.items[function].is_declared)
    spiller->type_leads[wo_function_signature (module, function)->canonical]
        = true;
}

static bool
has_leading_call (const struct spiller *spiller, uint32_t function)
{
  struct wasm_decoder body = wo_open_body (spiller->module, function, NULL);
  for (struct wasm_decoded next; wo_decode (&body, &next);)
    if (leads_to_builtin (spiller, &next))
      return true;
  return false;
}

static void
find_callers (struct spiller *spiller)
{
  const struct wasm_module *module = spiller->module;
  mark (spiller, spiller->builtin);
  /* A host's own function may call back.  */
  for (unsigned i = 0; i < module->imports.count; i++)
    if (module->imports.items[i].kind == WASM_KIND_FUNCTION
        && !wo_name_is (module->imports.items[i].module,
                        "wasi_snapshot_preview1"))
      mark (spiller, module->imports.items[i].index);
  for (bool changed = true; changed;)
    {
      changed = false;
      WO_FOR_BODIES (i, module)
        if (!spiller->function_leads[i] && has_leading_call (spiller, i))
          {
            mark (spiller, i);
            changed = true;
          }
    }
}

/* What becomes of one instruction.  */
struct step
{
  enum wasm_type gives; /* What it leaves on top of the stack, or 0.  */
  uint32_t copy;        /* The local that gets a copy of that, or 0.  */
  /* For a call: what made each of the operands that wait below it.  */
  unsigned *waiting, waiting_count;
};

struct body
{
  struct wasm_rewrite *rewrite;
  WO_VEC (struct step) steps;
  WO_VEC (unsigned) makers; /* Of the operands now on the stack.  */
  uint32_t base;            /* A local for the stack pointer.  */
  struct obstack storage;
};

static void
note_step (void *context, const struct wasm_decoded *instruction,
           struct wasm_types stack, unsigned kept)
{
  struct body *body = context;
  struct step step
      = { .gives = stack.count > kept ? stack.items[stack.count - 1] : 0 };
  body->makers.count = kept;
  if (kept
      && (instruction->op == WASM_CALL
          || instruction->op == WASM_CALL_INDIRECT))
    {
      step.waiting = obstack_copy (&body->storage, body->makers.items,
                                   kept * sizeof (unsigned));
      step.waiting_count = kept;
    }
  while (body->makers.count < stack.count)
    WO_PUSH (body->makers, body->steps.count);
  WO_PUSH (body->steps, step);
}

static void
put_stack_move (const struct spiller *spiller, struct wo_bytes *out,
                enum wasm_op op, uint32_t size)
{
  wo_put_op (out, WASM_GLOBAL_GET, spiller->stack_pointer);
  wo_put_decoded (out,
                  &(struct wasm_decoded){ WASM_I32_CONST, .bits = { size } });
  wo_put_op (out, op, 0);
}

/* Append a store of LOCAL at OFFSET, and return the offset after it.  */

static uint32_t
put_store (const struct body *body, struct wo_bytes *out, uint32_t local,
           uint32_t offset)
{
  static const enum wasm_op stores[] = { [WO_I32] = WASM_I32_STORE,
                                         [WO_I64] = WASM_I64_STORE,
                                         [WO_F32] = WASM_F32_STORE,
                                         [WO_F64] = WASM_F64_STORE,
                                         [WO_V128] = WASM_V128_STORE };
  if (wo_is_reference (body->rewrite->locals.items[local]))
    return offset;
  enum wasm_op store
      = stores[wo_graph_type (body->rewrite->locals.items[local])];
  /* A collector that expects tagged doubles looks at aligned ones.  */
  offset = WO_ROUND_UP (offset, wasm_ops[store].size);
  wo_put_op (out, WASM_LOCAL_GET, body->base);
  wo_put_op (out, WASM_LOCAL_GET, local);
  wo_put_decoded (out, &(struct wasm_decoded){ store, .offset = offset });
  return offset + wasm_ops[store].size;
}

/* Append the call at INDEX, with LIVE locals and waiting operands stored for
   as long as it lasts.  If it throws, the handler resets the stack pointer. */

static void
put_call (const struct spiller *spiller, const struct body *body,
          struct wo_bytes *out, unsigned index, const bool *live)
{
  const struct step *step = &body->steps.items[index];
  struct wo_bytes stores = { 0 };
  uint32_t size = 0;
  for (uint32_t local = 0; local < body->base; local++)
    if (live[local])
      size = put_store (body, &stores, local, size);
  for (unsigned i = 0; i < step->waiting_count; i++)
    if (body->steps.items[step->waiting[i]].copy)
      size = put_store (body, &stores,
                        body->steps.items[step->waiting[i]].copy, size);
  size = WO_ROUND_UP (size, STACK_ALIGN);
  if (size)
    {
      put_stack_move (spiller, out, WASM_I32_SUB, size);
      wo_put_op (out, WASM_LOCAL_TEE, body->base);
      wo_put_op (out, WASM_GLOBAL_SET, spiller->stack_pointer);
      wo_put_bytes (out, stores.data, stores.size);
    }
  wo_put_decoded (out, &body->rewrite->code.items[index]);
  if (size)
    {
      put_stack_move (spiller, out, WASM_I32_ADD, size);
      wo_put_op (out, WASM_GLOBAL_SET, spiller->stack_pointer);
    }
  wo_bytes_free (&stores);
}

/* Give a local to each operand that waits below the call at INDEX.  */

static void
copy_waiting (struct body *body, unsigned index)
{
  const struct step *call = &body->steps.items[index];
  for (unsigned i = 0; i < call->waiting_count; i++)
    {
      struct step *maker = &body->steps.items[call->waiting[i]];
      if (!maker->copy
          && body->rewrite->code.items[call->waiting[i]].op != WASM_I32_CONST)
        {
          maker->copy = body->rewrite->locals.count;
          WO_PUSH (body->rewrite->locals, maker->gives);
        }
    }
}

static void
spill_in (struct wasm_rewrite *rewrite, void *context)
{
  const struct spiller *spiller = context;
  struct body body = { rewrite, .base = rewrite->locals.count };
  obstack_init (&body.storage);
  WO_PUSH (rewrite->locals, WASM_TYPE_I32);
  wo_watch_body (rewrite->module, rewrite->function, note_step, &body);
  const struct wasm_decoded *code = rewrite->code.items;
  unsigned count = rewrite->code.count;
  bool **live = wo_find_live_locals (code, count, body.base, WASM_AT_CALLS,
                                     &body.storage);

  /* Natively the registers stay saved until the builtin's caller returns.  */
  bool calls_builtin = false;
  for (unsigned i = 0; i < count; i++)
    calls_builtin
        |= code[i].op == WASM_CALL && code[i].index == spiller->builtin;
  for (unsigned i = 0; i < count; i++)
    if (!calls_builtin && !leads_to_builtin (spiller, &code[i]))
      live[i] = NULL;
    else if (live[i])
      copy_waiting (&body, i);

  for (unsigned i = 0; i < count; i++)
    {
      rewrite->starts[i] = rewrite->out.size;
      if (live[i])
        put_call (spiller, &body, &rewrite->out, i, live[i]);
      else
        wo_put_decoded (&rewrite->out, &code[i]);
      if (body.steps.items[i].copy)
        wo_put_op (&rewrite->out, WASM_LOCAL_TEE, body.steps.items[i].copy);
    }

  WO_FREE (body.steps);
  WO_FREE (body.makers);
  obstack_free (&body.storage, NULL);
}

/* The builtin's function does nothing but read the stack pointer.  */

static uint32_t
first_global_of (const struct wasm_module *module, uint32_t function)
{
  struct wasm_decoder body = wo_open_body (module, function, NULL);
  struct wasm_decoded next = { 0 };
  while (wo_decode (&body, &next) && next.op != WASM_GLOBAL_GET)
    continue;
  return next.index;
}

char *
wo_spill_callers (struct wasm_module *module, uint32_t builtin)
{
  struct spiller spiller
      = { module, builtin, first_global_of (module, builtin),
          XCNEWVEC (bool, module->functions.count),
          XCNEWVEC (bool, module->types.count) };
  find_callers (&spiller);
  uint32_t function;
  char *problem = wo_rewrite_bodies (module, spiller.function_leads, spill_in,
                                     &spiller, &function);
  free (spiller.function_leads);
  free (spiller.type_leads);
  return problem;
}
