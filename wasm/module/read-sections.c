/* Reading and validating each section of a module, all but functions' bodies.
   Every count is held to its limit and to the bytes that are left before
   anything is allocated for it.  */

#include "wasm/module/read.h"

#define FOR_EACH_ENTRY(decoder, limit, what)                                  \
  for (uint32_t left = wo_take_count (decoder, limit, what);                  \
       left > 0 && !(decoder)->error; left--)

static struct wasm_types
take_types (struct wasm_decoder *decoder, const char *what)
{
  uint32_t count = wo_take_count (decoder, WASM_MOST_PARAMETERS, what);
  struct wasm_types types = { decoder->in.next, count };
  for (uint32_t i = 0; i < count; i++)
    wo_take_type (decoder);
  return types;
}

static hashval_t
hash_signature (const void *entry)
{
  const struct wasm_signature *type = entry;
  return iterative_hash (
      type->params.items, type->params.count,
      iterative_hash (type->results.items, type->results.count, 0));
}

static int
signatures_equal (const void *left, const void *right)
{
  const struct wasm_signature *a = left, *b = right;
  return wo_same_types (a->params, b->params)
         && wo_same_types (a->results, b->results);
}

void
wo_find_canonical_types (struct wasm_module *module)
{
  htab_t seen = htab_create (module->types.count, hash_signature,
                             signatures_equal, NULL);
  for (uint32_t i = 0; i < module->types.count; i++)
    {
      struct wasm_signature *type = &module->types.items[i];
      void **slot = htab_find_slot (seen, type, INSERT);
      if (!*slot)
        *slot = type;
      type->canonical = (struct wasm_signature *) *slot - module->types.items;
    }
  htab_delete (seen);
}

static void
read_types (struct wasm_decoder *decoder, struct wasm_module *module)
{
  FOR_EACH_ENTRY (decoder, WASM_MOST_DEFINITIONS, "types")
    {
      const unsigned char *at = decoder->in.next;
      unsigned form = wo_take_byte (decoder);
      if ((form >= 0x4e && form <= 0x50) || form == 0x5e || form == 0x5f)
        wo_refuse (decoder, at, "this kind of type", "gc");
      else if (form == 0x5d)
        wo_refuse (decoder, at, "a continuation", "stack-switching");
      else if (form != WASM_FUNCTION_FORM)
        wo_reject (decoder, at, "0x%02x does not begin a type", form);
      struct wasm_signature type
          = { .params = take_types (decoder, "parameters") };
      type.results = take_types (decoder, "results");
      WO_PUSH (module->types, type);
    }
  if (!decoder->error)
    wo_find_canonical_types (module);
}

static struct wasm_limits
take_limits (struct wasm_decoder *decoder, bool of_memory)
{
  enum
  {
    IS_64_BIT = 4,
    HAS_PAGE_SIZE = 8
  };
  const unsigned char *at = decoder->in.next;
  unsigned flags = wo_take_byte (decoder);
  if (flags >= (of_memory ? 2 * HAS_PAGE_SIZE : HAS_PAGE_SIZE))
    wo_reject (decoder, at, "0x%02x does not begin limits", flags);
  else if (flags & IS_64_BIT)
    wo_refuse (decoder, at, "a 64-bit index", "memory64");
  else if (flags & HAS_PAGE_SIZE)
    wo_refuse (decoder, at, "a page size", "custom-page-sizes");
  else if ((flags & WASM_IS_SHARED) && !of_memory)
    wo_refuse (decoder, at, "a shared table", "shared-everything-threads");
  else if (flags == WASM_IS_SHARED)
    wo_reject (decoder, at, "a shared memory must have a maximum");

  struct wasm_limits limits = { .minimum = wo_take_u32 (decoder),
                                .has_maximum = flags & WASM_HAS_MAXIMUM,
                                .is_shared = flags & WASM_IS_SHARED };
  limits.maximum = limits.has_maximum ? wo_take_u32 (decoder) : 0;
  if (limits.has_maximum && limits.minimum > limits.maximum)
    wo_reject (decoder, at, "the minimum, %u, is above the maximum, %u",
               limits.minimum, limits.maximum);
  if (of_memory)
    wo_check_limit (decoder, at,
                    limits.has_maximum ? limits.maximum : limits.minimum,
                    WASM_MOST_PAGES, "pages");
  else
    wo_check_limit (decoder, at, limits.minimum, WASM_MOST_ELEMENTS,
                    "slots in a table");
  return limits;
}

