/* Stepping in before a function of the running compiler, where GCC has no hook
   for it.  Only this process's memory changes.  */

#ifndef WO_PLUGIN_DETOUR_H
#define WO_PLUGIN_DETOUR_H

#include <stdbool.h>

struct wo_detour
{
  void *function;
  /* A jump to the replacement, or the bytes that this has displaced.  */
  unsigned char spare[12];
};

/* Send the calls of FUNCTION to REPLACEMENT.  On failure, set errno and return
   false.  */
bool wo_start_detour (struct wo_detour *detour, void *function,
                      void *replacement);

/* Close DETOUR, so that its function can be called; or open it again.  */
void wo_toggle_detour (struct wo_detour *detour);

#endif
