/* Removing the handlers of a program in which no exception can begin.

   C++ has cleanups that no source asks for, such as the one that unlocks a
   local static.  Without them such a program runs on any engine.  */

#include "wasm/optimize/rewrite.h"

/* Whether FUNCTION could begin an exception, or see one of the host's.  Set
 *HAS_ANY if it has an instruction that is to go.  */

static bool
needs_handlers (const struct wasm_module *module, uint32_t function,
                bool only_resumes, bool *has_any)
{
  struct wasm_decoder body = wo_open_body (module, function, NULL);
  for (struct wasm_decoded next; wo_decode (&body, &next);)
    {
      if (next.op == WASM_CATCH_ALL
          || (next.op == WASM_THROW && !only_resumes))
        return true;
      *has_any |= next.op == WASM_TRY || next.op == WASM_THROW;
    }
  return false;
}

static bool
shares_tags (const struct wasm_module *module)
{
  for (unsigned i = 0; i < module->exports.count; i++)
    if (module->exports.items[i].kind == WASM_KIND_TAG)
      return true;
  return module->imported[WASM_KIND_TAG] != 0;
}

static void
drop_in_body (struct wasm_rewrite *rewrite, void *context)
{
  (void) context;
  /* The blocks that are open in the handler being dropped, its try too.  */
  unsigned depth = 0;
  for (unsigned i = 0; i < rewrite->code.count; i++)
    {
      struct wasm_decoded next = rewrite->code.items[i];
      rewrite->starts[i] = rewrite->out.size;
      if (depth)
        depth += wo_opens (next.op) - wo_closes (next.op);
      else if (next.op == WASM_CATCH)
        depth = 1;
      if (depth)
        continue;
      next.op = next.op == WASM_TRY        ? WASM_BLOCK
                : next.op == WASM_DELEGATE ? WASM_END
                : next.op == WASM_THROW    ? WASM_UNREACHABLE
                                           : next.op;
      wo_put_decoded (&rewrite->out, &next);
    }
}

bool
wo_drop_handlers (struct wasm_module *module, const bool *only_resumes,
                  char **problem)
{
  bool is_possible = !shares_tags (module);
  bool *chosen = XCNEWVEC (bool, module->functions.count);
  WO_FOR_BODIES (i, module)
    is_possible = is_possible
                  && !needs_handlers (module, i, only_resumes[i], &chosen[i]);
  uint32_t function;
  *problem = is_possible ? wo_rewrite_bodies (module, chosen, drop_in_body,
                                              NULL, &function)
                         : NULL;
  free (chosen);
  if (is_possible)
    module->tags.count = 0;
  return is_possible;
}
