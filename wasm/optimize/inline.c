/* Inlining where it saves bytes: functions that are about as short as a call,
   and functions that are called from one place.  A function that has a name
   stays, so that traces and profiles still show it.  */

#include "wasm/optimize/edit.h"

/* A caller is compiled again for each level of callees, and engines are slow
   on huge functions.  */
#define LARGEST_CALLER 20000

struct uses
{
  uint32_t calls;
  bool has_others; /* It is named by something that is not a plain call.  */
};

static uint32_t
note_use (void *context, enum wasm_space space, uint32_t index,
          enum wasm_op op)
{
  struct uses *uses = context;
  if (space == SPACE_FUNCTIONS)
    {
      uses[index].calls += op == WASM_CALL;
      uses[index].has_others |= op != WASM_CALL;
    }
  return index;
}

/* By function, in an array to free.  */

static struct uses *
count_uses (struct wasm_module *module)
{
  struct uses *uses = XCNEWVEC (struct uses, module->functions.count);
  wo_visit_module (module, (struct wasm_visitor){ note_use, uses });
  return uses;
}

static bool
may_vanish (const struct wasm_module *module, uint32_t function)
{
  return function >= module->imported[WASM_KIND_FUNCTION]
         && !module->functions.items[function].name.text;
}

/* The bytes that FUNCTION takes in its module.  */

static size_t
cost_of (const struct wasm_module *module, uint32_t function)
{
  const struct wasm_function_entry *entry = &module->functions.items[function];
  return wo_uleb_size (entry->type) + wo_uleb_size (entry->body.size)
         + entry->body.size;
}

static bool
is_straight (enum wasm_op op)
{
  return (wasm_ops[op].typing && !wo_must_stay_apart (op)) || op == WASM_CALL
         || op == WASM_CALL_INDIRECT || op == WASM_GLOBAL_GET
         || op == WASM_GLOBAL_SET || op == WASM_DROP || op == WASM_SELECT
         || op == WASM_UNREACHABLE;
}

/* If FUNCTION pushes its parameters in order and then runs straight through,
   that second part can stand for a call as it is.  Return it, or no data.  */

static struct wasm_span
straight_part (const struct wasm_module *module, uint32_t function)
{
  struct wasm_decoder decoder = wo_open_body (module, function, NULL);
  struct wasm_decoded next;
  for (uint32_t i = 0;
       i < wo_function_signature (module, function)->params.count; i++)
    if (!wo_decode (&decoder, &next) || next.op != WASM_LOCAL_GET
        || next.index != i)
      return (struct wasm_span){ 0 };
  const unsigned char *start = decoder.in.next;
  while (wo_decode (&decoder, &next) && is_straight (next.op))
    if (next.op == WASM_CALL && next.index == function)
      return (struct wasm_span){ 0 };
  return next.op == WASM_END ? (struct wasm_span){ start, next.start - start }
                             : (struct wasm_span){ 0 };
}

/* Put in FUNCTION, for each call, what PARTS has for its callee.  */

static void
substitute_calls (struct wasm_module *module, uint32_t function,
                  const struct wasm_span *parts)
{
  struct wasm_span *body = &module->functions.items[function].body;
  struct wasm_decoder decoder = wo_open_body (module, function, NULL);
  struct wo_bytes out = { 0 };
  const unsigned char *copied = body->data;
  for (struct wasm_decoded next; wo_decode (&decoder, &next);)
    if (next.op == WASM_CALL && parts[next.index].data)
      {
        wo_put_bytes (&out, copied, next.start - copied);
        wo_put_bytes (&out, parts[next.index].data, parts[next.index].size);
        copied = decoder.in.next;
      }
  wo_put_bytes (&out, copied, decoder.in.end - copied);
  if (copied != body->data && out.size <= WASM_LARGEST_BODY)
    *body = wo_keep_bytes (module, &out);
  wo_bytes_free (&out);
}

/* Whether PART calls a function that has a part in PARTS.  */

static bool
calls_another (struct wasm_span part, const struct wasm_span *parts)
{
  struct wasm_decoder decoder = wo_open_span (part);
  for (struct wasm_decoded next; wo_decode (&decoder, &next);)
    if (next.op == WASM_CALL && parts[next.index].data)
      return true;
  return false;
}

void
wo_inline_tiny_functions (struct wasm_optimizer *optimizer)
{
  struct wasm_module *module = optimizer->module;
  struct uses *uses = count_uses (module);
  struct wasm_span *parts
      = XCNEWVEC (struct wasm_span, module->functions.count);
  WO_FOR_BODIES (i, module)
    {
      struct wasm_span part = straight_part (module, i);
      size_t saved = (size_t) uses[i].calls * (1 + wo_uleb_size (i))
                     + (uses[i].has_others ? 0 : cost_of (module, i));
      if (may_vanish (module, i) && (size_t) uses[i].calls * part.size < saved)
        parts[i] = part;
    }
  /* A copy of such a call would keep its callee alive.  */
  WO_FOR_BODIES (i, module)
    if (parts[i].data && calls_another (parts[i], parts))
      parts[i] = (struct wasm_span){ 0 };
  WO_FOR_BODIES (i, module)
    substitute_calls (module, i, parts);
  free (parts);
  free (uses);
}