static void
add_function (struct wasm_decoder *decoder, struct wasm_module *module)
{
  struct wasm_function_entry function
      = { .type = wo_take_index (decoder, module->types.count, "type") };
  WO_PUSH (module->functions, function);
}

static void
add_table (struct wasm_decoder *decoder, struct wasm_module *module)
{
  if (wo_remaining (&decoder->in) && *decoder->in.next == WASM_TYPE_NONE)
    wo_refuse (decoder, decoder->in.next, "a table's initial value",
               "function-references");
  struct wasm_table table = { .type = wo_take_reference_type (decoder) };
  table.limits = take_limits (decoder, false);
  WO_PUSH (module->tables, table);
}

static void
add_memory (struct wasm_decoder *decoder, struct wasm_module *module)
{
  if (module->memories.count)
    wo_refuse (decoder, decoder->in.next, "a second memory", "multi-memory");
  struct wasm_memory memory = { .limits = take_limits (decoder, true) };
  WO_PUSH (module->memories, memory);
}

static void
add_global (struct wasm_decoder *decoder, struct wasm_module *module)
{
  struct wasm_global global = { .type = wo_take_type (decoder) };
  const unsigned char *at = decoder->in.next;
  unsigned flags = wo_take_byte (decoder);
  if (flags == 2 || flags == 3)
    wo_refuse (decoder, at, "a shared global", "shared-everything-threads");
  else if (flags > 1)
    wo_reject (decoder, at, "0x%02x is neither constant nor mutable", flags);
  global.is_mutable = flags;
  WO_PUSH (module->globals, global);
}

static void
add_tag (struct wasm_decoder *decoder, struct wasm_module *module)
{
  const unsigned char *at = decoder->in.next;
  if (wo_take_byte (decoder) != 0)
    wo_reject (decoder, at, "a tag must begin with a zero byte");
  struct wasm_tag tag
      = { .type = wo_take_index (decoder, module->types.count, "type") };
  if (!decoder->error && module->types.items[tag.type].results.count)
    wo_reject (decoder, at + 1, "a tag's type must have no results");
  WO_PUSH (module->tags, tag);
}

static void (*const adders[WASM_KIND_COUNT]) (struct wasm_decoder *,
                                              struct wasm_module *)
    = { add_function, add_table, add_memory, add_global, add_tag };

static enum wasm_kind
take_kind (struct wasm_decoder *decoder)
{
  const unsigned char *at = decoder->in.next;
  unsigned kind = wo_take_byte (decoder);
  if (kind < WASM_KIND_COUNT)
    return kind;
  wo_reject (decoder, at, "0x%02x is not a kind of import or export", kind);
  return WASM_KIND_FUNCTION;
}

static void
read_imports (struct wasm_decoder *decoder, struct wasm_module *module)
{
  FOR_EACH_ENTRY (decoder, WASM_MOST_ENTRIES, "imports")
    {
      struct wasm_import import
          = { .module = wo_take_name (decoder, &module->storage) };
      import.name = wo_take_name (decoder, &module->storage);
      import.kind = take_kind (decoder);
      import.index = module->imported[import.kind]++;
      adders[import.kind](decoder, module);
      WO_PUSH (module->imports, import);
    }
}

/* Note that something outside the code names the function INDEX.  */

