/* Numbering the symbols, types and segments of an object.  */

#include "wasm/object/symbol-table.h"

#include "graph/passing.h"

#include <assert.h>

const char *const wo_global_names[WO_GLOBAL_COUNT]
    = { WO_STACK_POINTER_NAME, WO_THREAD_BASE_NAME };

unsigned
wo_type_index (struct wo_rows *table, const struct wo_signature *signature)
{
  for (unsigned i = 0; i < table->types.count; i++)
    if (table->types.items[i] == signature)
      return i;
  WO_PUSH (table->types, signature);
  return table->types.count - 1;
}

static unsigned
add_row (struct wo_rows *table, const struct wo_symbol *symbol,
         const struct wo_signature *signature, unsigned index)
{
  struct wo_row row
      = { .symbol = symbol, .signature = signature, .index = index };
  if (symbol)
    table->row_of[symbol->id] = table->rows.count;
  WO_PUSH (table->rows, row);
  return table->rows.count - 1;
}

/* The row for a reference to SYMBOL, which is a call if there is a SIGNATURE.
 */

static unsigned
find_row (struct wo_rows *table, const struct wo_symbol *symbol,
          const struct wo_signature *signature)
{
  unsigned row = table->row_of[symbol->id];
  assert (row == WO_NO_ROW || row < table->rows.count);
  if (row != WO_NO_ROW)
    return row;
  if (symbol->kind == WO_SYMBOL_DATA)
    return add_row (table, symbol, NULL, WO_NO_ROW);
  if (!signature && symbol->signature)
    signature = wo_lowered_signature (table->module, symbol->signature);
  if (!signature)
    signature = wo_plain_signature (table->module, WO_VOID, 0, NULL);
  wo_type_index (table, signature);
  return add_row (table, symbol, signature, table->import_count++);
}

/* Each object defines the tags that it uses, weakly.  */

static unsigned
tag_row (struct wo_rows *table, enum wo_tag tag)
{
  static const enum wo_type payload = WO_I32;
  if (!table->tag_rows[tag])
    {
      const struct wo_signature *type
          = wo_plain_signature (table->module, WO_VOID, 1, &payload);
      wo_type_index (table, type);
      table->tag_rows[tag]
          = add_row (table, NULL, type, table->tag_count++) + 1;
      WO_LAST (table->rows).tag_name = wo_tags[tag].name;
    }
  return table->tag_rows[tag] - 1;
}

static unsigned
global_row (struct wo_rows *table, enum wo_global global)
{
  if (!table->global_rows[global])
    {
      table->global_rows[global]
          = add_row (table, NULL, NULL, table->global_count++) + 1;
      WO_LAST (table->rows).global_name = wo_global_names[global];
    }
  return table->global_rows[global] - 1;
}

static unsigned
section_row (struct wo_rows *table, unsigned section)
{
  if (!table->section_rows[section])
    {
      table->section_rows[section] = add_row (table, NULL, NULL, section) + 1;
      WO_LAST (table->rows).is_section = true;
    }
  return table->section_rows[section] - 1;
}

unsigned
wo_relocation_target (struct wo_rows *table,
                      const struct wo_relocation *relocation)
{
  if (relocation->type == RELOCATE_TYPE_INDEX)
    {
      table->uses_table = true;
      return wo_type_index (table, relocation->signature);
    }
  if (relocation->type == RELOCATE_TAG_INDEX)
    return tag_row (table, relocation->addend);
  if (relocation->type == RELOCATE_SECTION_OFFSET)
    return section_row (table, relocation->section);
  if (relocation->type != RELOCATE_GLOBAL_INDEX
      && relocation->type != RELOCATE_GLOBAL_INDEX_I32)
    return find_row (table, relocation->symbol, relocation->signature);
  return global_row (table, relocation->addend);
}

