/* Merging functions that have the same type and the same body.

   A C program compares indexes into a table, and those stay as they are.  But
   the host can compare references, and a trace shows names, so a function that
   has a name or whose reference may get out stays itself.  */

#include "wasm/optimize/edit.h"

/* Callers become equal when their callees are merged.  */
#define MOST_ROUNDS 8

struct merger
{
  struct wasm_module *module;
  bool tables_are_visible;
  bool *has_identity;    /* By function.  */
  uint32_t *replacement; /* Likewise.  */
};

static uint32_t
note_visible_table (void *context, enum wasm_space space, uint32_t index,
                    enum wasm_op op)
{
  struct merger *merger = context;
  merger->tables_are_visible |= space == SPACE_TABLES && op == WASM_TABLE_GET;
  return index;
}

static uint32_t
note_identity (void *context, enum wasm_space space, uint32_t index,
               enum wasm_op op)
{
  struct merger *merger = context;
  if (space == SPACE_FUNCTIONS && op != WASM_CALL && op != WASM_RETURN_CALL
      && (op != WASM_TABLE_INIT || merger->tables_are_visible))
    merger->has_identity[index] = true;
  return index;
}

static void
find_identities (struct merger *merger)
{
  struct wasm_module *module = merger->module;
  merger->tables_are_visible = module->imported[WASM_KIND_TABLE] > 0;
  for (uint32_t i = 0; i < module->exports.count; i++)
    merger->tables_are_visible
        |= module->exports.items[i].kind == WASM_KIND_TABLE;
  wo_visit_module (module,
                   (struct wasm_visitor){ note_visible_table, merger });
  wo_visit_module (module, (struct wasm_visitor){ note_identity, merger });
  for (uint32_t i = 0; i < module->functions.count; i++)
    merger->has_identity[i] |= module->functions.items[i].name.text != NULL;
}

static hashval_t
hash_function (const void *entry)
{
  const struct wasm_function_entry *function = entry;
  return iterative_hash (function->body.data, function->body.size,
                         function->type);
}

static int
functions_equal (const void *left, const void *right)
{
  const struct wasm_function_entry *a = left, *b = right;
  return a->type == b->type && a->body.size == b->body.size
         && memcmp (a->body.data, b->body.data, a->body.size) == 0;
}

/* Return whether any more functions now have a replacement.  */

static bool
find_equals (struct merger *merger)
{
  struct wasm_function_entry *functions = merger->module->functions.items;
  htab_t seen = htab_create (merger->module->functions.count, hash_function,
                             functions_equal, NULL);
  bool found = false;
  /* Those that must stay come first, to stand for the others.  */
  for (int stays = true; stays >= false; stays--)
    WO_FOR_BODIES (i, merger->module)
      if (merger->has_identity[i] == stays && merger->replacement[i] == i)
        {
          void **slot = htab_find_slot (seen, &functions[i], INSERT);
          if (!*slot)
            *slot = &functions[i];
          else if (!stays)
            {
              struct wasm_function_entry *equal = *slot;
              merger->replacement[i] = equal - functions;
              found = true;
            }
        }
  htab_delete (seen);
  return found;
}

static uint32_t
replace (void *context, enum wasm_space space, uint32_t index,
         enum wasm_op op ATTRIBUTE_UNUSED)
{
  const struct merger *merger = context;
  return space == SPACE_FUNCTIONS ? merger->replacement[index] : index;
}

void
wo_merge_functions (struct wasm_optimizer *optimizer)
{
  struct wasm_module *module = optimizer->module;
  struct merger merger
      = { module, .has_identity = XCNEWVEC (bool, module->functions.count),
          .replacement = XNEWVEC (uint32_t, module->functions.count) };
  for (uint32_t i = 0; i < module->functions.count; i++)
    merger.replacement[i] = i;
  find_identities (&merger);
  for (int round = 0; round < MOST_ROUNDS && find_equals (&merger); round++)
    wo_visit_module (module, (struct wasm_visitor){ replace, &merger });
  free (merger.has_identity);
  free (merger.replacement);
}
