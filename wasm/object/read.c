/* Reading an object.  A fault empties the reader that met it, so each loop
   ends by itself.  */

#include "wasm/object/read.h"

#include "support/lasting.h"
#include "wasm/format/instructions.h"
#include "wasm/format/encoding.h"

#define LIMITS_ARE_64_BIT 4

#define FOR_ITEMS(reader)                                                     \
  for (size_t left = wo_get_count (reader); left > 0 && !(reader)->failed;    \
       left--)

/* Note FAULT unless CONDITION holds, and return whether it does.  */

static bool
require (struct wo_read_object *object, bool condition, const char *fault)
{
  if (!condition && !object->fault)
    object->fault = fault;
  return condition;
}

static void
finish (struct wo_read_object *object, const struct wo_reader *reader)
{
  require (object, !reader->failed && !wo_remaining (reader),
           "a section is malformed");
}

static uint32_t
get_index (struct wo_reader *reader)
{
  uint64_t index = wo_get_uleb (reader);
  return index < UINT32_MAX ? index : UINT32_MAX;
}

/* The bytes of READER since it was at START.  */

static struct wo_reader
since (const unsigned char *start, const struct wo_reader *reader)
{
  return (struct wo_reader){ start, reader->next, false };
}

static void
skip_limits (struct wo_read_object *object, struct wo_reader *reader)
{
  unsigned flags = wo_get_byte (reader);
  require (object, !(flags & LIMITS_ARE_64_BIT), "it is for wasm64");
  wo_get_uleb (reader);
  if (flags & WASM_HAS_MAXIMUM)
    wo_get_uleb (reader);
}

static void
skip_constant (struct wo_read_object *object, struct wo_reader *reader)
{
  enum wasm_op op = wo_op_with_code (wo_get_byte (reader));
  if (op == WASM_F32_CONST || op == WASM_F64_CONST)
    wo_get_bytes (reader, op == WASM_F32_CONST ? 4 : 8);
  else
    wo_get_sleb (reader);
  require (object,
           op != WASM_GLOBAL_GET && op != WASM_REF_FUNC
               && wo_op_with_code (wo_get_byte (reader)) == WASM_END,
           "an initial value is not a plain constant");
}

/* Read how an entity of KIND is declared, in an import or its own section.  */

static void
add_declared (struct wo_read_object *object, enum wo_entity_kind kind,
              struct wo_entity entity, struct wo_reader *reader)
{
  const unsigned char *start = reader->next;
  if (kind != WO_ENTITY_FUNCTION)
    wo_get_byte (reader);
  if (kind == WO_ENTITY_TABLE)
    skip_limits (object, reader);
  else if (kind == WO_ENTITY_GLOBAL)
    wo_get_byte (reader);
  else
    entity.type = get_index (reader);
  if (kind == WO_ENTITY_GLOBAL && !entity.module.next)
    skip_constant (object, reader);
  entity.bytes = since (start, reader);
  WO_PUSH (object->entities[kind], entity);
}

/* A memory is no entity.  */

static enum wo_entity_kind
get_external_kind (struct wo_read_object *object, struct wo_reader *reader)
{
  static const enum wo_entity_kind kinds[WASM_KIND_COUNT]
      = { [WASM_KIND_FUNCTION] = WO_ENTITY_FUNCTION,
          [WASM_KIND_TABLE] = WO_ENTITY_TABLE,
          [WASM_KIND_MEMORY] = WO_ENTITY_KINDS,
          [WASM_KIND_GLOBAL] = WO_ENTITY_GLOBAL,
          [WASM_KIND_TAG] = WO_ENTITY_TAG };
  unsigned kind = wo_get_byte (reader);
  return require (object, kind < WASM_KIND_COUNT,
                  "an import or export is of an unknown kind")
             ? kinds[kind]
             : WO_ENTITY_KINDS;
}

static void
read_imports (struct wo_read_object *object, struct wo_reader reader)
{
  FOR_ITEMS (&reader)
  {
    struct wo_entity entity = { .module = wo_get_sized (&reader) };
    entity.name = wo_get_sized (&reader);
    enum wo_entity_kind kind = get_external_kind (object, &reader);
    if (kind == WO_ENTITY_KINDS)
      skip_limits (object, &reader);
    else
      {
        add_declared (object, kind, entity, &reader);
        object->imported[kind]++;
      }
  }
  finish (object, &reader);
}

