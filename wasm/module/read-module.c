/* Reading a whole module: its header, the order of its sections, and where a
   fault lies.  */

#include "wasm/module/read.h"

enum
{
  MAGIC_SIZE = 4
};

/* By id: what a section is called, and its place in the order.  */
static const struct
{
  const char *name;
  unsigned place;
} sections[] = {
  [WO_SECTION_CUSTOM] = { "custom", 0 },
  [WO_SECTION_TYPE] = { "type", 1 },
  [WO_SECTION_IMPORT] = { "import", 2 },
  [WO_SECTION_FUNCTION] = { "function", 3 },
  [WO_SECTION_TABLE] = { "table", 4 },
  [WO_SECTION_MEMORY] = { "memory", 5 },
  [WO_SECTION_TAG] = { "tag", 6 },
  [WO_SECTION_GLOBAL] = { "global", 7 },
  [WO_SECTION_EXPORT] = { "export", 8 },
  [WO_SECTION_START] = { "start", 9 },
  [WO_SECTION_ELEMENT] = { "element", 10 },
  [WO_SECTION_DATA_COUNT] = { "data count", 11 },
  [WO_SECTION_CODE] = { "code", 12 },
  [WO_SECTION_DATA] = { "data", 13 },
};

uint32_t
wo_count_of (const struct wasm_module *module, enum wasm_kind kind)
{
  const uint32_t counts[WASM_KIND_COUNT]
      = { module->functions.count, module->tables.count,
          module->memories.count, module->globals.count, module->tags.count };
  return counts[kind];
}

const char *
wo_kind_name (enum wasm_kind kind)
{
  static const char *const names[WASM_KIND_COUNT]
      = { "function", "table", "memory", "global", "tag" };
  return names[kind];
}

bool
wo_looks_like_wasm (const unsigned char *file, size_t size)
{
  return size > 0 && file[0] == '\0';
}

/* Make the fault of PART, which is WHERE, that of FILE.  WHERE is freed.  */

static void
pass_on_fault (struct wasm_decoder *file, struct wasm_decoder *part,
               char *where)
{
  wo_reject (file, part->fault, "in %s: %s", where, part->error);
  free (part->error);
  free (where);
}

static void
read_header (struct wasm_decoder *file)
{
  const unsigned char *start = file->in.next;
  for (unsigned i = 0; i < MAGIC_SIZE; i++)
    if (wo_take_byte (file) != (unsigned char) WO_WASM_HEADER[i])
      wo_reject (file, start + i, "this is not a WebAssembly binary module");
  struct wasm_decoder field = wo_open_span (wo_take_bytes (file, 4));
  const unsigned char *at = field.in.next;
  uint32_t version = wo_get_u32 (&field.in);
  if (version >> 16 == 1)
    wo_refuse (file, at, "a component", "component-model");
  else if (version != 1)
    wo_reject (file, at, "the version is %u, and not 1", version);
}

static void
read_sections (struct wasm_decoder *file, struct wasm_module *module)
{
  enum wo_section_id last = WO_SECTION_CUSTOM;
  while (wo_remaining (&file->in))
    {
      const unsigned char *at = file->in.next;
      unsigned id = wo_take_byte (file);
      if (id >= ARRAY_SIZE (sections))
        {
          wo_reject (file, at, "%u is not the id of a section", id);
          return;
        }
      if (id && id == last)
        wo_reject (file, at, "there is a second %s section",
                   sections[id].name);
      if (id && sections[id].place < sections[last].place)
        wo_reject (file, at, "the %s section must come before the %s section",
                   sections[id].name, sections[last].name);
      uint32_t size = wo_take_u32 (file);
      if (size > wo_remaining (&file->in))
        wo_reject (file, file->in.end,
                   "unexpected end: the %s section lacks %lu of its %u bytes",
                   sections[id].name,
                   (unsigned long) (size - wo_remaining (&file->in)), size);
      if (file->error)
        return;

      struct wasm_decoder section = wo_open_span (wo_take_bytes (file, size));
      if (id == WO_SECTION_CUSTOM)
        {
          struct wasm_custom_section custom
              = { wo_take_name (&section, &module->storage), .after = last };
          custom.contents
              = wo_take_bytes (&section, wo_remaining (&section.in));
          WO_PUSH (module->custom_sections, custom);
        }
      else
        wo_read_section (&section, module, last = id);
      if (wo_remaining (&section.in))
        wo_reject (&section, section.in.next, "bytes are left over");
      if (section.error)
        pass_on_fault (file, &section,
                       xasprintf ("the %s section", sections[id].name));
    }
}

