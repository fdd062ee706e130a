/* Converting a module from one encoding of exceptions to the other: which
   bodies need it, their labels and block types, and the module's features. */

#include "wasm/optimize/encodings/encodings.h"

static uint32_t
find_type (struct wasm_rewrite *rewrite, struct wasm_types params,
           struct wasm_types results)
{
  uint32_t index = wo_find_type (rewrite->module, params, results);
  if (index >= WASM_MOST_DEFINITIONS || results.count > WASM_MOST_PARAMETERS)
    rewrite->problem = "it needs a type beyond the engines' limits";
  return index;
}

uint32_t
wo_open_level (struct wasm_conversion *conversion, enum wasm_op op,
               struct wasm_types params, struct wasm_types results)
{
  struct wo_bytes *out = &conversion->rewrite->out;
  wo_put_byte (out, wasm_ops[op].code);
  if (params.count || results.count > 1)
    {
      wo_put_sleb (out, find_type (conversion->rewrite, params, results));
      conversion->adds_block_types = true;
    }
  else
    wo_put_byte (out, results.count ? results.items[0] : WASM_TYPE_NONE);
  return ++conversion->level;
}

void
wo_close_level (struct wasm_conversion *conversion)
{
  wo_put_op (&conversion->rewrite->out, WASM_END, 0);
  conversion->level--;
}

void
wo_put_to_level (struct wasm_conversion *conversion, enum wasm_op op,
                 uint32_t level)
{
  conversion->level -= op == WASM_DELEGATE;
  wo_put_op (&conversion->rewrite->out, op, conversion->level - level);
}

static uint32_t
new_label (const struct wasm_conversion *conversion, uint32_t label)
{
  return conversion->level - wo_level_of (conversion, label);
}

void
wo_put_relabelled (struct wasm_conversion *conversion,
                   const struct wasm_decoded *instruction)
{
  struct wasm_decoded copy = *instruction;
  struct wo_bytes list = { 0 };
  for (uint32_t i = 0; i < copy.count; i++)
    if (copy.op == WASM_BR_TABLE)
      wo_put_uleb (&list, new_label (conversion, wo_get_uleb (&copy.list)));
    else
      {
        struct wasm_catch clause = wo_get_catch (&copy.list);
        clause.label = new_label (conversion, clause.label);
        wo_put_catch (&list, clause);
      }
  copy.list = wo_read_bytes (&list);

  if (wo_closes (copy.op))
    {
      conversion->labels.count--;
      conversion->level--;
    }
  if (copy.op == WASM_BR_TABLE
      || wasm_ops[copy.op].immediate == IMMEDIATE_LABEL)
    copy.index = new_label (conversion, copy.index);
  if (wo_opens (copy.op))
    WO_PUSH (conversion->labels, ++conversion->level);
  wo_put_decoded (&conversion->rewrite->out, &copy);
  wo_bytes_free (&list);
}

static unsigned *
find_arm_ends (const struct wasm_rewrite *rewrite)
{
  unsigned *ends = XCNEWVEC (unsigned, rewrite->code.count);
  WO_VEC (unsigned) open = { 0 };
  for (unsigned i = 0; i < rewrite->code.count; i++)
    {
      enum wasm_op op = rewrite->code.items[i].op;
      if (wo_ends_arm (op) && open.count)
        ends[WO_POP (open)] = i;
      if (wo_opens (op) || (wo_ends_arm (op) && !wo_closes (op)))
        WO_PUSH (open, i);
    }
  WO_FREE (open);
  return ends;
}

struct request
{
  enum wasm_encoding to;
  bool adds_block_types;
};

static void
convert_body (struct wasm_rewrite *rewrite, void *context)
{
  struct request *request = context;
  struct wasm_conversion conversion
      = { rewrite, .arm_ends = find_arm_ends (rewrite) };
  WO_PUSH (conversion.labels, 0);
  if (request->to == WASM_STANDARD_EXCEPTIONS)
    wo_convert_to_standard (&conversion);
  else
    wo_convert_to_legacy (&conversion);
  request->adds_block_types |= conversion.adds_block_types;
  WO_FREE (conversion.labels);
  free (conversion.arm_ends);
}

