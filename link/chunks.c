/* Cutting the objects into chunks, and tying symbols and relocations to them.
 */

#include "link/link.h"
#include "wasm/format/call-notes.h"

static hashval_t
hash_type (const void *entry)
{
  const struct type *type = entry;
  return iterative_hash (type->parameters.next,
                         wo_remaining (&type->parameters),
                         wo_remaining (&type->results));
}

static int
types_equal (const void *first, const void *second)
{
  const struct type *a = first, *b = second;
  return wo_same_bytes (a->parameters, b->parameters)
         && wo_same_bytes (a->results, b->results);
}

struct type *
intern_type (struct link *link, struct wo_reader parameters,
             struct wo_reader results)
{
  struct type key
      = { parameters, results, .id = htab_elements (link->types_by_bytes) };
  void **slot = htab_find_slot (link->types_by_bytes, &key, INSERT);
  if (!*slot)
    *slot = obstack_copy (&link->storage, &key, sizeof key);
  return *slot;
}

struct type *
empty_type (struct link *link)
{
  return intern_type (link, wo_read_text (""), wo_read_text (""));
}

struct chunk *
new_chunk (struct link *link, enum wo_entity_kind kind, const char *name)
{
  struct chunk *chunk = allocate (link, sizeof *chunk);
  chunk->kind = kind;
  chunk->name = name;
  chunk->alignment = 1;
  WO_PUSH (link->chunks[kind], chunk);
  return chunk;
}

struct symbol *
local_symbol (struct link *link, struct chunk *chunk)
{
  struct symbol *symbol = allocate (link, sizeof *symbol);
  *symbol = (struct symbol){ .name = chunk->name,
                             .kind = chunk->kind,
                             .strength = STRENGTH_STRONG,
                             .flags = WO_LINK_LOCAL,
                             .chunk = chunk,
                             .size = chunk->size };
  return symbol;
}

struct symbol *
symbol_of (struct link *link, struct chunk *chunk)
{
  if (!chunk->symbol)
    chunk->symbol = local_symbol (link, chunk);
  return chunk->symbol;
}

struct chunk *
function_of (const struct symbol *symbol)
{
  return symbol && symbol->kind == WO_ENTITY_FUNCTION ? symbol->chunk : NULL;
}

void
add_to_section (struct link *link, struct chunk *chunk, const char *name,
                enum section_class class)
{
  splay_tree *names = &link->sections_by_name[class];
  if (!*names)
    *names = splay_tree_new (splay_tree_compare_strings, NULL, NULL);
  splay_tree_node known = splay_tree_lookup (*names, (uintptr_t) name);
  chunk->section = known ? (struct section *) known->value
                         : allocate (link, sizeof *chunk->section);
  if (!known)
    {
      *chunk->section = (struct section){ name, class, .alignment = 1 };
      splay_tree_insert (*names, (uintptr_t) name, (uintptr_t) chunk->section);
      WO_PUSH (link->sections, chunk->section);
    }
  WO_PUSH (chunk->section->chunks, chunk);
}

unsigned char *
own_bytes (struct link *link, struct chunk *chunk)
{
  if (!chunk->has_own_bytes)
    {
      chunk->bytes.next
          = obstack_copy (&link->storage, chunk->bytes.next, chunk->size);
      chunk->bytes.end = chunk->bytes.next + chunk->size;
    }
  chunk->has_own_bytes = true;
  return (unsigned char *) chunk->bytes.next;
}

enum wasm_op
instruction_at (const struct chunk *chunk, const struct relocation *relocation)
{
  return chunk->kind == WO_ENTITY_FUNCTION && relocation->offset
             ? wo_op_with_code (chunk->bytes.next[relocation->offset - 1])
             : WASM_OP_COUNT;
}

bool
is_direct_call (const struct chunk *chunk, const struct relocation *relocation)
{
  return relocation->type == RELOCATE_FUNCTION_INDEX
         && wo_is_call (instruction_at (chunk, relocation));
}