static void
read_symbol (struct wo_read_object *object, struct wo_reader *reader)
{
  struct wo_read_symbol symbol = { .kind = wo_get_byte (reader) };
  symbol.flags = get_index (reader);
  symbol.name = wo_get_bytes (reader, 0);
  bool is_defined = !(symbol.flags & WO_LINK_UNDEFINED);
  if (!require (object, symbol.kind < WO_ENTITY_KINDS,
                "a symbol is of an unknown kind"))
    return;
  if (symbol.kind == WO_ENTITY_DATA)
    symbol.name = wo_get_sized (reader);
  if (symbol.kind != WO_ENTITY_DATA || is_defined)
    symbol.index = get_index (reader);

  if (symbol.kind == WO_ENTITY_DATA && is_defined)
    {
      symbol.offset = get_index (reader);
      symbol.size = get_index (reader);
    }
  else if (symbol.kind != WO_ENTITY_DATA
           && require (object,
                       is_defined
                           == (symbol.index >= object->imported[symbol.kind]),
                       "a symbol names the wrong entity")
           && symbol.kind != WO_ENTITY_SECTION)
    symbol.name = is_defined || symbol.flags & WO_LINK_EXPLICIT_NAME
                      ? wo_get_sized (reader)
                      : object->entities[symbol.kind].items[symbol.index].name;
  bool is_local = symbol.flags & WO_LINK_LOCAL;
  require (object, is_local ? is_defined : symbol.kind != WO_ENTITY_SECTION,
           "a symbol has the wrong binding");
  WO_PUSH (object->symbols, symbol);
}

static void
read_segment_name (struct wo_read_object *object, struct wo_reader *reader)
{
  struct wo_entity segment = { .name = wo_get_sized (reader) };
  segment.align_log2 = get_index (reader);
  segment.flags = get_index (reader);
  require (object, segment.align_log2 < 32, "an alignment is too large");
  WO_PUSH (object->entities[WO_ENTITY_DATA], segment);
}

static void
read_constructor (struct wo_read_object *object, struct wo_reader *reader)
{
  struct wo_read_constructor entry = { .priority = get_index (reader) };
  entry.symbol = get_index (reader);
  require (object,
           entry.symbol < object->symbols.count
               && object->symbols.items[entry.symbol].kind
                      == WO_ENTITY_FUNCTION,
           "a constructor is not a function");
  WO_PUSH (object->constructors, entry);
}

static void
read_comdat (struct wo_read_object *object, struct wo_reader *reader)
{
  WO_PUSH (object->comdats, wo_get_sized (reader));
  wo_get_uleb (reader);
  FOR_ITEMS (reader)
  {
    unsigned code = wo_get_byte (reader);
    enum wo_entity_kind kind = code == WO_COMDAT_DATA ? WO_ENTITY_DATA
                               : code == WO_COMDAT_FUNCTION
                                   ? WO_ENTITY_FUNCTION
                                   : WO_ENTITY_SECTION;
    uint32_t index = get_index (reader);
    if (require (object,
                 (kind != WO_ENTITY_SECTION || code == WO_COMDAT_SECTION)
                     && index >= object->imported[kind]
                     && index < object->entities[kind].count,
                 "a comdat group has a member that does not exist"))
      object->entities[kind].items[index].comdat = object->comdats.count;
  }
}

/* Give each item of the subsection WANTED to READ.  */

static void
read_linking (struct wo_read_object *object, enum wo_linking_subsection wanted,
              void (*read) (struct wo_read_object *, struct wo_reader *))
{
  struct wo_reader reader
      = wo_find_section (object, WO_LINKING_SECTION)->bytes;
  struct wo_reader payload;
  if (!require (object, wo_get_uleb (&reader) == WO_LINKING_VERSION,
                "it follows another version of the linking convention"))
    return;
  for (unsigned id; wo_get_section (&reader, &id, &payload);)
    if (id == wanted)
      {
        FOR_ITEMS (&payload)
        read (object, &payload);
        finish (object, &payload);
      }
  finish (object, &reader);
}