static void
declare_function (struct wasm_decoder *decoder, const unsigned char *at,
                  struct wasm_module *module, uint32_t index)
{
  if (wo_check_index (decoder, at, index, module->functions.count, "function"))
    module->functions.items[index].is_declared = true;
}

/* The type of an instruction in a constant expression.  */

static enum wasm_type
constant_type (struct wasm_decoder *decoder, struct wasm_module *module,
               const struct wasm_decoded *instruction)
{
  const unsigned char *at = instruction->start;
  uint32_t index = instruction->index;
  switch (instruction->op)
    {
    case WASM_I32_CONST:
    case WASM_I64_CONST:
    case WASM_F32_CONST:
    case WASM_F64_CONST:
    case WASM_V128_CONST:
      return wo_letter_type (wasm_ops[instruction->op].typing[1]);
    case WASM_REF_NULL:
      return instruction->type;
    case WASM_REF_FUNC:
      declare_function (decoder, at, module, index);
      return WASM_TYPE_FUNCREF;
    case WASM_GLOBAL_GET:
      if (!wo_check_index (decoder, at, index, module->globals.count,
                           "global"))
        break;
      if (module->globals.items[index].is_mutable)
        wo_reject (decoder, at, "global %u is not constant", index);
      if (index >= module->imported[WASM_KIND_GLOBAL])
        wo_refuse (decoder, at, "a constant that reads a defined global",
                   "gc");
      return module->globals.items[index].type;
    case WASM_I32_ADD:
    case WASM_I32_SUB:
    case WASM_I32_MUL:
    case WASM_I64_ADD:
    case WASM_I64_SUB:
    case WASM_I64_MUL:
      wo_refuse (decoder, at, "arithmetic in a constant", "extended-const");
      break;
    default:
      wo_reject (decoder, at, "%s is not constant",
                 wasm_ops[instruction->op].text);
    }
  return WASM_TYPE_NONE;
}

static struct wasm_constant
take_constant (struct wasm_decoder *decoder, struct wasm_module *module,
               enum wasm_type wanted)
{
  const unsigned char *at = decoder->in.next;
  struct wasm_constant constant = { 0 };
  struct wasm_decoded next = { 0 };
  enum wasm_type type = WASM_TYPE_NONE;
  unsigned count = 0;
  for (; wo_decode (decoder, &next) && next.op != WASM_END; count++)
    {
      type = constant_type (decoder, module, &next);
      constant = (struct wasm_constant){ next.op,
                                         next.op == WASM_REF_NULL ? next.type
                                                                  : next.index,
                                         { next.bits[0], next.bits[1] } };
    }
  if (next.op != WASM_END)
    wo_reject (decoder, decoder->in.end, "unexpected end");
  else if (count > 1)
    wo_reject (decoder, at, "a constant leaves %u values", count);
  else if (type != wanted)
    wo_reject (decoder, at, "a constant must be %s, and is %s",
               wo_wasm_type_name (wanted), wo_wasm_type_name (type));
  return constant;
}

static void
read_definitions (struct wasm_decoder *decoder, struct wasm_module *module,
                  enum wasm_kind kind, uint32_t limit, const char *what)
{
  FOR_EACH_ENTRY (decoder, limit, what)
    {
      adders[kind](decoder, module);
      if (kind == WASM_KIND_GLOBAL)
        WO_LAST (module->globals).value
            = take_constant (decoder, module, WO_LAST (module->globals).type);
    }
}

static hashval_t
hash_name (const void *entry)
{
  const struct wasm_name *name = entry;
  return iterative_hash (name->text, name->size, 0);
}

static int
names_equal (const void *left, const void *right)
{
  const struct wasm_name *a = left, *b = right;
  return a->size == b->size && memcmp (a->text, b->text, a->size) == 0;
}

