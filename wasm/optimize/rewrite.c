/* Replacing the bodies of some functions, checking the new ones, and making
   DWARF follow.  */

#include "wasm/optimize/rewrite.h"

struct wasm_rewrite
wo_start_rewrite (struct wasm_module *module, uint32_t function)
{
  struct wasm_rewrite rewrite = { module, .function = function };
  struct wasm_locals locals;
  struct wasm_decoder body = wo_open_body (module, function, &locals);
  for (uint32_t i = 0; i < locals.count; i++)
    WO_PUSH (rewrite.locals, locals.items[i]);
  free (locals.items);
  for (struct wasm_decoded next; wo_decode (&body, &next);)
    WO_PUSH (rewrite.code, next);
  rewrite.starts = XCNEWVEC (uint32_t, rewrite.code.count);
  return rewrite;
}

void
wo_end_rewrite (struct wasm_rewrite *rewrite)
{
  WO_FREE (rewrite->code);
  WO_FREE (rewrite->locals);
  wo_bytes_free (&rewrite->out);
  free (rewrite->starts);
}

/* The new instructions follow HEAD bytes that declare the locals.  */

static void
list_moves (const struct wasm_rewrite *rewrite, struct wasm_span old,
            uint32_t head, struct wasm_moves *moves)
{
  WO_PUSH (*moves, ((struct wasm_move){ 0, 0 }));
  for (unsigned i = 0; i < rewrite->code.count; i++)
    WO_PUSH (*moves,
             ((struct wasm_move){ rewrite->code.items[i].start - old.data,
                                  head + rewrite->starts[i] }));
  WO_PUSH (*moves, ((struct wasm_move){ old.size, head + rewrite->out.size }));
}

static char *
replace_body (const struct wasm_rewrite *rewrite, struct wasm_moves *moves)
{
  struct wasm_module *module = rewrite->module;
  struct wasm_span *body = &module->functions.items[rewrite->function].body;
  uint32_t params
      = wo_function_signature (module, rewrite->function)->params.count;
  struct wo_bytes bytes = { 0 };
  wo_put_locals (&bytes, rewrite->locals.items + params,
                 rewrite->locals.count - params);
  if (moves)
    list_moves (rewrite, *body, bytes.size, moves);
  wo_put_bytes (&bytes, rewrite->out.data, rewrite->out.size);
  *body = wo_keep_bytes (module, &bytes);
  if (body->size > WASM_LARGEST_BODY)
    return xstrdup ("the new code is too large");
  if (rewrite->locals.count > WASM_MOST_LOCALS)
    return xstrdup ("the new code has too many locals");
  char *fault = wo_validate_body (module, rewrite->function).error;
  return fault ? reconcat (fault, "in the new code, ", fault, NULL) : NULL;
}

bool
wo_try_rewrite (const struct wasm_rewrite *rewrite)
{
  struct wasm_function_entry *entry
      = &rewrite->module->functions.items[rewrite->function];
  struct wasm_span old = entry->body;
  char *problem = replace_body (rewrite, NULL);
  bool is_good = !problem;
  if (!is_good)
    entry->body = old;
  free (problem);
  return is_good;
}

char *
wo_rewrite_bodies (struct wasm_module *module, const bool *chosen,
                   wasm_rewriter *rewriter, void *context, uint32_t *function)
{
  char *problem = NULL;
  struct wasm_moves *moves
      = XCNEWVEC (struct wasm_moves, module->functions.count);
  WO_FOR_BODIES (i, module)
    if (chosen[i] && !problem)
      {
        struct wasm_rewrite rewrite = wo_start_rewrite (module, i);
        *function = i;
        rewriter (&rewrite, context);
        problem = rewrite.problem ? xstrdup (rewrite.problem)
                                  : replace_body (&rewrite, &moves[i]);
        wo_end_rewrite (&rewrite);
      }
  if (!problem)
    wo_move_dwarf (module, moves);
  WO_FOR_BODIES (i, module)
    WO_FREE (moves[i]);
  free (moves);
  return problem;
}