const struct wo_entity *
wo_find_section (const struct wo_read_object *object, const char *name)
{
  const struct wo_entity *sections = object->entities[WO_ENTITY_SECTION].items;
  for (unsigned i = 0; i < object->entities[WO_ENTITY_SECTION].count; i++)
    if (sections[i].type == WO_SECTION_CUSTOM
        && wo_reader_equals (&sections[i].name, name))
      return &sections[i];
  return NULL;
}

const struct wo_entity *
wo_entity_of (const struct wo_read_object *object,
              const struct wo_read_symbol *symbol)
{
  if ((symbol->kind == WO_ENTITY_DATA
       && symbol->flags & (WO_LINK_UNDEFINED | WO_LINK_ABSOLUTE))
      || symbol->index >= object->entities[symbol->kind].count)
    return NULL;
  return &object->entities[symbol->kind].items[symbol->index];
}

const char *
wo_read_symbols (struct wo_read_object *object, struct wo_reader bytes)
{
  *object = (struct wo_read_object){ .fault = NULL };
  if (!wo_get_header (&bytes))
    return "it is not WebAssembly";
  struct wo_entity section = { .type = 0 };
  for (unsigned id, seen = 0; wo_get_section (&bytes, &id, &section.bytes);)
    {
      if (id > WO_SECTION_TAG || (id != WO_SECTION_CUSTOM && seen >> id & 1))
        return "a section is unknown or repeated";
      seen |= 1 << id;
      section.type = id;
      section.name = id == WO_SECTION_CUSTOM
                         ? wo_get_sized (&section.bytes)
                         : wo_get_bytes (&section.bytes, 0);
      require (object, !section.bytes.failed, "a section has no name");
      WO_PUSH (object->entities[WO_ENTITY_SECTION], section);
      if (id == WO_SECTION_IMPORT)
        read_imports (object, section.bytes);
    }
  if (bytes.failed)
    return "it is cut short";
  if (!wo_find_section (object, WO_LINKING_SECTION))
    return "it has no symbols, like a linked module or a stripped object";
  read_linking (object, WO_LINKING_SYMBOLS, read_symbol);
  read_linking (object, WO_LINKING_SEGMENTS, read_segment_name);
  WO_MAKE_LASTING (object->entities[WO_ENTITY_SECTION]);
  WO_MAKE_LASTING (object->entities[WO_ENTITY_DATA]);
  WO_MAKE_LASTING (object->symbols);
  return object->fault;
}

static void
read_type (struct wo_read_object *object, struct wo_reader *reader)
{
  require (object, wo_get_byte (reader) == WASM_FUNCTION_FORM,
           "a type is not a function's");
  struct wo_read_type type = { .parameters = wo_get_sized (reader) };
  type.results = wo_get_sized (reader);
  WO_PUSH (object->types, type);
}

static void
read_export (struct wo_read_object *object, struct wo_reader *reader)
{
  struct wo_reader name = wo_get_sized (reader);
  enum wo_entity_kind kind = get_external_kind (object, reader);
  uint32_t index = get_index (reader);
  if (kind != WO_ENTITY_KINDS && index >= object->imported[kind]
      && index < object->entities[kind].count)
    object->entities[kind].items[index].name = name;
}

/* Read the bodies of the functions or the contents of the segments.  */

static void
read_bytes_of (struct wo_read_object *object, enum wo_entity_kind kind,
               struct wo_reader *reader)
{
  unsigned next = object->imported[kind], count = object->entities[kind].count;
  if (!require (object, wo_get_count (reader) == count - next,
                "its sections disagree on a count"))
    return;
  for (; next < count; next++)
    {
      unsigned flags = kind == WO_ENTITY_DATA ? get_index (reader) : 0;
      if (flags & WASM_SEGMENT_EXPLICIT)
        wo_get_uleb (reader);
      if (kind == WO_ENTITY_DATA && !(flags & WASM_SEGMENT_NOT_ACTIVE))
        skip_constant (object, reader);
      object->entities[kind].items[next].bytes = wo_get_sized (reader);
    }
}