bool
is_indirect_call (const struct chunk *chunk,
                  const struct relocation *relocation)
{
  return relocation->type == RELOCATE_TYPE_INDEX
         && wo_is_call (instruction_at (chunk, relocation));
}

/* Whether NAME is STEM, or that and a dot and more.  */

static bool
has_stem (const char *name, const char *stem)
{
  while (*stem && *name == *stem)
    name++, stem++;
  return !*stem && (!*name || *name == '.');
}

static void
place_segment (struct link *link, struct chunk *chunk)
{
  if (chunk->flags & WO_SEGMENT_TLS || has_stem (chunk->name, ".tdata")
      || has_stem (chunk->name, ".tbss"))
    add_to_section (link, chunk, ".tdata", SECTION_THREAD);
  else if (has_stem (chunk->name, ".rodata"))
    add_to_section (link, chunk, ".rodata", SECTION_READ_ONLY);
  else if (chunk->is_zero)
    add_to_section (link, chunk, ".bss", SECTION_ZEROS);
  else if (has_stem (chunk->name, ".data"))
    add_to_section (link, chunk, ".data", SECTION_DATA);
  else
    add_to_section (link, chunk, name_within (chunk->input, chunk->name),
                    SECTION_NAMED);
}

static bool
is_wanted_section (const struct link *link, const char *name)
{
  return after_prefix (name, ".debug") ? link->options->keep_debug
                                       : !matches (name, WO_LINKERS_SECTIONS);
}

static struct type *
type_in (struct link *link, const struct input *input, uint32_t index)
{
  const struct wo_read_type *type = &input->object.types.items[index];
  return intern_type (link, type->parameters, type->results);
}

/* Null if ENTITY does not go into the output.  */

static struct chunk *
make_chunk (struct link *link, struct input *input, enum wo_entity_kind kind,
            const struct wo_entity *entity)
{
  if ((entity->comdat && input->lost_comdats[entity->comdat - 1])
      || (kind == WO_ENTITY_SECTION && entity->type != WO_SECTION_CUSTOM))
    return NULL;
  const char *name = kind == WO_ENTITY_DATA || kind == WO_ENTITY_SECTION
                         ? copy_text (link, entity->name)
                         : "";
  if (kind == WO_ENTITY_SECTION && !is_wanted_section (link, name))
    return NULL;
  struct chunk *chunk = new_chunk (link, kind, name);
  chunk->input = input;
  chunk->bytes = entity->bytes;
  chunk->size = wo_remaining (&entity->bytes);
  if (entity->comdat && kind != WO_ENTITY_SECTION
      && link->options->relocatable)
    chunk->comdat
        = copy_text (link, input->object.comdats.items[entity->comdat - 1]);
  if (kind == WO_ENTITY_FUNCTION || kind == WO_ENTITY_TAG)
    chunk->shape.type = type_in (link, input, entity->type);
  else if (kind == WO_ENTITY_SECTION)
    add_to_section (link, chunk, name, SECTION_CUSTOM);
  else if (kind == WO_ENTITY_DATA)
    {
      chunk->alignment = 1u << entity->align_log2;
      chunk->flags = entity->flags;
      chunk->is_zero
          = !entity->relocation_count
            && (has_stem (name, ".bss") || has_stem (name, ".tbss"));
      place_segment (link, chunk);
    }
  return chunk;
}

static void
widen_common (struct symbol *symbol, struct chunk *chunk)
{
  chunk->size = symbol->size = symbol->common_size;
  chunk->alignment = symbol->common_alignment;
  chunk->name = xasprintf (WO_COMMON_PREFIX "%u.%d.%s", chunk->size,
                           __builtin_ctz (chunk->alignment), symbol->name);
}

/* BLOCK DATA may declare less of a COMMON block than other files use.  The
   rest of it is zeros.  */

