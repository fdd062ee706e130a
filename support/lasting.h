/* Memory for what lasts as long as a command, such as the inputs of a link. */

#ifndef WASMOPT_SUPPORT_LASTING_H
#define WASMOPT_SUPPORT_LASTING_H

#include "support/containers.h"

/* Begin an obstack that is likely to grow large.  */
void wo_begin_large (struct obstack *storage);

/* SIZE bytes, which cannot be freed.  */
void *wo_lasting (size_t size);

/* Move the items of VEC to such memory, from which it then borrows them.  */
#define WO_MAKE_LASTING(vec)                                                  \
  do                                                                          \
    if ((vec).capacity)                                                       \
      {                                                                       \
        size_t size = (vec).count * sizeof *(vec).items;                      \
        void *copy = memcpy (wo_lasting (size), (vec).items, size);           \
        free ((vec).items);                                                   \
        (vec).items = copy;                                                   \
        (vec).capacity = 0;                                                   \
      }                                                                       \
  while (0)

#endif
