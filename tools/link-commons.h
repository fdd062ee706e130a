/* Common symbols whose definitions disagree.  */

#ifndef WASMOPT_TOOLS_LINK_COMMONS_H
#define WASMOPT_TOOLS_LINK_COMMONS_H

#include "support/bytes.h"

struct common
{
  char *name;
  uint32_t size;
  unsigned alignment; /* As a power of two.  */
};

/* All zeros is an empty list.  */
struct commons
{
  struct common *items;
  size_t count, capacity;
};

/* Add to FOUND the common symbols of FILE, an object or an archive.  */
void search_for_commons (struct commons *found, const struct wo_bytes *file);

/* Leave only the symbols whose definitions differ, each with its greatest
   size and alignment.  */
void keep_disputed_commons (struct commons *found);

#endif