static void
widen_definition (struct symbol *symbol, struct chunk *chunk)
{
  if (!chunk->is_zero)
    {
      unsigned char *bytes = xcalloc (symbol->common_size, 1);
      memcpy (bytes, chunk->bytes.next, chunk->size);
      chunk->bytes.next = bytes;
      chunk->bytes.end = bytes + symbol->common_size;
      chunk->has_own_bytes = true;
    }
  chunk->size = symbol->size = symbol->common_size;
  if (symbol->common_alignment > chunk->alignment)
    chunk->alignment = symbol->common_alignment;
}

/* Tie the symbol at INDEX in INPUT to its chunk, if its definition counts.  */

static void
place_symbol (struct link *link, struct input *input, unsigned index)
{
  const struct wo_read_symbol *own = &input->object.symbols.items[index];
  const struct wo_entity *entity = wo_entity_of (&input->object, own);
  struct chunk *chunk = entity ? input->chunks[own->kind][own->index] : NULL;
  struct symbol *symbol = input->symbols[index];
  if (own->flags & WO_LINK_LOCAL)
    {
      symbol = input->symbols[index] = allocate (link, sizeof *symbol);
      *symbol = (struct symbol){ .name = copy_text (link, own->name),
                                 .kind = own->kind,
                                 .flags = own->flags,
                                 .definer = input,
                                 .definition = index };
      symbol->strength
          = entity && !chunk ? STRENGTH_UNDEFINED : STRENGTH_STRONG;
    }
  /* A definition that is discarded counts as a reference, and no weak one.  */
  symbol->is_wanted |= !chunk && !(own->flags & WO_LINK_UNDEFINED);
  if (chunk && !*chunk->name)
    chunk->name = symbol->name;
  if (symbol->definer != input || symbol->definition != index)
    return;
  symbol->chunk = chunk;
  symbol->offset = own->offset;
  symbol->size = own->size;
  if (own->flags & WO_LINK_EXPORTED)
    symbol->export_name
        = chunk && own->kind == WO_ENTITY_FUNCTION && entity->name.next
              ? copy_text (link, entity->name)
              : symbol->name;
  if (!chunk)
    return;
  if (!chunk->symbol && symbol->offset == 0)
    chunk->symbol = symbol;
  if (symbol->strength == STRENGTH_COMMON && chunk->is_zero
      && symbol->common_alignment)
    widen_common (symbol, chunk);
  else if (chunk->kind == WO_ENTITY_DATA && symbol->size == chunk->size
           && symbol->common_size > chunk->size)
    widen_definition (symbol, chunk);
  const char *number = after_prefix (symbol->name, WO_ALIGNED_PREFIX);
  if (number && chunk->kind == WO_ENTITY_FUNCTION)
    chunk->alignment = strtoul (number, NULL, 10);
}

/* Note how INPUT declares SYMBOL, which has no definition.  */

static void
declare (struct link *link, const struct input *input,
         const struct wo_read_symbol *own, struct symbol *symbol)
{
  const struct wo_entity *import = wo_entity_of (&input->object, own);
  bool is_explicit = is_explicit_import (input, own);
  if (own->kind != symbol->kind || own->kind == WO_ENTITY_DATA)
    return;
  if (is_explicit && symbol->is_explicit_import
      && !(wo_same_bytes (import->module, symbol->import->module)
           && wo_same_bytes (import->name, symbol->import->name)))
    link_error (link, "%s imports %s under another name than %s does",
                input->name, symbol->name, symbol->mentioner->name);
  if (symbol->import && (symbol->is_explicit_import || !is_explicit))
    return;
  symbol->import = import;
  symbol->is_explicit_import = symbol->is_called = is_explicit;
  if (own->kind == WO_ENTITY_FUNCTION || own->kind == WO_ENTITY_TAG)
    symbol->type = type_in (link, input, import->type);
}

static bool
has_address (enum wo_entity_kind kind)
{
  return kind == WO_ENTITY_FUNCTION || kind == WO_ENTITY_DATA;
}

/* Natively a function may be declared as a variable, or the other way.  */

