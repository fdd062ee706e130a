/* Writing and reading the primitives of WebAssembly's binary format.  */

#include "support/bytes.h"

#include <stdlib.h>
#include <string.h>

#include <libiberty/libiberty.h>

/* Each byte of a LEB holds seven bits of the value and a flag.  */
enum
{
  LEB_BITS = 7,
  LEB_VALUE = 0x7f,
  LEB_SIGN = 0x40,
  LEB_MORE = 0x80
};

/* Make BYTES longer by SIZE, and return the start of the new part.  */
static unsigned char *
extend (struct wo_bytes *bytes, size_t size)
{
  if (size > bytes->capacity - bytes->size)
    {
      bytes->capacity = 2 * bytes->capacity + size + 32;
      bytes->data = xrealloc (bytes->data, bytes->capacity);
    }
  bytes->size += size;
  return bytes->data + bytes->size - size;
}

void
wo_put_byte (struct wo_bytes *bytes, unsigned byte)
{
  *extend (bytes, 1) = byte;
}

void
wo_put_bytes (struct wo_bytes *bytes, const void *data, size_t size)
{
  if (size != 0)
    memcpy (extend (bytes, size), data, size);
}

void
wo_put_uleb (struct wo_bytes *bytes, uint64_t value)
{
  for (; value > LEB_VALUE; value >>= LEB_BITS)
    wo_put_byte (bytes, (value & LEB_VALUE) | LEB_MORE);
  wo_put_byte (bytes, value);
}

void
wo_put_sleb (struct wo_bytes *bytes, int64_t value)
{
  for (; value < -LEB_SIGN || value >= LEB_SIGN; value >>= LEB_BITS)
    wo_put_byte (bytes, (value & LEB_VALUE) | LEB_MORE);
  wo_put_byte (bytes, value & LEB_VALUE);
}

static void
put_padded_leb (struct wo_bytes *bytes, int64_t value)
{
  for (int i = 1; i < WO_PADDED_LEB_SIZE; i++, value >>= LEB_BITS)
    wo_put_byte (bytes, (value & LEB_VALUE) | LEB_MORE);
  wo_put_byte (bytes, value & LEB_VALUE);
}

void
wo_put_padded_uleb (struct wo_bytes *bytes, uint32_t value)
{
  put_padded_leb (bytes, value);
}

void
wo_put_padded_sleb (struct wo_bytes *bytes, int32_t value)
{
  put_padded_leb (bytes, value);
}

void
wo_put_u32 (struct wo_bytes *bytes, uint32_t value)
{
  for (int shift = 0; shift < 32; shift += 8)
    wo_put_byte (bytes, (value >> shift) & 0xff);
}

void
wo_put_name (struct wo_bytes *bytes, const char *name)
{
  size_t length = strlen (name);
  wo_put_uleb (bytes, length);
  wo_put_bytes (bytes, name, length);
}

void
wo_put_sized (struct wo_bytes *bytes, const struct wo_bytes *payload)
{
  wo_put_uleb (bytes, payload->size);
  wo_put_bytes (bytes, payload->data, payload->size);
}

void
wo_put_section (struct wo_bytes *bytes, unsigned id,
                const struct wo_bytes *payload)
{
  wo_put_byte (bytes, id);
  wo_put_sized (bytes, payload);
}

void
wo_put_rest (struct wo_bytes *bytes, const struct wo_reader *reader)
{
  wo_put_bytes (bytes, reader->next, wo_remaining (reader));
}

bool
wo_put_stream (struct wo_bytes *bytes, FILE *file)
{
  char buffer[1 << 16];
  for (size_t size; (size = fread (buffer, 1, sizeof buffer, file)) != 0;)
    wo_put_bytes (bytes, buffer, size);
  return !ferror (file);
}

void
wo_bytes_free (struct wo_bytes *bytes)
{
  free (bytes->data);
  *bytes = (struct wo_bytes){ 0 };
}

struct wo_reader
wo_read_bytes (const struct wo_bytes *bytes)
{
  return (struct wo_reader){ bytes->data, bytes->data + bytes->size, false };
}

