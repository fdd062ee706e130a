/* Growable arrays and obstacks, over libiberty's allocators.  */

#ifndef WO_CONTAINERS_H
#define WO_CONTAINERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* GCC's headers bring their own copies of these three.  */
#ifndef GCC_SYSTEM_H
#define HAVE_DECL_BASENAME 1
#include <libiberty/libiberty.h>
#include <libiberty/hashtab.h>
#include <obstack.h>
#define obstack_chunk_alloc xmalloc
#define obstack_chunk_free free
#endif

/* An array of TYPE that is empty when zeroed.  With no capacity, any items
   that it has are borrowed, and are copied before it grows.  */
#define WO_VEC(type)                                                          \
  struct                                                                      \
  {                                                                           \
    type *items;                                                              \
    unsigned count, capacity;                                                 \
  }

/* Return room for more than the COUNT ITEMS of SIZE bytes, which it holds.  */

static inline void *
wo_grow (void *items, unsigned count, unsigned *capacity, size_t size)
{
  bool is_own = *capacity;
  *capacity = 2 * count + 8;
  if (is_own)
    return xrealloc (items, *capacity * size);
  void *own = xmalloc (*capacity * size);
  return count ? memcpy (own, items, count * size) : own;
}

/* ITEM must not itself read VEC.  */
#define WO_PUSH(vec, item)                                                    \
  ((vec).count >= (vec).capacity                                              \
       ? (void) ((vec).items = (__typeof__ ((vec).items)) wo_grow (           \
                     (void *) (vec).items, (vec).count, &(vec).capacity,      \
                     sizeof (__typeof__ (*(vec).items))))                     \
       : (void) 0,                                                            \
   (void) ((vec).items[(vec).count++] = (item)))
#define WO_POP(vec) ((vec).items[--(vec).count])
#define WO_LAST(vec) ((vec).items[(vec).count - 1])
#define WO_FREE(vec)                                                          \
  (free ((vec).capacity ? (vec).items : NULL), (vec).items = NULL,            \
   (vec).count = (vec).capacity = 0)

static inline void *
wo_zeroed (struct obstack *storage, size_t size)
{
  /* The analyser takes the alignment in <obstack.h> for a null result.
     NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker) */
  return memset (obstack_alloc (storage, size), 0, size);
}

#define WO_ROUND_UP(size, align) ((-1 + (size) + (align)) / (align) * (align))

#endif
