/* Reading the name section.  A fault in it leaves the module valid.  */

#include "wasm/module/read.h"

struct wasm_name *
wo_name_slot (const struct wasm_module *module,
              enum wasm_name_subsection subsection, uint32_t index)
{
#define SLOT(list)                                                            \
  (index < module->list.count ? &module->list.items[index].name : NULL)
  switch (subsection)
    {
    case WASM_NAMES_FUNCTIONS:
      return SLOT (functions);
    case WASM_NAMES_TYPES:
      return SLOT (types);
    case WASM_NAMES_TABLES:
      return SLOT (tables);
    case WASM_NAMES_MEMORIES:
      return SLOT (memories);
    case WASM_NAMES_GLOBALS:
      return SLOT (globals);
    case WASM_NAMES_ELEMENTS:
      return SLOT (elements);
    case WASM_NAMES_DATA:
      return SLOT (data);
    case WASM_NAMES_TAGS:
      return SLOT (tags);
    default:
      return NULL;
    }
}

static void
read_map (struct wasm_decoder *decoder, struct wasm_module *module,
          enum wasm_name_subsection subsection)
{
  for (uint32_t left = wo_take_count (decoder, UINT32_MAX, "names");
       left > 0 && !decoder->error; left--)
    {
      struct wasm_name *slot
          = wo_name_slot (module, subsection, wo_take_u32 (decoder));
      struct wasm_name name = wo_take_name (decoder, &module->storage);
      if (slot && !decoder->error)
        *slot = name;
    }
}

static void
read_local_names (struct wasm_decoder *decoder, struct wasm_module *module)
{
  for (uint32_t left = wo_take_count (decoder, UINT32_MAX, "functions");
       left > 0 && !decoder->error; left--)
    {
      uint32_t function = wo_take_u32 (decoder);
      const unsigned char *start = decoder->in.next;
      read_map (decoder, module, WASM_NAMES_LOCALS);
      if (function < module->functions.count && !decoder->error)
        module->functions.items[function].local_names
            = (struct wasm_span){ start, decoder->in.next - start };
    }
}

void
wo_read_names (struct wasm_module *module, struct wasm_span contents)
{
  struct wasm_decoder section = wo_open_span (contents);
  while (wo_remaining (&section.in))
    {
      unsigned id = wo_take_byte (&section);
      struct wasm_decoder decoder = wo_open_span (wo_take_sized (&section));
      if (id == WASM_NAMES_MODULE)
        {
          struct wasm_name name = wo_take_name (&decoder, &module->storage);
          if (!decoder.error)
            module->name = name;
        }
      else if (id == WASM_NAMES_LOCALS)
        read_local_names (&decoder, module);
      else if (wo_name_slot (module, id, 0))
        read_map (&decoder, module, id);
      free (decoder.error);
    }
  free (section.error);
}

char *
wo_escape_name (struct wasm_name name)
{
  char *text = XNEWVEC (char, 3 * (size_t) name.size + 1), *next = text;
  for (uint32_t i = 0; i < name.size; i++)
    {
      unsigned char byte = name.text[i];
      if (byte < ' ' || byte == 0x7f || strchr ("\"'\\", byte))
        next += snprintf (next, 4, "\\%02x", byte);
      else
        *next++ = byte;
    }
  *next = '\0';
  return text;
}