/* What only the absence of a section can show.  */

static void
check_counts (struct wasm_decoder *file, const struct wasm_module *module)
{
  if (module->functions.count > module->imported[WASM_KIND_FUNCTION]
      && !WO_LAST (module->functions).body.data)
    wo_reject (file, file->in.end, "there are functions and no code section");
  if (module->data_count != WASM_NO_INDEX
      && module->data_count != module->data.count)
    wo_reject (file, file->in.end,
               "the data count is %u, and there are %u segments",
               module->data_count, module->data.count);
}

static void
validate_bodies (struct wasm_decoder *file, struct wasm_module *module)
{
  for (uint32_t i = module->imported[WASM_KIND_FUNCTION];
       i < module->functions.count && !file->error; i++)
    {
      struct wasm_decoder body = wo_validate_body (module, i);
      if (!body.error)
        continue;
      char *name = wo_escape_name (module->functions.items[i].name);
      pass_on_fault (file, &body,
                     *name ? xasprintf ("function %u '%s'", i, name)
                           : xasprintf ("function %u", i));
      free (name);
    }
}

static struct wasm_module *
read_module (const unsigned char *file, size_t size, bool may_be_relaxed,
             char **error, size_t *fault)
{
  struct wasm_module *module = XCNEW (struct wasm_module);
  obstack_init (&module->storage);
  module->file = file;
  module->may_be_relaxed = may_be_relaxed;
  module->start = module->data_count = WASM_NO_INDEX;

  struct wasm_decoder decoder = { .in = { file, file + size } };
  if (size > WASM_LARGEST_MODULE)
    wo_check_limit (&decoder, file + WASM_LARGEST_MODULE, size,
                    WASM_LARGEST_MODULE, "bytes");
  read_header (&decoder);
  read_sections (&decoder, module);
  check_counts (&decoder, module);
  for (unsigned i = 0; !decoder.error && i < module->custom_sections.count;
       i++)
    if (wo_name_is (module->custom_sections.items[i].name, "name"))
      wo_read_names (module, module->custom_sections.items[i].contents);
  validate_bodies (&decoder, module);
  if (!decoder.error)
    return module;

  unsigned long offset = *fault = decoder.fault - file;
  *error = xasprintf ("byte %lu (0x%lx): %s", offset, offset, decoder.error);
  free (decoder.error);
  wo_free_wasm (module);
  return NULL;
}

struct wasm_module *
wo_read_wasm (const unsigned char *file, size_t size, char **error)
{
  size_t fault;
  return read_module (file, size, false, error, &fault);
}

struct wasm_module *
wo_read_linked (const unsigned char *file, size_t size, char **error,
                size_t *fault)
{
  return read_module (file, size, true, error, fault);
}

struct wasm_span *
wo_custom_section (const struct wasm_module *module, const char *name)
{
  for (unsigned i = 0; i < module->custom_sections.count; i++)
    if (wo_name_is (module->custom_sections.items[i].name, name))
      return &module->custom_sections.items[i].contents;
  return NULL;
}

void
wo_free_wasm (struct wasm_module *module)
{
  WO_FREE (module->types);
  WO_FREE (module->imports);
  WO_FREE (module->functions);
  WO_FREE (module->tables);
  WO_FREE (module->memories);
  WO_FREE (module->globals);
  WO_FREE (module->tags);
  WO_FREE (module->exports);
  WO_FREE (module->elements);
  WO_FREE (module->data);
  WO_FREE (module->custom_sections);
  obstack_free (&module->storage, NULL);
  free (module);
}