static void
read_exports (struct wasm_decoder *decoder, struct wasm_module *module)
{
  htab_t seen = htab_create (16, hash_name, names_equal, free);
  FOR_EACH_ENTRY (decoder, WASM_MOST_ENTRIES, "exports")
    {
      const unsigned char *at = decoder->in.next;
      struct wasm_export export
          = { .name = wo_take_name (decoder, &module->storage) };
      export.kind = take_kind (decoder);
      export.index = wo_take_index (decoder, wo_count_of (module, export.kind),
                                    wo_kind_name (export.kind));
      if (export.kind == WASM_KIND_FUNCTION)
        declare_function (decoder, at, module, export.index);
      WO_PUSH (module->exports, export);

      void **slot = htab_find_slot (seen, &export.name, INSERT);
      if (*slot)
        {
          char *name = wo_escape_name (export.name);
          wo_reject (decoder, at, "'%s' is exported twice", name);
          free (name);
        }
      else
        *slot = xmemdup (&export.name, sizeof export.name, sizeof export.name);
    }
  htab_delete (seen);
}

static void
read_start (struct wasm_decoder *decoder, struct wasm_module *module)
{
  const unsigned char *at = decoder->in.next;
  module->start = wo_take_index (decoder, module->functions.count, "function");
  if (decoder->error)
    return;
  const struct wasm_signature *type
      = wo_function_signature (module, module->start);
  if (type->params.count || type->results.count)
    wo_reject (decoder, at, "the start function must take and give nothing");
}

static void
take_elements (struct wasm_decoder *decoder, struct wasm_module *module,
               struct wasm_element_segment *segment, bool are_expressions)
{
  segment->count = wo_take_count (decoder, WASM_MOST_ELEMENTS, "elements");
  segment->items
      = XOBNEWVEC (&module->storage, struct wasm_constant, segment->count);
  for (uint32_t i = 0; i < segment->count && !decoder->error; i++)
    if (are_expressions)
      segment->items[i] = take_constant (decoder, module, segment->type);
    else
      {
        const unsigned char *at = decoder->in.next;
        segment->items[i]
            = (struct wasm_constant){ .op = WASM_REF_FUNC,
                                      .index = wo_take_u32 (decoder) };
        declare_function (decoder, at, module, segment->items[i].index);
      }
}

static void
add_element_segment (struct wasm_decoder *decoder, struct wasm_module *module)
{
  const unsigned char *at = decoder->in.next;
  uint32_t flags = wo_take_u32 (decoder);
  if (flags >= 2 * WASM_SEGMENT_OF_EXPRESSIONS)
    wo_reject (decoder, at, "%u is not a kind of element segment", flags);
  bool is_explicit = flags & WASM_SEGMENT_EXPLICIT;
  bool are_expressions = flags & WASM_SEGMENT_OF_EXPRESSIONS;

  struct wasm_element_segment segment = { .type = WASM_TYPE_FUNCREF };
  if (flags & WASM_SEGMENT_NOT_ACTIVE)
    segment.mode = is_explicit ? WASM_DECLARATIVE : WASM_PASSIVE;
  else
    {
      segment.table = is_explicit ? wo_take_u32 (decoder) : 0;
      wo_check_index (decoder, at, segment.table, module->tables.count,
                      "table");
      segment.offset = take_constant (decoder, module, WASM_TYPE_I32);
    }
  if (is_explicit || segment.mode != WASM_ACTIVE)
    {
      if (are_expressions)
        segment.type = wo_take_reference_type (decoder);
      else if (wo_take_byte (decoder) != 0)
        wo_reject (decoder, decoder->in.next - 1,
                   "the kind of the elements must be a zero byte");
    }
  if (!decoder->error && segment.mode == WASM_ACTIVE
      && segment.type != module->tables.items[segment.table].type)
    wo_reject (decoder, at, "table %u does not hold %s", segment.table,
               wo_wasm_type_name (segment.type));
  take_elements (decoder, module, &segment, are_expressions);
  WO_PUSH (module->elements, segment);
}

