/* Atomic operations on objects of any size.  Their names are those of GCC's
   builtins, which C cannot define.

   An object that WebAssembly has instructions for must be reached by those,
   since other code may.  Any other is behind the runtime's lock.  */

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "runtime/rt/runtime-lock.h"

bool is_lock_free (size_t size,
                   const void *object) __asm__("__atomic_is_lock_free");
void load (size_t size, void *object, void *result,
           int order) __asm__("__atomic_load");
void store (size_t size, void *object, void *value,
            int order) __asm__("__atomic_store");
void exchange (size_t size, char *object, const char *value, char *result,
               int order) __asm__("__atomic_exchange");
bool compare_exchange (size_t size, void *object, void *expected,
                       void *desired, int success,
                       int failure) __asm__("__atomic_compare_exchange");

bool
is_lock_free (size_t size, const void *object)
{
  return size - 1 < sizeof (uint64_t)
         && !((size | (uintptr_t) object) & (size - 1));
}

static uint64_t
bits_at (const void *place, size_t size)
{
  uint64_t bits = 0;
  memcpy (&bits, place, size);
  return bits;
}

/* Return what OBJECT, which is lock-free, held.  */

static uint64_t
swap (size_t size, void *object, uint64_t expected, uint64_t desired)
{
#define SWAP(type)                                                            \
  __sync_val_compare_and_swap ((type *) object, (type) expected,              \
                               (type) desired)
  return size == 1   ? SWAP (uint8_t)
         : size == 2 ? SWAP (uint16_t)
         : size == 4 ? SWAP (uint32_t)
                     : SWAP (uint64_t);
}

static uint64_t
replace (size_t size, void *object, uint64_t desired)
{
  uint64_t old = 0;
  for (uint64_t found; (found = swap (size, object, old, desired)) != old;)
    old = found;
  return old;
}

void
load (size_t size, void *object, void *result, int)
{
  HOLD_RUNTIME_LOCK;
  memmove (result,
           is_lock_free (size, object)
               ? &(uint64_t){ swap (size, object, 0, 0) }
               : object,
           size);
}

void
store (size_t size, void *object, void *value, int)
{
  HOLD_RUNTIME_LOCK;
  if (is_lock_free (size, object))
    replace (size, object, bits_at (value, size));
  else
    memmove (object, value, size);
}

/* VALUE and RESULT may be one.  */

void
exchange (size_t size, char *object, const char *value, char *result, int)
{
  HOLD_RUNTIME_LOCK;
  if (is_lock_free (size, object))
    memcpy (result,
            &(uint64_t){ replace (size, object, bits_at (value, size)) },
            size);
  else
    for (size_t i = 0; i < size; i++)
      {
        char old = object[i];
        object[i] = value[i];
        result[i] = old;
      }
}

bool
compare_exchange (size_t size, void *object, void *expected, void *desired,
                  int, int)
{
  HOLD_RUNTIME_LOCK;
  if (is_lock_free (size, object))
    {
      uint64_t wanted = bits_at (expected, size);
      uint64_t old = swap (size, object, wanted, bits_at (desired, size));
      if (old != wanted)
        memcpy (expected, &old, size);
      return old == wanted;
    }
  bool equal = memcmp (object, expected, size) == 0;
  memmove (equal ? object : expected, equal ? desired : object, size);
  return equal;
}