/* A caller, with callees being put in.  */
struct expansion
{
  struct wo_bytes code;
  WO_VEC (unsigned char) locals;
  size_t old_cost; /* Of the caller and those callees.  */
};

/* Append the body of CALLEE, which takes its arguments from the stack.  Its
   locals are new ones, and so start as zero if this code runs at most once.
   Add nothing, and return false, if it cannot be done.  */

static bool
expand_call (struct expansion *caller, const struct wasm_module *module,
             uint32_t callee)
{
  const struct wasm_signature *type = wo_function_signature (module, callee);
  struct wasm_locals locals;
  wo_open_body (module, callee, &locals);
  uint32_t *numbers = XNEWVEC (uint32_t, locals.count);
  for (uint32_t i = 0; i < locals.count; i++)
    numbers[i] = caller->locals.count + i;
  size_t start = caller->code.size;
  bool can = type->results.count <= 1
             && caller->locals.count + locals.count <= WASM_MOST_LOCALS
             && caller->old_cost + cost_of (module, callee) <= LARGEST_CALLER
             && wo_put_inlined (&caller->code, module, callee, numbers);
  free (numbers);
  if (can)
    {
      for (uint32_t i = 0; i < locals.count; i++)
        WO_PUSH (caller->locals, locals.items[i]);
      caller->old_cost += cost_of (module, callee);
    }
  else
    caller->code.size = start;
  free (locals.items);
  return can;
}

static bool
is_called_once (const struct wasm_module *module, const struct uses *uses,
                uint32_t function)
{
  return may_vanish (module, function) && uses[function].calls == 1
         && !uses[function].has_others;
}

/* Calls in loops are left alone.  An engine moves a function to its faster
   tier only between calls, so hot code must not be put in a function that is
   entered less often.  */

static void
inline_into (struct wasm_optimizer *optimizer, const struct uses *uses,
             uint32_t function)
{
  struct wasm_module *module = optimizer->module;
  struct wasm_locals locals;
  struct wasm_decoder decoder = wo_open_body (module, function, &locals);
  struct expansion caller
      = { .locals = { locals.items, locals.count, locals.count },
          .old_cost = cost_of (module, function) };
  unsigned depth = 0, loop_depth = 0;
  for (struct wasm_decoded next; wo_decode (&decoder, &next);)
    {
      if (wo_opens (next.op) && ++depth && next.op == WASM_LOOP && !loop_depth)
        loop_depth = depth;
      else if (wo_closes (next.op) && depth-- == loop_depth)
        loop_depth = 0;
      if (next.op != WASM_CALL || loop_depth || next.index == function
          || !is_called_once (module, uses, next.index)
          || !expand_call (&caller, module, next.index))
        wo_put_decoded (&caller.code, &next);
    }

  if (caller.old_cost != cost_of (module, function))
    {
      struct wasm_function_entry *entry = &module->functions.items[function];
      struct wasm_function_entry old = *entry;
      uint32_t params = wo_function_signature (module, function)->params.count;
      struct wo_bytes body = { 0 };
      wo_put_locals (&body, caller.locals.items + params,
                     caller.locals.count - params);
      wo_put_bytes (&body, caller.code.data, caller.code.size);
      entry->body = wo_keep_bytes (module, &body);
      wo_tidy_body (optimizer, function);
      if (optimizer->may_recompile)
        wo_recompile_body (optimizer, function);
      if (cost_of (module, function) >= caller.old_cost)
        *entry = old;
    }
  wo_bytes_free (&caller.code);
  WO_FREE (caller.locals);
}

void
wo_inline_single_calls (struct wasm_optimizer *optimizer)
{
  struct wasm_module *module = optimizer->module;
  struct uses *uses = count_uses (module);

  /* The functions that are called once hang from the others in trees.  List
     each after its caller, and work backwards.  */
  WO_VEC (uint32_t) order = { 0 };
  WO_FOR_BODIES (i, module)
    if (!is_called_once (module, uses, i))
      WO_PUSH (order, i);
  for (unsigned i = 0; i < order.count; i++)
    {
      struct wasm_decoder decoder
          = wo_open_body (module, order.items[i], NULL);
      for (struct wasm_decoded next; wo_decode (&decoder, &next);)
        if (next.op == WASM_CALL && is_called_once (module, uses, next.index))
          WO_PUSH (order, next.index);
    }
  while (order.count && !optimizer->report)
    inline_into (optimizer, uses, WO_POP (order));
  WO_FREE (order);
  free (uses);
}
