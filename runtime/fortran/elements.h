/* For the intrinsics that move one element at a time, by a memcpy of its size.
   Engines do memory.copy by a call into their runtime.  */

#include <config.h>

#include <string.h>

static inline __attribute__ ((always_inline)) void *
copy_elements (void *to, const void *from, size_t size)
{
  return size == 8    ? memcpy (to, from, 8)
         : size == 4  ? memcpy (to, from, 4)
         : size == 16 ? memcpy (to, from, 16)
                      : memcpy (to, from, size);
}

#define memcpy copy_elements
