/* The values that GCC hands to its handlers.  */

#include <stdio.h>
#include <string.h>

#include "runtime/sanitizers/undefined/undefined.h"

unsigned
width_of (const struct type *type)
{
  return type->kind == TYPE_INTEGER ? 1u << (type->details >> 1)
                                    : type->details;
}

/* Copy the bytes of VALUE to the start of TO, which has room for 16.  */

static void
fetch (void *to, const struct type *type, handle value)
{
  size_t size = width_of (type) / CHAR_BIT;
  memcpy (to, size <= sizeof value ? &value : (void *) value, size);
}

static bool
is_signed (const struct type *type)
{
  return type->kind == TYPE_INTEGER && type->details & 1;
}

unsigned __int128
bits_of (const struct type *type, handle value)
{
  unsigned __int128 bits = 0;
  if (type->kind != TYPE_INTEGER)
    return 0;
  fetch (&bits, type, value);
  unsigned spare = 128 - width_of (type);
  return is_signed (type)
             ? (unsigned __int128) ((__int128) (bits << spare) >> spare)
             : bits;
}

bool
is_negative (const struct type *type, handle value)
{
  return is_signed (type) && (__int128) bits_of (type, value) < 0;
}

static long double
float_of (const struct type *type, handle value)
{
  union
  {
    float single;
    double twice;
    long double most;
  } number;
  fetch (&number, type, value);
  return width_of (type) == 32   ? number.single
         : width_of (type) == 64 ? number.twice
                                 : number.most;
}

struct spelling
spell (const struct type *type, handle value)
{
  struct spelling result = { "<unknown>" };
  char *text = result.text;
  unsigned __int128 bits = bits_of (type, value);
  unsigned long long high = bits >> 64, low = bits;
  if (type->kind == TYPE_FLOAT)
    snprintf (text, sizeof result, "%Lg", float_of (type, value));
  else if (type->kind != TYPE_INTEGER)
    return result;
  else if (is_signed (type) && (__int128) bits == (long long) low)
    snprintf (text, sizeof result, "%lld", (long long) low);
  else if (!high)
    snprintf (text, sizeof result, "%llu", low);
  else
    snprintf (text, sizeof result, "0x%016llx%016llx", high, low);
  return result;
}