static bool
has_exnref (struct wasm_types types)
{
  return types.count && memchr (types.items, WASM_TYPE_EXNREF, types.count);
}

static void
watch_for_standard (void *found, const struct wasm_decoded *instruction,
                    struct wasm_types stack, unsigned kept)
{
  *(bool *) found |= instruction->op == WASM_TRY_TABLE
                     || instruction->op == WASM_THROW_REF;
  for (unsigned i = kept; i < stack.count; i++)
    *(bool *) found |= stack.items[i] == WASM_TYPE_EXNREF;
}

/* Whether FUNCTION has something that the encoding TO lacks.  */

static bool
needs_conversion (struct wasm_module *module, uint32_t function,
                  enum wasm_encoding to)
{
  struct wasm_locals locals;
  struct wasm_decoder body = wo_open_body (module, function, &locals);
  bool found = false;
  if (to == WASM_STANDARD_EXCEPTIONS)
    for (struct wasm_decoded next; !found && wo_decode (&body, &next);)
      found = next.op == WASM_TRY;
  else
    {
      found = has_exnref ((struct wasm_types){ locals.items, locals.count });
      wo_watch_body (module, function, watch_for_standard, &found);
    }
  free (locals.items);
  return found;
}

/* An engine without exnref refuses it even in a type that nothing uses, as
   those of the converted blocks now are.  Put i32 in its place.  */

static void
replace_exnref (struct wasm_module *module, struct wasm_types *types)
{
  if (!has_exnref (*types))
    return;
  unsigned char *items
      = obstack_copy (&module->storage, types->items, types->count);
  for (uint32_t i = 0; i < types->count; i++)
    if (items[i] == WASM_TYPE_EXNREF)
      items[i] = WASM_TYPE_I32;
  types->items = items;
}

static void
clear_block_types (struct wasm_module *module)
{
  bool *is_used = XCNEWVEC (bool, module->types.count);
  for (uint32_t i = 0; i < module->functions.count; i++)
    is_used[module->functions.items[i].type] = true;
  for (uint32_t i = 0; i < module->tags.count; i++)
    is_used[module->tags.items[i].type] = true;
  for (uint32_t i = 0; i < module->types.count; i++)
    if (!is_used[i])
      {
        replace_exnref (module, &module->types.items[i].params);
        replace_exnref (module, &module->types.items[i].results);
      }
  free (is_used);
  wo_find_canonical_types (module);
}

char *
wo_convert_exceptions (struct wasm_module *module, enum wasm_encoding to,
                       uint32_t *function)
{
  bool to_legacy = to == WASM_LEGACY_EXCEPTIONS;
  unsigned lost = to_legacy ? WASM_USES_EXNREF : WASM_USES_LEGACY_EXCEPTIONS;
  if (!(module->features & lost))
    return NULL;

  bool *chosen = XCNEWVEC (bool, module->functions.count);
  WO_FOR_BODIES (i, module)
    chosen[i] = needs_conversion (module, i, to);
  struct request request = { .to = to };
  char *problem
      = wo_rewrite_bodies (module, chosen, convert_body, &request, function);
  WO_FOR_BODIES (i, module)
    if (to_legacy && !problem && chosen[i] && needs_conversion (module, i, to))
      {
        problem = xstrdup (WO_EXNREF_IS_A_VALUE);
        *function = i;
      }
  free (chosen);
  if (problem)
    return problem;

  module->features &= ~lost;
  if (to_legacy)
    clear_block_types (module);
  else
    wo_list_feature (module, "reference-types");
  if (request.adds_block_types)
    wo_list_feature (module, "multivalue");
  return NULL;
}