/* Return whether SECTION holds bodies or contents.  */

static bool
read_section (struct wo_read_object *object, struct wo_entity section)
{
  struct wo_reader *reader = &section.bytes;
  enum wo_section_id id = section.type;
  enum wo_entity_kind declared = id == WO_SECTION_FUNCTION ? WO_ENTITY_FUNCTION
                                 : id == WO_SECTION_GLOBAL ? WO_ENTITY_GLOBAL
                                 : id == WO_SECTION_TAG    ? WO_ENTITY_TAG
                                 : id == WO_SECTION_TABLE  ? WO_ENTITY_TABLE
                                                           : WO_ENTITY_KINDS;
  if (id == WO_SECTION_CODE || id == WO_SECTION_DATA)
    read_bytes_of (object,
                   id == WO_SECTION_CODE ? WO_ENTITY_FUNCTION : WO_ENTITY_DATA,
                   reader);
  else if (declared != WO_ENTITY_KINDS)
    FOR_ITEMS (reader)
  add_declared (object, declared, (struct wo_entity){ .type = 0 }, reader);
  else if (id == WO_SECTION_TYPE || id == WO_SECTION_EXPORT)
      FOR_ITEMS (reader) (id == WO_SECTION_TYPE ? read_type : read_export) (
          object, reader);
  else return false;
  finish (object, reader);
  return true;
}

static bool
has_target (const struct wo_read_object *object,
            const struct wo_read_relocation *relocation)
{
  if (relocation->type == RELOCATE_TYPE_INDEX)
    return relocation->index < object->types.count;
  if (relocation->index >= object->symbols.count)
    return false;
  enum wo_entity_kind kind = object->symbols.items[relocation->index].kind;
  enum wo_entity_kind wanted = wo_relocations[relocation->type].target;
  return kind == wanted
         || (wanted == WO_ENTITY_GLOBAL
             && (kind == WO_ENTITY_FUNCTION || kind == WO_ENTITY_DATA));
}

/* Share the relocations of READER among the entities from NEXT up to END,
   whose bytes follow START in order.  */

static void
read_relocations (struct wo_read_object *object, struct wo_reader *reader,
                  const unsigned char *start, struct wo_entity *next,
                  const struct wo_entity *end)
{
  uint64_t covered = 0;
  FOR_ITEMS (reader)
  {
    struct wo_read_relocation relocation = { .type = wo_get_byte (reader) };
    if (!require (object,
                  relocation.type < RELOCATE_TYPE_LIMIT
                      && wo_relocations[relocation.type].field,
                  "a relocation is of an unknown type"))
      return;
    uint64_t offset = get_index (reader);
    relocation.index = get_index (reader);
    if (wo_relocations[relocation.type].has_addend)
      relocation.addend = (int32_t) wo_get_sleb (reader);
    bool is_in_order = offset >= covered;
    covered = offset + wo_field_size (relocation.type);
    while (next < end && covered > (size_t) (next->bytes.end - start))
      next++;
    if (!require (object,
                  is_in_order && next < end
                      && offset >= (size_t) (next->bytes.next - start),
                  "a relocation is out of place")
        || !require (object, has_target (object, &relocation),
                     "a relocation names the wrong symbol"))
      return;
    relocation.offset = offset - (next->bytes.next - start);
    if (next->relocation_count++ == 0)
      next->first_relocation = object->relocations.count;
    WO_PUSH (object->relocations, relocation);
  }
  finish (object, reader);
}

