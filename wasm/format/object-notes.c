/* What the compiler and the link step share of an object's notes.  */

#include "wasm/format/object-notes.h"

#include "support/arguments.h"
#include "support/containers.h"
#include "wasm/format/linking.h"

#define PRINTS (WO_PRINTS_FLOATS | WO_PRINTS_RARITIES)
#define SCANS (WO_SCANS_FLOATS | WO_SCANS_RARITIES)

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
};

const struct wo_converter *
wo_find_converter (const char *name)
{
  /* The first is how a wrapper calls it, under --wrap.  */
  static const char *const prefixes[]
      = { "__real_", "__isoc99_", "__isoc23_" };
  for (size_t i = 0; i < ARRAY_SIZE (prefixes); i++)
    if (after_prefix (name, prefixes[i]))
      name += strlen (prefixes[i]);
  for (size_t i = 0; i < ARRAY_SIZE (converters); i++)
    if (strcmp (converters[i].name, name) == 0)
      return &converters[i];
  return NULL;
}

unsigned
wo_uses_of_format (const struct wo_converter *converter, const char *format)
{
  unsigned uses = 0;
  while ((format = strchr (format, '%')))
    {
      /* A "%%" is taken for the start of a conversion too, which is safe, and
         right where it lies in a set of scanf's.  */
      format++;
      size_t length = strspn (format, "0123456789$*.#+-' IhljzZtLqm");
      char letter = format[length];
      if (letter && strchr ("aAeEfFgG", letter))
        uses |= WO_PRINTS_FLOATS | WO_SCANS_FLOATS;
      if (letter == 'C' || letter == 'S' || memchr (format, 'm', length)
          || (strchr ("cs[", letter) && strcspn (format, "lztZ") < length))
        uses |= WO_PRINTS_RARITIES | WO_SCANS_RARITIES;
      if (memchr (format, '$', length))
        uses |= WO_PRINTS_RARITIES;
    }
  return uses & converter->uses;
}

/* The product of two polynomials over GF(2), modulo that of xcrc32.  */

static uint32_t
multiply (uint32_t a, uint32_t b)
{
  uint32_t product = 0;
  for (int bit = 31; bit >= 0; bit--)
    product = (product << 1) ^ (product >> 31 ? 0x04c11db7 : 0)
              ^ (b >> bit & 1 ? a : 0);
  return product;
}

/* Each zero byte multiplies a CRC by x to the eighth.  */

static uint32_t
seal_zeros (uint32_t seal, size_t count)
{
  for (uint32_t power = 1 << 8; count; count >>= 1)
    {
      if (count & 1)
        seal = multiply (seal, power);
      power = multiply (power, power);
    }
  return seal;
}

/* As xcrc32, but eight bytes at a time: a link reads every object's code.  */

static uint32_t
seal_bytes (uint32_t seal, const unsigned char *start,
            const unsigned char *end)
{
  /* The seal of each byte at each place among eight, if the others are 0.  */
  static uint32_t shares[8][256];
  if (!shares[0][1])
    for (int place = 0; place < 8; place++)
      for (int byte = 0; byte < 256; byte++)
        shares[place][byte]
            = xcrc32 ((unsigned char[8]){ byte }, 8 - place, 0);
  for (; end - start >= 8; start += 8)
    seal = shares[0][start[0] ^ seal >> 24]
           ^ shares[1][start[1] ^ (seal >> 16 & 0xff)]
           ^ shares[2][start[2] ^ (seal >> 8 & 0xff)]
           ^ shares[3][start[3] ^ (seal & 0xff)] ^ shares[4][start[4]]
           ^ shares[5][start[5]] ^ shares[6][start[6]] ^ shares[7][start[7]];
  return xcrc32 (start, (int) (end - start), seal);
}

#define FEW_ZEROS 1024

/* DATA is the data section, and INFOS names its segments.  Those of .bss hold
   only zeros, so need not be read, which pays if they are many.  */

static uint32_t
seal_data (uint32_t seal, struct wo_reader data, struct wo_reader infos)
{
  const unsigned char *unsealed = data.next;
  wo_get_uleb (&data);
  for (size_t count = wo_get_count (&infos); count > 0; count--)
    {
      struct wo_reader name = wo_get_sized (&infos);
      wo_get_uleb (&infos);
      wo_get_uleb (&infos);
      /* The flags, and an i32.const with its end.  */
      wo_get_bytes (&data, 2);
      wo_get_sleb (&data);
      wo_get_byte (&data);
      struct wo_reader contents = wo_get_sized (&data);
      if (wo_remaining (&contents) <= FEW_ZEROS
          || !wo_reader_starts (name, ".bss."))
        continue;
      seal = seal_zeros (seal_bytes (seal, unsealed, contents.next),
                         wo_remaining (&contents));
      unsealed = contents.end;
    }
  return seal_bytes (seal, unsealed, data.end);
}

/* The part of OBJECT's linking section that names its segments.  */

static struct wo_reader
find_segment_infos (struct wo_reader object)
{
  struct wo_reader payload, part;
  wo_get_header (&object);
  for (unsigned id; wo_get_section (&object, &id, &payload);)
    {
      if (id != WO_SECTION_CUSTOM)
        continue;
      struct wo_reader name = wo_get_sized (&payload);
      if (!wo_reader_equals (&name, WO_LINKING_SECTION))
        continue;
      wo_get_uleb (&payload);
      while (wo_get_section (&payload, &id, &part))
        if (id == WO_LINKING_SEGMENTS)
          return part;
    }
  return (struct wo_reader){ 0 };
}

uint32_t
wo_seal_of (struct wo_reader object)
{
  uint32_t seal = UINT32_MAX;
  struct wo_reader payload, infos = find_segment_infos (object);
  wo_get_header (&object);
  for (unsigned id; wo_get_section (&object, &id, &payload);)
    if (id == WO_SECTION_CODE)
      seal = seal_bytes (seal, payload.next, payload.end);
    else if (id == WO_SECTION_DATA)
      seal = seal_data (seal, payload, infos);
  return seal;
}

void
wo_put_note (struct wo_bytes *out, const char *name, uint32_t seal,
             const struct wo_bytes *body)
{
  struct wo_bytes note = { 0 };
  wo_put_name (&note, name);
  wo_put_uleb (&note, WO_OBJECT_NOTES_VERSION);
  wo_put_u32 (&note, seal);
  wo_put_bytes (&note, body->data, body->size);
  wo_put_section (out, WO_SECTION_CUSTOM, &note);
  wo_bytes_free (&note);
}

bool
wo_open_note (struct wo_reader *note, uint32_t seal)
{
  return wo_get_uleb (note) == WO_OBJECT_NOTES_VERSION
         && wo_get_u32 (note) == seal && !note->failed;
}
