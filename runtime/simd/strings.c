/* libc's searches, comparisons and copies, sixteen bytes at a time.  The link
   step offers them to programs that were compiled for speed with SIMD128.

   They read past the end of an object, which is harmless as long as they stay
   within its page of memory.  */

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <wasm_simd128.h>

#include "runtime/posix/layer.h"

#define PAGE_SIZE 65536
#define WIDTH 16

static inline bool
can_read_vector (const void *address)
{
  return (uintptr_t) address % PAGE_SIZE <= PAGE_SIZE - WIDTH;
}

/* A bit for each byte that is equal in A and B.  */

static inline unsigned
equal_bytes (v128_t a, v128_t b)
{
  return wasm_i8x16_bitmask (wasm_i8x16_eq (a, b));
}

/* The distance from START to the first byte that is WANTED, or is zero if
   STOPS_AT_ZERO; at least LIMIT if there is none before that.  */

static inline size_t
search (const void *start, int wanted, bool stops_at_zero, size_t limit)
{
  v128_t pattern = wasm_i8x16_splat ((int8_t) wanted);
  size_t skipped = (uintptr_t) start % WIDTH;
  const char *at = (const char *) start - skipped;
  for (unsigned inside = ~0U << skipped;; inside = ~0U)
    {
      v128_t bytes = wasm_v128_load (at);
      v128_t hits = wasm_i8x16_eq (bytes, pattern);
      if (stops_at_zero)
        hits |= wasm_i8x16_eq (bytes, wasm_i8x16_splat (0));
      unsigned found = wasm_i8x16_bitmask (hits) & inside;
      if (found)
        return at + __builtin_ctz (found) - (const char *) start;
      at += WIDTH;
      if ((size_t) (at - (const char *) start) >= limit)
        return limit;
    }
}

OFFERED size_t
strlen (const char *text)
{
  return search (text, 0, false, SIZE_MAX);
}

OFFERED void *
memchr (const void *start, int byte, size_t size)
{
  size_t distance = size ? search (start, byte, false, size) : 0;
  return distance < size ? (char *) start + distance : NULL;
}

OFFERED char *
strchr (const char *text, int byte)
{
  text += search (text, byte, true, SIZE_MAX);
  return *text == (char) byte ? (char *) text : NULL;
}

static inline int
compare (const unsigned char *a, const unsigned char *b, size_t size,
         bool stops_at_zero)
{
  size_t at = 0;
  while (at < size)
    {
      if (__builtin_expect (
              !can_read_vector (a + at) || !can_read_vector (b + at), 0))
        {
          if (a[at] != b[at] || (stops_at_zero && !a[at]))
            break;
          at++;
          continue;
        }
      v128_t bytes = wasm_v128_load (a + at);
      unsigned go_on = equal_bytes (bytes, wasm_v128_load (b + at));
      if (stops_at_zero)
        go_on &= ~equal_bytes (bytes, wasm_i8x16_splat (0));
      if (go_on != 0xffff)
        {
          at += __builtin_ctz (~go_on);
          break;
        }
      at += WIDTH;
    }
  return at < size ? a[at] - b[at] : 0;
}

OFFERED int
memcmp (const void *a, const void *b, size_t size)
{
  return compare (a, b, size, false);
}

OFFERED int
strcmp (const char *a, const char *b)
{
  return compare ((const void *) a, (const void *) b, SIZE_MAX, true);
}

OFFERED int
strncmp (const char *a, const char *b, size_t size)
{
  return compare ((const void *) a, (const void *) b, size, true);
}

/* Copy SIZE bytes as two pieces of TYPE, which may overlap.  */
#define COPY_ENDS(type)                                                       \
  do                                                                          \
    {                                                                         \
      type first, last;                                                       \
      __builtin_memcpy (&first, from, sizeof first);                          \
      __builtin_memcpy (&last, from + size - sizeof last, sizeof last);       \
      __builtin_memcpy (to, &first, sizeof first);                            \
      __builtin_memcpy (to + size - sizeof last, &last, sizeof last);         \
    }                                                                         \
  while (0)

/* memory.copy is a call into the engine, which only a long copy repays.  */

static inline void *
copy (char *to, const char *from, size_t size)
{
  if (size > 2 * WIDTH)
    __builtin_memmove (to, from, size);
  else if (size >= WIDTH)
    COPY_ENDS (v128_t);
  else if (size >= 8)
    COPY_ENDS (uint64_t);
  else if (size >= 4)
    COPY_ENDS (uint32_t);
  else if (size >= 2)
    COPY_ENDS (uint16_t);
  else if (size)
    *to = *from;
  return to;
}

OFFERED void *
memmove (void *to, const void *from, size_t size)
{
  return copy (to, from, size);
}

OFFERED void *
memcpy (void *to, const void *from, size_t size)
{
  return copy (to, from, size);
}

OFFERED char *
stpcpy (char *to, const char *from)
{
  size_t length = search (from, 0, false, SIZE_MAX);
  return (char *) copy (to, from, length + 1) + length;
}

OFFERED char *
strcpy (char *to, const char *from)
{
  return copy (to, from, search (from, 0, false, SIZE_MAX) + 1);
}