struct wo_reader
wo_read_text (const char *text)
{
  const unsigned char *start = (const unsigned char *) text;
  return (struct wo_reader){ start, start + strlen (text), false };
}

static unsigned
fail (struct wo_reader *reader)
{
  reader->next = reader->end;
  reader->failed = true;
  return 0;
}

unsigned
wo_get_byte (struct wo_reader *reader)
{
  return reader->next < reader->end ? *reader->next++ : fail (reader);
}

static uint64_t
get_leb (struct wo_reader *reader, bool is_signed)
{
  uint64_t value = 0;
  for (unsigned shift = 0; shift < 64 && reader->next < reader->end;)
    {
      unsigned byte = *reader->next++;
      value |= (uint64_t) (byte & LEB_VALUE) << shift;
      shift += LEB_BITS;
      if (byte & LEB_MORE)
        continue;
      if (is_signed && (byte & LEB_SIGN) && shift < 64)
        value |= UINT64_MAX << shift;
      return value;
    }
  return fail (reader);
}

uint64_t
wo_get_uleb (struct wo_reader *reader)
{
  return get_leb (reader, false);
}

int64_t
wo_get_sleb (struct wo_reader *reader)
{
  return get_leb (reader, true);
}

uint32_t
wo_get_u32 (struct wo_reader *reader)
{
  struct wo_reader field = wo_get_bytes (reader, 4);
  uint32_t value = 0;
  for (int shift = 0; shift < 32; shift += 8)
    value |= (uint32_t) wo_get_byte (&field) << shift;
  return value;
}

size_t
wo_get_count (struct wo_reader *reader)
{
  uint64_t count = wo_get_uleb (reader);
  return count <= wo_remaining (reader) ? count : fail (reader);
}

struct wo_reader
wo_get_bytes (struct wo_reader *reader, size_t size)
{
  if (size > wo_remaining (reader))
    size = fail (reader);
  reader->next += size;
  return (struct wo_reader){ reader->next - size, reader->next,
                             reader->failed };
}

struct wo_reader
wo_get_sized (struct wo_reader *reader)
{
  return wo_get_bytes (reader, wo_get_count (reader));
}

bool
wo_get_header (struct wo_reader *reader)
{
  struct wo_reader header = wo_get_bytes (reader, WO_WASM_HEADER_SIZE);
  return !header.failed
         && memcmp (header.next, WO_WASM_HEADER, WO_WASM_HEADER_SIZE) == 0;
}

bool
wo_get_section (struct wo_reader *reader, unsigned *id,
                struct wo_reader *payload)
{
  if (wo_remaining (reader) == 0)
    return false;
  *id = wo_get_byte (reader);
  *payload = wo_get_sized (reader);
  return !reader->failed;
}

bool
wo_reader_equals (const struct wo_reader *reader, const char *text)
{
  return wo_same_bytes (*reader, wo_read_text (text));
}

bool
wo_same_bytes (struct wo_reader a, struct wo_reader b)
{
  size_t size = wo_remaining (&a);
  return size == wo_remaining (&b)
         && (!size || !memcmp (a.next, b.next, size));
}

bool
wo_reader_starts (struct wo_reader reader, const char *text)
{
  struct wo_reader start = wo_get_bytes (&reader, strlen (text));
  return wo_reader_equals (&start, text);
}

struct wo_reader
wo_get_terminated (struct wo_reader *reader)
{
  struct wo_reader text = wo_get_bytes (
      reader, strnlen ((const char *) reader->next, wo_remaining (reader)));
  wo_get_byte (reader);
  return text;
}

void
wo_put_sized_rest (struct wo_bytes *bytes, struct wo_reader reader)
{
  wo_put_uleb (bytes, wo_remaining (&reader));
  wo_put_rest (bytes, &reader);
}

struct wo_bytes *
wo_add_item (struct wo_list *list)
{
  list->count++;
  return &list->bytes;
}

void
wo_put_list (struct wo_bytes *bytes, struct wo_list *list)
{
  wo_put_uleb (bytes, list->count);
  wo_put_bytes (bytes, list->bytes.data, list->bytes.size);
  wo_bytes_free (&list->bytes);
  list->count = 0;
}
