/* Checking the stack pointer wherever it may move down.  The first thread's
   stack ends at address 0, but the others lie in the heap.  */

#include "wasm/optimize/rewrite.h"

/* Whether the instruction at INDEX of CODE sets the stack pointer, other than
   to give a frame back.  */

static bool
may_claim (const struct wasm_stack_check *check,
           const struct wasm_decoded *code, unsigned index)
{
  if (code[index].op != WASM_GLOBAL_SET || code[index].index != check->pointer)
    return false;
  if (index < 2 || code[index - 2].op != WASM_I32_CONST)
    return true;
  bool is_negative = (int32_t) code[index - 2].bits[0] < 0;
  /* A frame of 2 GiB would pass for a negative one.  */
  return (int32_t) code[index - 2].bits[0] == INT32_MIN
         || code[index - 1].op != (is_negative ? WASM_I32_SUB : WASM_I32_ADD);
}

/* One comparison also catches a pointer that has wrapped.  */

static void
put_check (struct wo_bytes *out, const struct wasm_stack_check *check)
{
  wo_put_op (out, WASM_GLOBAL_GET, check->pointer);
  wo_put_op (out, WASM_GLOBAL_GET, check->floor);
  wo_put_op (out, WASM_I32_SUB, 0);
  wo_put_op (out, WASM_GLOBAL_GET, check->room);
  wo_put_op (out, WASM_I32_GT_U, 0);
  wo_put_if (out);
  wo_put_op (out, WASM_CALL, check->handler);
  wo_put_op (out, WASM_UNREACHABLE, 0);
  wo_put_op (out, WASM_END, 0);
}

static void
check_body (struct wasm_rewrite *rewrite, void *check)
{
  for (unsigned i = 0; i < rewrite->code.count; i++)
    {
      rewrite->starts[i] = rewrite->out.size;
      wo_put_decoded (&rewrite->out, &rewrite->code.items[i]);
      if (may_claim (check, rewrite->code.items, i))
        put_check (&rewrite->out, check);
    }
}

static bool
moves_stack (const struct wasm_module *module, uint32_t function,
             uint32_t pointer)
{
  struct wasm_decoder body = wo_open_body (module, function, NULL);
  for (struct wasm_decoded next; wo_decode (&body, &next);)
    if (next.op == WASM_GLOBAL_SET && next.index == pointer)
      return true;
  return false;
}

char *
wo_check_stack (struct wasm_module *module, struct wasm_stack_check check)
{
  bool *chosen = XCNEWVEC (bool, module->functions.count);
  WO_FOR_BODIES (i, module)
    chosen[i] = i != check.handler && moves_stack (module, i, check.pointer);
  uint32_t function;
  char *problem
      = wo_rewrite_bodies (module, chosen, check_body, &check, &function);
  free (chosen);
  return problem;
}
