/* What the compiler and the link step share of an object's notes.  */

#include "wasm/format/object-notes.h"

#include "support/arguments.h"
#include "support/containers.h"

#define PRINTS 0, WO_PRINTS_UNSEEN
/* Only the build for long double rounds every number that it reads rightly.
   The one for double fails on 0x1.00000000000008000001p0.  */
#define READS WO_CONVERTS_LONG_DOUBLE, 0
/* Every build of scanf holds the code to read floating-point numbers, and the
   one for doubles is the smallest.  */
#define SCANS WO_CONVERTS_DOUBLE, WO_CONVERTS_LONG_DOUBLE

static const struct wo_converter converters[] = {
  { "printf", 0, PRINTS },    { "vprintf", 0, PRINTS },
  { "iprintf", 0, PRINTS },   { "__small_printf", 0, PRINTS },
  { "fprintf", 1, PRINTS },   { "vfprintf", 1, PRINTS },
  { "dprintf", 1, PRINTS },   { "vdprintf", 1, PRINTS },
  { "sprintf", 1, PRINTS },   { "vsprintf", 1, PRINTS },
  { "asprintf", 1, PRINTS },  { "vasprintf", 1, PRINTS },
  { "snprintf", 2, PRINTS },  { "vsnprintf", 2, PRINTS },
  { "wprintf", -1, PRINTS },  { "vwprintf", -1, PRINTS },
  { "fwprintf", -1, PRINTS }, { "vfwprintf", -1, PRINTS },
  { "swprintf", -1, PRINTS }, { "vswprintf", -1, PRINTS },
  { "scanf", 0, SCANS },      { "vscanf", 0, SCANS },
  { "fscanf", 1, SCANS },     { "vfscanf", 1, SCANS },
  { "sscanf", 1, SCANS },     { "vsscanf", 1, SCANS },
  { "wscanf", -1, SCANS },    { "vwscanf", -1, SCANS },
  { "fwscanf", -1, SCANS },   { "vfwscanf", -1, SCANS },
  { "swscanf", -1, SCANS },   { "vswscanf", -1, SCANS },
  { "strtof", -1, READS },    { "strtof_l", -1, READS },
  { "strtod", -1, READS },    { "strtod_l", -1, READS },
  { "wcstof", -1, READS },    { "wcstod", -1, READS },
  { "strtold", -1, READS },   { "strtold_l", -1, READS },
  { "wcstold", -1, READS },   { "__floatscan", -1, READS },
};

const struct wo_converter *
wo_find_converter (const char *name)
{
  const char *aliased = after_prefix (name, "__isoc99_");
  if (aliased)
    name = aliased;
  for (size_t i = 0; i < ARRAY_SIZE (converters); i++)
    if (strcmp (converters[i].name, name) == 0)
      return &converters[i];
  return NULL;
}

unsigned
wo_uses_of_format (const struct wo_converter *converter, const char *format)
{
  unsigned floating = converter->unseen == WO_PRINTS_UNSEEN
                          ? WO_CONVERTS_DOUBLE
                          : WO_CONVERTS_LONG_DOUBLE;
  unsigned uses = 0;
  while ((format = strchr (format, '%')))
    {
      /* A "%%" is taken for the start of a conversion too, which is safe, and
         right where it lies in a set of scanf's.  */
      format++;
      size_t length = strspn (format, "0123456789$*.#+-' IhljztLqm");
      if (format[length] && strchr ("aAeEfFgG", format[length]))
        uses |= floating;
      if (memchr (format, 'L', length))
        uses |= WO_CONVERTS_LONG_DOUBLE;
    }
  return uses;
}

uint32_t
wo_seal_of (struct wo_reader object)
{
  uint32_t seal = UINT32_MAX;
  struct wo_reader payload;
  wo_get_header (&object);
  for (unsigned id; wo_get_section (&object, &id, &payload);)
    if (id == WO_SECTION_CODE || id == WO_SECTION_DATA)
      seal = xcrc32 (payload.next, (int) wo_remaining (&payload), seal);
  return seal;
}

void
wo_put_note (struct wo_bytes *object, const char *name,
             const struct wo_bytes *body)
{
  struct wo_bytes note = { 0 };
  wo_put_name (&note, name);
  wo_put_uleb (&note, WO_OBJECT_NOTES_VERSION);
  wo_put_u32 (&note, wo_seal_of (wo_read_bytes (object)));
  wo_put_bytes (&note, body->data, body->size);
  wo_put_section (object, WO_SECTION_CUSTOM, &note);
  wo_bytes_free (&note);
}

bool
wo_open_note (struct wo_reader *note, uint32_t seal)
{
  return wo_get_uleb (note) == WO_OBJECT_NOTES_VERSION
         && wo_get_u32 (note) == seal && !note->failed;
}
