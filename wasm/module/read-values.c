/* Reading numbers, names and types strictly, and recording faults.  */

#include <stdarg.h>

#include "wasm/module/read.h"

void
wo_reject (struct wasm_decoder *decoder, const unsigned char *at,
           const char *format, ...)
{
  decoder->in.next = decoder->in.end;
  if (decoder->error)
    return;
  va_list arguments;
  va_start (arguments, format);
  decoder->error = xvasprintf (format, arguments);
  va_end (arguments);
  decoder->fault = at;
}

void
wo_refuse (struct wasm_decoder *decoder, const unsigned char *at,
           const char *what, const char *proposal)
{
  wo_reject (decoder, at, "%s needs the %s proposal, which is not supported",
             what, proposal);
}

bool
wo_check_limit (struct wasm_decoder *decoder, const unsigned char *at,
                uint64_t number, uint32_t limit, const char *what)
{
  if (number > limit)
    wo_reject (decoder, at, "%lu %s, above WebAssembly engines' limit of %u",
               (unsigned long) number, what, limit);
  return number <= limit;
}

bool
wo_check_index (struct wasm_decoder *decoder, const unsigned char *at,
                uint32_t index, uint32_t count, const char *what)
{
  if (index >= count)
    wo_reject (decoder, at, "there is no %s %u", what, index);
  return index < count;
}

/* A LEB may be padded, but not past the bytes that WIDTH bits need, and the
   spare bits of that last byte must be zeros or copies of the sign.  */

static uint64_t
take_leb (struct wasm_decoder *decoder, unsigned width, bool is_signed)
{
  const unsigned char *at = decoder->in.next;
  uint64_t value = 0;
  for (unsigned shift = 0; shift < width; shift += 7)
    {
      unsigned byte = wo_take_byte (decoder);
      value |= (uint64_t) (byte & 0x7f) << shift;
      if (byte & 0x80)
        continue;
      if (shift + 7 > width)
        {
          unsigned used = width - shift - is_signed, spare = byte >> used;
          if (spare != 0 && !(is_signed && spare == 0x7fu >> used))
            wo_reject (decoder, at, "a number does not fit in %u bits", width);
        }
      if (is_signed && (byte & 0x40) && shift + 7 < 64)
        value |= UINT64_MAX << (shift + 7);
      return decoder->error ? 0 : value;
    }
  wo_reject (decoder, at, "a %u-bit number takes too many bytes", width);
  return 0;
}

uint32_t
wo_take_u32 (struct wasm_decoder *decoder)
{
  if (decoder->in.next < decoder->in.end && *decoder->in.next < 0x80)
    return *decoder->in.next++;
  return take_leb (decoder, 32, false);
}

int64_t
wo_take_signed (struct wasm_decoder *decoder, unsigned width)
{
  return take_leb (decoder, width, true);
}

uint32_t
wo_take_index (struct wasm_decoder *decoder, uint32_t count, const char *what)
{
  const unsigned char *at = decoder->in.next;
  uint32_t index = wo_take_u32 (decoder);
  return wo_check_index (decoder, at, index, count, what) ? index : 0;
}

uint32_t
wo_take_count (struct wasm_decoder *decoder, uint32_t limit, const char *what)
{
  const unsigned char *at = decoder->in.next;
  uint32_t count = wo_take_u32 (decoder);
  if (wo_check_limit (decoder, at, count, limit, what)
      && count > wo_remaining (&decoder->in))
    wo_reject (decoder, at,
               "unexpected end: %u %s are due, and %lu bytes left", count,
               what, (unsigned long) wo_remaining (&decoder->in));
  return decoder->error ? 0 : count;
}

struct wasm_span
wo_take_bytes (struct wasm_decoder *decoder, uint32_t size)
{
  if (size > wo_remaining (&decoder->in))
    {
      wo_reject (decoder, decoder->in.end, "unexpected end");
      size = 0;
    }
  decoder->in.next += size;
  return (struct wasm_span){ decoder->in.next - size, size };
}