static void
read_relocation_section (struct wo_read_object *object,
                         struct wo_reader reader, bool with_debug)
{
  uint32_t index = get_index (&reader);
  if (!require (object, index < object->entities[WO_ENTITY_SECTION].count,
                "relocations are for a section that does not exist"))
    return;
  struct wo_entity *section
      = &object->entities[WO_ENTITY_SECTION].items[index];
  enum wo_entity_kind kind
      = section->type == WO_SECTION_CODE ? WO_ENTITY_FUNCTION : WO_ENTITY_DATA;
  if (!require (object,
                !section->flags
                    && (section->type == WO_SECTION_CUSTOM
                        || section->type == WO_SECTION_CODE
                        || section->type == WO_SECTION_DATA),
                "a section has relocations that it cannot have"))
    return;
  section->flags = true;
  struct wo_entity *parts = object->entities[kind].items;
  if (section->type != WO_SECTION_CUSTOM && parts)
    read_relocations (object, &reader, section->bytes.next,
                      parts + object->imported[kind],
                      parts + object->entities[kind].count);
  else if (section->type == WO_SECTION_CUSTOM
           && (with_debug || !wo_reader_starts (section->name, ".debug")))
    read_relocations (object, &reader, section->bytes.next, section,
                      section + 1);
}

static void
check_entities (struct wo_read_object *object)
{
  static const enum wo_entity_kind typed[]
      = { WO_ENTITY_FUNCTION, WO_ENTITY_TAG };
  for (size_t k = 0; k < ARRAY_SIZE (typed); k++)
    for (unsigned i = 0; i < object->entities[typed[k]].count; i++)
      require (object,
               object->entities[typed[k]].items[i].type < object->types.count,
               "a type does not exist");
  for (unsigned i = 0; i < object->symbols.count; i++)
    {
      const struct wo_read_symbol *symbol = &object->symbols.items[i];
      const struct wo_entity *entity = wo_entity_of (object, symbol);
      if (symbol->kind != WO_ENTITY_DATA)
        require (object, entity, "a symbol names the wrong entity");
      else if (!(symbol->flags & (WO_LINK_UNDEFINED | WO_LINK_ABSOLUTE)))
        require (object,
                 entity && symbol->offset <= wo_remaining (&entity->bytes),
                 "a symbol lies outside its segment");
    }
}

const char *
wo_read_contents (struct wo_read_object *object, bool with_debug)
{
  const struct wo_entity *sections = object->entities[WO_ENTITY_SECTION].items;
  unsigned count = object->entities[WO_ENTITY_SECTION].count;
  bool has_code = false, has_data = false;
  for (unsigned i = 0; i < count; i++)
    if (read_section (object, sections[i]))
      {
        require (object, !has_code || sections[i].type == WO_SECTION_DATA,
                 "its sections are out of order");
        has_code |= sections[i].type == WO_SECTION_CODE;
        has_data |= sections[i].type == WO_SECTION_DATA;
      }
  require (object,
           (has_data || !object->entities[WO_ENTITY_DATA].count)
               && (has_code
                   || object->entities[WO_ENTITY_FUNCTION].count
                          == object->imported[WO_ENTITY_FUNCTION]),
           "its code or data is missing");
  check_entities (object);
  read_linking (object, WO_LINKING_CONSTRUCTORS, read_constructor);
  read_linking (object, WO_LINKING_COMDATS, read_comdat);
  for (unsigned i = 0; i < count && !object->fault; i++)
    if (wo_reader_starts (sections[i].name, "reloc."))
      read_relocation_section (object, sections[i].bytes, with_debug);
  for (int kind = 0; kind < WO_ENTITY_KINDS; kind++)
    WO_MAKE_LASTING (object->entities[kind]);
  WO_MAKE_LASTING (object->types);
  WO_MAKE_LASTING (object->relocations);
  return object->fault;
}

bool
wo_parse_common (const struct wo_entity *segment, uint32_t *size,
                 uint32_t *align_log2, struct wo_reader *name)
{
  if (!segment || !wo_reader_starts (segment->name, WO_COMMON_PREFIX))
    return false;
  *name = segment->name;
  wo_get_bytes (name, strlen (WO_COMMON_PREFIX));
  uint32_t *numbers[] = { size, align_log2 };
  for (size_t i = 0; i < ARRAY_SIZE (numbers); i++)
    {
      *numbers[i] = 0;
      for (unsigned digit; (digit = wo_get_byte (name)) != '.';)
        if (digit >= '0' && digit <= '9')
          *numbers[i] = 10 * *numbers[i] + (digit - '0');
        else
          return false;
    }
  return *align_log2 < 32;
}
