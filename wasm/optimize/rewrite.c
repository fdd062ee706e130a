/* Replacing the bodies of some functions, and checking the new ones.  */

#include "wasm/optimize/rewrite.h"

static void
read_body (struct wasm_rewrite *rewrite)
{
  struct wasm_locals locals;
  struct wasm_decoder body
      = wo_open_body (rewrite->module, rewrite->function, &locals);
  for (uint32_t i = 0; i < locals.count; i++)
    WO_PUSH (rewrite->locals, locals.items[i]);
  free (locals.items);
  for (struct wasm_decoded next; wo_decode (&body, &next);)
    WO_PUSH (rewrite->code, next);
  rewrite->starts = XCNEWVEC (uint32_t, rewrite->code.count);
}

static char *
replace_body (const struct wasm_rewrite *rewrite)
{
  struct wasm_module *module = rewrite->module;
  struct wasm_span *body = &module->functions.items[rewrite->function].body;
  uint32_t params
      = wo_function_signature (module, rewrite->function)->params.count;
  struct wo_bytes bytes = { 0 };
  wo_put_locals (&bytes, rewrite->locals.items + params,
                 rewrite->locals.count - params);
  wo_put_bytes (&bytes, rewrite->out.data, rewrite->out.size);
  *body = wo_keep_bytes (module, &bytes);
  if (body->size > WASM_LARGEST_BODY)
    return xstrdup ("the new code is too large");
  char *fault = wo_validate_body (module, rewrite->function).error;
  return fault ? reconcat (fault, "in the new code, ", fault, NULL) : NULL;
}

char *
wo_rewrite_bodies (struct wasm_module *module, const bool *chosen,
                   wasm_rewriter *rewriter, void *context, uint32_t *function)
{
  char *problem = NULL;
  WO_FOR_BODIES (i, module)
    if (chosen[i] && !problem)
      {
        struct wasm_rewrite rewrite = { module, .function = i };
        *function = i;
        read_body (&rewrite);
        rewriter (&rewrite, context);
        problem = rewrite.problem ? xstrdup (rewrite.problem)
                                  : replace_body (&rewrite);
        WO_FREE (rewrite.code);
        WO_FREE (rewrite.locals);
        wo_bytes_free (&rewrite.out);
        free (rewrite.starts);
      }
  wo_forget_code_offsets (module);
  return problem;
}