struct wasm_span
wo_take_sized (struct wasm_decoder *decoder)
{
  return wo_take_bytes (decoder, wo_take_count (decoder, UINT32_MAX, "bytes"));
}

/* The length of the UTF-8 character at TEXT, or 0 if it is malformed.  */

static unsigned
character_length (const unsigned char *text, size_t left)
{
  static const uint32_t least[] = { [2] = 0x80, [3] = 0x800, [4] = 0x10000 };
  if (text[0] < 0x80)
    return 1;
  unsigned length = __builtin_clz (~((unsigned) text[0] << 24));
  if (length < 2 || length > 4 || length > left)
    return 0;
  uint32_t code = text[0] & 0x7f >> length;
  for (unsigned i = 1; i < length; i++)
    {
      if (text[i] >> 6 != 2)
        return 0;
      code = code << 6 | (text[i] & 0x3f);
    }
  bool is_surrogate = code >= 0xd800 && code < 0xe000;
  return code < least[length] || code > 0x10ffff || is_surrogate ? 0 : length;
}

struct wasm_name
wo_take_name (struct wasm_decoder *decoder, struct obstack *storage)
{
  struct wasm_span span = wo_take_sized (decoder);
  for (uint32_t i = 0, length; i < span.size; i += length)
    if (!(length = character_length (span.data + i, span.size - i)))
      {
        wo_reject (decoder, span.data + i, "a name is not valid UTF-8");
        span.size = 0;
      }
  return (struct wasm_name){ obstack_copy0 (storage, span.data, span.size),
                             span.size };
}

enum wasm_type
wo_take_type (struct wasm_decoder *decoder)
{
  const unsigned char *at = decoder->in.next;
  unsigned code = wo_take_byte (decoder);
  switch (code)
    {
    case WASM_TYPE_V128 ... WASM_TYPE_I32:
    case WASM_TYPE_FUNCREF:
    case WASM_TYPE_EXTERNREF:
    case WASM_TYPE_EXNREF:
      return code;
    case 0x63 ... 0x64:
      wo_refuse (decoder, at, "a typed reference", "function-references");
      break;
    case 0x6a ... 0x6e:
    case 0x71 ... 0x74:
      wo_refuse (decoder, at, "this reference type", "gc");
      break;
    case 0x68:
    case 0x75:
      wo_refuse (decoder, at, "a continuation", "stack-switching");
      break;
    default:
      wo_reject (decoder, at, "0x%02x is not a type", code);
    }
  return WASM_TYPE_I32;
}

enum wasm_type
wo_take_reference_type (struct wasm_decoder *decoder)
{
  const unsigned char *at = decoder->in.next;
  enum wasm_type type = wo_take_type (decoder);
  if (wo_is_reference (type))
    return type;
  wo_reject (decoder, at, "%s is not a reference type",
             wo_wasm_type_name (type));
  return WASM_TYPE_FUNCREF;
}

struct wasm_global
wo_declared_global (struct wo_reader bytes)
{
  struct wasm_global global = { .type = wo_get_byte (&bytes) };
  global.is_mutable = wo_get_byte (&bytes);
  enum wasm_op op = global.value.op = wo_op_with_code (wo_get_byte (&bytes));
  if (op == WASM_REF_NULL)
    global.value.index = wo_get_byte (&bytes);
  else if (op == WASM_I32_CONST)
    global.value.bits[0] = (uint32_t) wo_get_sleb (&bytes);
  else if (op == WASM_I64_CONST)
    global.value.bits[0] = wo_get_sleb (&bytes);
  else
    for (int i = 0; i < (op == WASM_F64_CONST ? 2 : 1); i++)
      global.value.bits[0] |= (uint64_t) wo_get_u32 (&bytes) << 32 * i;
  return global;
}

struct wasm_table
wo_declared_table (struct wo_reader bytes)
{
  struct wasm_table table = { .type = wo_get_byte (&bytes) };
  table.limits.has_maximum = wo_get_byte (&bytes) & WASM_HAS_MAXIMUM;
  table.limits.minimum = wo_get_uleb (&bytes);
  table.limits.maximum = wo_get_uleb (&bytes);
  return table;
}