static void
gather_rows (struct wo_rows *table)
{
  const struct wo_object *object = table->object;
  const struct wo_module *module = table->module;
  for (unsigned i = 0; i < object->bodies.count; i++)
    {
      wo_type_index (table, object->bodies.items[i].signature);
      add_row (table, object->bodies.items[i].symbol, NULL, i);
    }
  for (unsigned i = 0; i < module->symbols.count; i++)
    if (wo_has_segment (module->symbols.items[i]))
      {
        add_row (table, module->symbols.items[i], NULL, table->segments.count);
        WO_PUSH (table->segments, module->symbols.items[i]);
      }
  for (unsigned i = 0; i < module->symbols.count; i++)
    {
      struct wo_symbol *symbol = module->symbols.items[i];
      unsigned target
          = symbol->alias_of ? table->row_of[symbol->alias_of->id] : WO_NO_ROW;
      if (target < table->rows.count)
        add_row (table, symbol, NULL, table->rows.items[target].index);
      else if (symbol->defined && table->row_of[symbol->id] == WO_NO_ROW)
        {
          /* GCC has dropped it, so no reference that is left is ever run.  */
          symbol->defined = false;
          symbol->binding = WO_BIND_WEAK;
        }
    }

  /* Calls first, so that an address can share the row of one.  */
  for (unsigned calls = 2; calls-- > 0;)
    for (unsigned i = 0; i < object->relocations.count; i++)
      if ((object->relocations.items[i].signature != NULL) == calls)
        wo_relocation_target (table, &object->relocations.items[i]);
  for (unsigned i = 0; i < table->segments.count; i++)
    for (unsigned k = 0; k < table->segments.items[i]->pointers.count; k++)
      find_row (table, table->segments.items[i]->pointers.items[k].target,
                NULL);
  for (unsigned i = 0; i < object->sections.count; i++)
    {
      const struct wo_relocation_list *list
          = &object->sections.items[i]->relocations;
      for (unsigned k = 0; k < list->count; k++)
        wo_relocation_target (table, &list->items[k]);
    }
}

/* Tells this object from others, whatever its file is called.  */

static hashval_t
hash_contents (const struct wo_object *object)
{
  hashval_t hash = iterative_hash (object->code.data, object->code.size, 0);
  for (unsigned i = 0; i < object->module->symbols.count; i++)
    {
      const struct wo_symbol *symbol = object->module->symbols.items[i];
      hash = iterative_hash (symbol->name, strlen (symbol->name), hash);
      if (symbol->bytes)
        hash = iterative_hash (symbol->bytes, symbol->size, hash);
    }
  return hash;
}

/* An object may go to wasm-ld 14, which ignores the wish to keep a local
   symbol, so each gets a global alias.  */

static void
alias_retained_locals (const struct wo_object *object)
{
  struct wo_module *module = object->module;
  hashval_t hash = 0;
  for (unsigned i = 0, count = module->symbols.count; i < count; i++)
    {
      struct wo_symbol *local = module->symbols.items[i];
      if (!local->retained || local->binding != WO_BIND_LOCAL)
        continue;
      hash = hash ? hash : hash_contents (object);
      char *name = xasprintf (".Lused.%08x.%u", hash, i);
      struct wo_symbol *alias = wo_intern_symbol (module, name, local->kind);
      free (name);
      alias->defined = alias->hidden = alias->retained = true;
      alias->binding = WO_BIND_WEAK;
      alias->is_thread_local = local->is_thread_local;
      alias->alias_of = local->alias_of ? local->alias_of : local;
    }
}

struct wo_rows
wo_gather_rows (const struct wo_object *object)
{
  alias_retained_locals (object);
  size_t symbol_count = object->module->symbols.count;
  struct wo_rows table
      = { .object = object,
          .module = object->module,
          .row_of = XNEWVEC (unsigned, symbol_count),
          .section_rows = XCNEWVEC (unsigned, object->sections.count) };
  memset (table.row_of, 0xff, symbol_count * sizeof (unsigned));
  gather_rows (&table);
  return table;
}

void
wo_free_rows (struct wo_rows *table)
{
  WO_FREE (table->rows);
  WO_FREE (table->types);
  WO_FREE (table->segments);
  free (table->row_of);
  free (table->section_rows);
}
