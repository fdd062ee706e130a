/* Removing what a module cannot use, and numbering the rest so that what is
   named most has the shortest indexes.  */

#include "wasm/optimize/edit.h"

struct entry
{
  enum wasm_space space;
  uint32_t index;
};

struct pruner
{
  struct wasm_module *module;
  /* By space and index: how often what is kept names it.  0 if it is not
     kept.  */
  uint32_t *uses[SPACE_COUNT];
  uint32_t *new_index[SPACE_COUNT];
  WO_VEC (struct entry) work;
  /* By table: one more than its first active segment; by segment: likewise the
     next of that table.  */
  uint32_t *first_segment, *next_segment;
  bool code_names_data;
};

static void
keep (struct pruner *pruner, enum wasm_space space, uint32_t index)
{
  if (pruner->uses[space][index]++ == 0)
    WO_PUSH (pruner->work, ((struct entry){ space, index }));
}

static uint32_t
note_use (void *context, enum wasm_space space, uint32_t index,
          enum wasm_op op ATTRIBUTE_UNUSED)
{
  struct pruner *pruner = context;
  pruner->code_names_data |= space == SPACE_DATA;
  keep (pruner, space,
        space == SPACE_TYPES ? pruner->module->types.items[index].canonical
                             : index);
  return index;
}

/* Whether copying an active SEGMENT in might fail.  */

static bool
may_overflow (const struct wasm_module *module,
              const struct wasm_element_segment *segment)
{
  return segment->offset.op != WASM_I32_CONST
         || segment->offset.bits[0] + segment->count
                > module->tables.items[segment->table].limits.minimum;
}

static void
keep_roots (struct pruner *pruner)
{
  struct wasm_module *module = pruner->module;
  wo_visit_interface (module, (struct wasm_visitor){ note_use, pruner });
  for (uint32_t i = 0; i < module->memories.count; i++)
    keep (pruner, SPACE_MEMORIES, i);
  for (uint32_t i = 0; i < module->imported[WASM_KIND_TABLE]; i++)
    keep (pruner, SPACE_TABLES, i);
  for (uint32_t i = 0; i < module->data.count; i++)
    if (module->data.items[i].mode == WASM_ACTIVE)
      keep (pruner, SPACE_DATA, i);
  for (uint32_t i = 0; i < module->elements.count; i++)
    {
      struct wasm_element_segment *segment = &module->elements.items[i];
      if (segment->mode == WASM_DECLARATIVE)
        segment->count = 0; /* See declare_functions.  */
      else if (segment->mode == WASM_ACTIVE)
        {
          pruner->next_segment[i] = pruner->first_segment[segment->table];
          pruner->first_segment[segment->table] = i + 1;
          if (may_overflow (module, segment))
            keep (pruner, SPACE_ELEMENTS, i);
        }
    }
}

static void
find_uses (struct pruner *pruner)
{
  keep_roots (pruner);
  while (pruner->work.count)
    {
      struct entry entry = WO_POP (pruner->work);
      wo_visit_entry (pruner->module, entry.space, entry.index,
                      (struct wasm_visitor){ note_use, pruner });
      if (entry.space == SPACE_TABLES)
        for (uint32_t link = pruner->first_segment[entry.index]; link;
             link = pruner->next_segment[link - 1])
          keep (pruner, SPACE_ELEMENTS, link - 1);
    }
}

struct ranked
{
  uint32_t key, index;
};

static int
compare_ranked (const void *left, const void *right)
{
  const struct ranked *a = left, *b = right;
  if (a->key != b->key)
    return a->key < b->key ? -1 : 1;
  return a->index < b->index ? -1 : a->index > b->index;
}

/* Number what is kept of SPACE.  Imports keep their order, as do segments and
   tables, and entries whose indexes are equally long.  */

static void
number_space (struct pruner *pruner, enum wasm_space space)
{
  const struct wasm_module *module = pruner->module;
  uint32_t size = wo_space_size (module, space), count = 0;
  uint32_t fixed = space == SPACE_TYPES ? 0
                   : space == SPACE_FUNCTIONS || space == SPACE_GLOBALS
                       ? module->imported[space]
                       : size;
  const uint32_t *uses = pruner->uses[space];
  struct ranked *order = XNEWVEC (struct ranked, size);
  for (uint32_t i = 0; i < size; i++)
    if (uses[i])
      order[count++] = (struct ranked){ i < fixed ? 0 : -uses[i], i };
  qsort (order, count, sizeof *order, compare_ranked);
  /* A block's type is signed, and so needs a bit more.  */
  for (uint32_t i = 0; i < count; i++)
    order[i].key = wo_uleb_size (i)
                   + (space == SPACE_TYPES ? wo_uleb_size (2UL * i) : 0);
  qsort (order, count, sizeof *order, compare_ranked);

  for (uint32_t i = 0; i < count; i++)
    pruner->new_index[space][order[i].index] = i;
  free (order);
}

static uint32_t
renumber (void *context, enum wasm_space space, uint32_t index,
          enum wasm_op op ATTRIBUTE_UNUSED)
{
  const struct pruner *pruner = context;
  if (space == SPACE_TYPES)
    index = pruner->module->types.items[index].canonical;
  return pruner->new_index[space][index];
}

/* Move the kept ITEMS of SPACE, each of SIZE bytes, to their new places.  */