static void
read_code (struct wasm_decoder *decoder, struct wasm_module *module)
{
  const unsigned char *at = decoder->in.next;
  uint32_t first = module->imported[WASM_KIND_FUNCTION];
  uint32_t count = wo_take_count (decoder, WASM_MOST_DEFINITIONS, "bodies");
  if (count != module->functions.count - first)
    wo_reject (decoder, at, "there are %u functions and %u bodies",
               module->functions.count - first, count);
  for (uint32_t i = 0; i < count && !decoder->error; i++)
    {
      uint32_t size
          = wo_take_count (decoder, WASM_LARGEST_BODY, "bytes of code");
      module->functions.items[first + i].address = decoder->in.next - at;
      module->functions.items[first + i].body = wo_take_bytes (decoder, size);
    }
}

static void
add_data_segment (struct wasm_decoder *decoder, struct wasm_module *module)
{
  const unsigned char *at = decoder->in.next;
  uint32_t flags = wo_take_u32 (decoder);
  if (flags > WASM_SEGMENT_EXPLICIT)
    wo_reject (decoder, at, "%u is not a kind of data segment", flags);
  struct wasm_data_segment segment = { .mode = WASM_PASSIVE };
  if (flags != WASM_SEGMENT_NOT_ACTIVE)
    {
      wo_check_index (decoder, at, flags ? wo_take_u32 (decoder) : 0,
                      module->memories.count, "memory");
      segment.mode = WASM_ACTIVE;
      segment.offset = take_constant (decoder, module, WASM_TYPE_I32);
    }
  segment.bytes = wo_take_sized (decoder);
  WO_PUSH (module->data, segment);
}

void
wo_read_section (struct wasm_decoder *decoder, struct wasm_module *module,
                 enum wo_section_id id)
{
  const unsigned char *at = decoder->in.next;
  switch (id)
    {
    case WO_SECTION_CUSTOM:
      abort ();
    case WO_SECTION_TYPE:
      read_types (decoder, module);
      break;
    case WO_SECTION_IMPORT:
      read_imports (decoder, module);
      break;
    case WO_SECTION_FUNCTION:
      read_definitions (decoder, module, WASM_KIND_FUNCTION,
                        WASM_MOST_DEFINITIONS, "functions");
      break;
    case WO_SECTION_TABLE:
      read_definitions (decoder, module, WASM_KIND_TABLE, WASM_MOST_ENTRIES,
                        "tables");
      break;
    case WO_SECTION_MEMORY:
      read_definitions (decoder, module, WASM_KIND_MEMORY, WASM_MOST_ENTRIES,
                        "memories");
      break;
    case WO_SECTION_TAG:
      read_definitions (decoder, module, WASM_KIND_TAG, WASM_MOST_DEFINITIONS,
                        "tags");
      break;
    case WO_SECTION_GLOBAL:
      read_definitions (decoder, module, WASM_KIND_GLOBAL,
                        WASM_MOST_DEFINITIONS, "globals");
      break;
    case WO_SECTION_EXPORT:
      read_exports (decoder, module);
      break;
    case WO_SECTION_START:
      read_start (decoder, module);
      break;
    case WO_SECTION_ELEMENT:
      FOR_EACH_ENTRY (decoder, WASM_MOST_ELEMENTS, "element segments")
        add_element_segment (decoder, module);
      break;
    case WO_SECTION_DATA_COUNT:
      module->data_count = wo_take_u32 (decoder);
      wo_check_limit (decoder, at, module->data_count, WASM_MOST_ENTRIES,
                      "data segments");
      break;
    case WO_SECTION_CODE:
      read_code (decoder, module);
      break;
    case WO_SECTION_DATA:
      FOR_EACH_ENTRY (decoder, WASM_MOST_ENTRIES, "data segments")
        add_data_segment (decoder, module);
      break;
    }
}
