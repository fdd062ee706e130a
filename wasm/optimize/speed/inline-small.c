/* Inlining for speed what the compiler could not see: small functions of other
   objects and of libc, and the targets of calls that have just become direct.

   An engine keeps nothing in registers across a call, and checks the stack in
   each function that makes one.  It also optimises the copy with its caller,
   so nothing is compiled again here.  */

#include "wasm/optimize/speed/sites.h"
#include "wasm/optimize/speed/speed.h"

/* The bytes that a callee may have: anywhere; if it makes no call; and if the
   call is in a loop.  */
#define TINY 32
#define SMALL_LEAF 80
#define SMALL 160
/* The most bytes that all the copies of one that is not tiny may take.  The
   engine compiles each, and most are never hot.  */
#define MOST_COPIED 1200
#define MOST_CALLEE_LOCALS 32
/* A caller may double in each round, or grow by this many bytes.  */
#define LEAST_ALLOWANCE 600
#define ROUNDS 2

struct callee
{
  /* As the round found it.  No data if it is not to be inlined.  */
  struct wasm_span body;
  bool is_leaf;
  uint32_t needs_zero; /* A bit for each local that may be read unwritten.  */
  size_t copied;       /* The bytes that its copies would take.  */
};

/* A loop stays where it is, since an engine moves a function to its faster
   tier only between calls.  A function that can only trap stays too, as its
   name tells a trace's reader what went wrong; and so does main.  */

static struct callee
study (const struct wasm_module *module, uint32_t function)
{
  const struct wasm_signature *type = wo_function_signature (module, function);
  struct callee callee
      = { module->functions.items[function].body, .is_leaf = true };
  if (callee.body.size > SMALL || type->results.count > 1
      || wo_name_is (module->functions.items[function].name, "main"))
    return (struct callee){ 0 };
  struct wasm_locals locals;
  struct wasm_decoder decoder = wo_open_body (module, function, &locals);
  bool can = locals.count < MOST_CALLEE_LOCALS;
  for (uint32_t i = 0; can && i < locals.count; i++)
    can = !wo_is_reference (locals.items[i]);
  free (locals.items);

  /* By depth: the locals that are written on every way to here.  */
  uint32_t written[SMALL] = { can ? (1u << type->params.count) - 1 : 0 };
  unsigned depth = 0;
  enum wasm_op last = WASM_OP_COUNT;
  for (struct wasm_decoded next; can && wo_decode (&decoder, &next);
       last = next.op)
    if (next.op == WASM_LOCAL_GET)
      callee.needs_zero |= 1u << next.index & ~written[depth];
    else if (next.op == WASM_LOCAL_SET || next.op == WASM_LOCAL_TEE)
      written[depth] |= 1u << next.index;
    else if (next.op == WASM_BLOCK || next.op == WASM_IF)
      {
        written[depth + 1] = written[depth];
        depth++;
      }
    else if (next.op == WASM_ELSE)
      written[depth] = written[depth - 1];
    else if (next.op == WASM_END)
      depth -= depth > 0;
    else if (next.op == WASM_CALL || next.op == WASM_CALL_INDIRECT)
      callee.is_leaf = false;
    else
      can = !wo_opens (next.op) && !wo_is_call (next.op)
            && !wo_must_stay_apart (next.op)
            && !(next.op == WASM_NOP && last == WASM_OP_COUNT)
            && !(next.op == WASM_UNREACHABLE && !depth && last != WASM_END);
  return can ? callee : (struct callee){ 0 };
}

static bool
pays (const struct callee *callee, const struct wasm_site *site)
{
  return callee->body.data && !site->rare_depth
         && callee->body.size <= (site->loop_depth  ? SMALL
                                  : callee->is_leaf ? SMALL_LEAF
                                                    : TINY);
}

static void
put_callee (struct wasm_rewrite *caller, uint32_t first_spare,
            uint32_t function, const struct callee *callee)
{
  struct wasm_span *body = &caller->module->functions.items[function].body;
  struct wasm_span newest = *body;
  *body = callee->body;
  struct wasm_locals locals;
  wo_open_body (caller->module, function, &locals);
  uint32_t numbers[MOST_CALLEE_LOCALS];
  wo_borrow_locals (caller, first_spare,
                    (struct wasm_types){ locals.items, locals.count },
                    numbers);
  for (uint32_t i = 0; i < locals.count; i++)
    if (callee->needs_zero >> i & 1)
      {
        wo_put_zero (&caller->out, locals.items[i]);
        wo_put_op (&caller->out, WASM_LOCAL_SET, numbers[i]);
      }
  wo_put_inlined (&caller->out, caller->module, function, numbers);
  *body = newest;
  free (locals.items);
}

/* Charge CALLEES with the copies that FUNCTION wants, and return whether there
   are any.  */

static bool
count_copies (const struct wasm_module *module, struct callee *callees,
              uint32_t function)
{
  bool wants = false;
  struct wasm_decoder decoder = wo_open_body (module, function, NULL);
  struct wasm_site site = { 0 };
  for (struct wasm_decoded next; wo_decode (&decoder, &next);
       wo_pass_instruction (&site, next.op))
    if (next.op == WASM_CALL && pays (&callees[next.index], &site))
      {
        callees[next.index].copied += callees[next.index].body.size;
        wants = true;
      }
  return wants;
}

static void
inline_into (struct wasm_module *module, const struct callee *callees,
             uint32_t function)
{
  struct wasm_rewrite caller = wo_start_rewrite (module, function);
  uint32_t first_spare = caller.locals.count;
  uint32_t allowance = module->functions.items[function].body.size;
  if (allowance < LEAST_ALLOWANCE)
    allowance = LEAST_ALLOWANCE;
  struct wasm_site site = { 0 };
  for (unsigned i = 0; i < caller.code.count; i++)
    {
      const struct wasm_decoded *next = &caller.code.items[i];
      const struct callee *callee
          = next->op == WASM_CALL && next->index != function
                ? &callees[next->index]
                : NULL;
      if (callee && pays (callee, &site) && callee->body.size <= allowance)
        {
          allowance -= callee->body.size;
          put_callee (&caller, first_spare, next->index, callee);
        }
      else
        wo_put_decoded (&caller.out, next);
      wo_pass_instruction (&site, next->op);
    }
  wo_try_rewrite (&caller);
  wo_end_rewrite (&caller);
}

void
wo_inline_small_functions (struct wasm_module *module)
{
  struct callee *callees = XCNEWVEC (struct callee, module->functions.count);
  bool *wants = XCNEWVEC (bool, module->functions.count);
  for (unsigned round = 0; round < ROUNDS; round++)
    {
      WO_FOR_BODIES (i, module)
        callees[i] = study (module, i);
      WO_FOR_BODIES (i, module)
        wants[i] = count_copies (module, callees, i);
      WO_FOR_BODIES (i, module)
        if (callees[i].body.size > TINY && callees[i].copied > MOST_COPIED)
          callees[i] = (struct callee){ 0 };
      WO_FOR_BODIES (i, module)
        if (wants[i])
          inline_into (module, callees, i);
    }
  free (wants);
  free (callees);
}