static void
move_entries (const struct pruner *pruner, enum wasm_space space, void *items,
              unsigned *count, size_t size)
{
  if (*count == 0)
    return;
  char *old = xmemdup (items, *count * size, *count * size);
  unsigned kept = 0;
  for (uint32_t i = 0; i < *count; i++)
    if (pruner->uses[space][i])
      {
        memcpy ((char *) items + pruner->new_index[space][i] * size,
                old + i * size, size);
        kept++;
      }
  *count = kept;
  free (old);
}

static void
remove_imports (const struct pruner *pruner)
{
  struct wasm_module *module = pruner->module;
  unsigned kept = 0;
  memset (module->imported, 0, sizeof module->imported);
  for (unsigned i = 0; i < module->imports.count; i++)
    {
      struct wasm_import import = module->imports.items[i];
      if (!pruner->uses[import.kind][import.index])
        continue;
      import.index = module->imported[import.kind]++;
      module->imports.items[kept++] = import;
    }
  module->imports.count = kept;
}

static void
apply_numbers (struct pruner *pruner)
{
  struct wasm_module *module = pruner->module;
  struct wasm_visitor visitor = { renumber, pruner };
  wo_visit_interface (module, visitor);
  for (unsigned space = 0; space < SPACE_COUNT; space++)
    for (uint32_t i = 0; i < wo_space_size (module, space); i++)
      if (pruner->uses[space][i])
        wo_visit_entry (module, space, i, visitor);

#define MOVE(space, list)                                                     \
  move_entries (pruner, space, (list).items, &(list).count,                   \
                sizeof *(list).items)
  MOVE (SPACE_FUNCTIONS, module->functions);
  MOVE (SPACE_TABLES, module->tables);
  MOVE (SPACE_GLOBALS, module->globals);
  MOVE (SPACE_TAGS, module->tags);
  MOVE (SPACE_TYPES, module->types);
  MOVE (SPACE_ELEMENTS, module->elements);
  MOVE (SPACE_DATA, module->data);
  remove_imports (pruner);
  for (uint32_t i = 0; i < module->types.count; i++)
    module->types.items[i].canonical = i;
  module->data_count
      = pruner->code_names_data ? module->data.count : WASM_NO_INDEX;
}

static uint32_t
note_declared (void *context, enum wasm_space space, uint32_t index,
               enum wasm_op op ATTRIBUTE_UNUSED)
{
  struct wasm_module *module = context;
  if (space == SPACE_FUNCTIONS)
    module->functions.items[index].is_declared = true;
  return index;
}

static uint32_t
declare_if_referred_to (void *context, enum wasm_space space, uint32_t index,
                        enum wasm_op op)
{
  struct wasm_module *module = context;
  if (op == WASM_REF_FUNC && !module->functions.items[index].is_declared)
    {
      struct wasm_constant item = { op, index, { 0 } };
      obstack_grow (&module->storage, &item, sizeof item);
      note_declared (module, space, index, op);
    }
  return index;
}

/* ref.func may name only a function that is also named outside the code.  Add
   a declarative segment for those that no longer are.  */

static void
declare_functions (struct wasm_module *module)
{
  for (uint32_t i = 0; i < module->functions.count; i++)
    module->functions.items[i].is_declared = false;
  for (uint32_t i = 0; i < module->exports.count; i++)
    note_declared (module, (enum wasm_space) module->exports.items[i].kind,
                   module->exports.items[i].index, WASM_NOP);
  for (unsigned space = SPACE_FUNCTIONS + 1; space < SPACE_COUNT; space++)
    for (uint32_t i = 0; i < wo_space_size (module, space); i++)
      wo_visit_entry (module, space, i,
                      (struct wasm_visitor){ note_declared, module });

  WO_FOR_BODIES (i, module)
    wo_visit_entry (module, SPACE_FUNCTIONS, i,
                    (struct wasm_visitor){ declare_if_referred_to, module });
  struct wasm_element_segment segment
      = { WASM_DECLARATIVE, WASM_TYPE_FUNCREF,
          .count = obstack_object_size (&module->storage)
                   / sizeof (struct wasm_constant) };
  segment.items = obstack_finish (&module->storage);
  if (segment.count)
    WO_PUSH (module->elements, segment);
}

void
wo_prune_module (struct wasm_optimizer *optimizer)
{
  struct wasm_module *module = optimizer->module;
  struct pruner pruner
      = { module, .first_segment = XCNEWVEC (uint32_t, module->tables.count),
          .next_segment = XCNEWVEC (uint32_t, module->elements.count) };
  for (unsigned space = 0; space < SPACE_COUNT; space++)
    {
      pruner.uses[space] = XCNEWVEC (uint32_t, wo_space_size (module, space));
      pruner.new_index[space]
          = XCNEWVEC (uint32_t, wo_space_size (module, space));
    }
  find_uses (&pruner);
  for (unsigned space = 0; space < SPACE_COUNT; space++)
    number_space (&pruner, space);
  apply_numbers (&pruner);
  declare_functions (module);

  for (unsigned space = 0; space < SPACE_COUNT; space++)
    {
      free (pruner.uses[space]);
      free (pruner.new_index[space]);
    }
  free (pruner.first_segment);
  free (pruner.next_segment);
  WO_FREE (pruner.work);
}