static void
check_kind (struct link *link, const struct input *input,
            const struct wo_read_symbol *own, const struct symbol *symbol)
{
  const struct input *other
      = symbol->definer ? symbol->definer : symbol->mentioner;
  if (own->kind != symbol->kind
      && (link->options->relocatable || !has_address (own->kind)
          || !has_address (symbol->kind)))
    link_error (link, "%s is one kind of thing in %s, and another in %s",
                shown_name (link, symbol->name), other->name, input->name);
}

static struct relocation
convert_relocation (struct link *link, const struct chunk *chunk,
                    const struct wo_read_relocation *read)
{
  struct input *input = chunk->input;
  struct relocation relocation
      = { .type = read->type, .offset = read->offset, .addend = read->addend };
  if (read->type == RELOCATE_TYPE_INDEX)
    {
      relocation.shape.type = type_in (link, input, read->index);
      return relocation;
    }
  const struct wo_read_symbol *own = &input->object.symbols.items[read->index];
  struct symbol *symbol = relocation.symbol = input->symbols[read->index];
  /* DWARF describes this object's body, even if another has the name.  */
  if (read->type == RELOCATE_FUNCTION_OFFSET)
    {
      struct chunk *body = input->chunks[WO_ENTITY_FUNCTION][own->index];
      relocation.symbol = body ? symbol_of (link, body) : NULL;
    }
  if (read->type == RELOCATE_FUNCTION_INDEX)
    {
      relocation.shape.type
          = type_in (link, input, wo_entity_of (&input->object, own)->type);
      /* An object that takes only a function's address may not know its type.
       */
      if (!symbol->is_called)
        symbol->type = relocation.shape.type;
      symbol->is_called = true;
    }
  return relocation;
}

static void
convert_relocations (struct link *link, struct chunk *chunk,
                     const struct wo_entity *entity)
{
  const struct wo_read_relocation *read
      = chunk->input->object.relocations.items;
  chunk->relocations.items = obstack_alloc (
      &link->storage, entity->relocation_count * sizeof (struct relocation));
  for (unsigned i = 0; i < entity->relocation_count; i++)
    chunk->relocations.items[chunk->relocations.count++] = convert_relocation (
        link, chunk, &read[entity->first_relocation + i]);
}

static void
cut_input (struct link *link, struct input *input)
{
  const struct wo_read_object *object = &input->object;
  for (int kind = 0; kind < WO_ENTITY_KINDS; kind++)
    {
      unsigned count = object->entities[kind].count;
      input->chunks[kind] = allocate (link, count * sizeof (struct chunk *));
      for (unsigned i = object->imported[kind]; i < count; i++)
        input->chunks[kind][i]
            = make_chunk (link, input, kind, &object->entities[kind].items[i]);
    }
  for (unsigned i = 0; i < object->symbols.count; i++)
    {
      const struct wo_read_symbol *own = &object->symbols.items[i];
      place_symbol (link, input, i);
      if (input->symbols[i]->is_provided)
        continue;
      check_kind (link, input, own, input->symbols[i]);
      if (own->flags & WO_LINK_UNDEFINED
          && input->symbols[i]->strength == STRENGTH_UNDEFINED)
        declare (link, input, own, input->symbols[i]);
    }
  for (int kind = 0; kind < WO_ENTITY_KINDS; kind++)
    for (unsigned i = 0; i < object->entities[kind].count; i++)
      if (input->chunks[kind][i])
        convert_relocations (link, input->chunks[kind][i],
                             &object->entities[kind].items[i]);
}

void
make_chunks (struct link *link)
{
  link->types_by_bytes = htab_create (256, hash_type, types_equal, NULL);
  /* A shared library only names those that it needs.  */
  FOR_EACH (symbol, link->symbols)
    if (symbol->definer && !is_included (link, symbol->definer))
      {
        symbol->strength = STRENGTH_UNDEFINED;
        symbol->definer = NULL;
      }
  FOR_EACH (input, link->inputs)
    if (is_included (link, input))
      cut_input (link, input);
}
