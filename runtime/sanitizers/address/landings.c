/* Results of a size that only the call tells.  A buffer that is too small is a
   fault only if the result overflows it, and by then the report must still be
   possible.  So such a result goes elsewhere first.  */

#include <string.h>

#include "runtime/sanitizers/address/address.h"

void *
landing_for (void *buffer, size_t size)
{
  if (is_usable ((uintptr_t) buffer, size) || size > PTRDIFF_MAX / 2)
    return buffer;
  return take_own (size);
}

void
deliver (const char *entry, void *buffer, void *landing, size_t size)
{
  check_range (entry, buffer, size, true);
  if (landing == buffer)
    return;
  memcpy (buffer, landing, size);
  release_own (landing);
}
