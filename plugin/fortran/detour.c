#include "plugin/fortran/detour.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

bool
wo_start_detour (struct wo_detour *detour, void *function, void *replacement)
{
  /* movabs $REPLACEMENT, %rax; jmp *%rax  */
  *detour = (struct wo_detour){ function, { 0x48, 0xb8, [10] = 0xff, 0xe0 } };
  memcpy (detour->spare + 2, &replacement, sizeof replacement);

  size_t before = (uintptr_t) function % getpagesize ();
  if (mprotect ((char *) function - before, before + sizeof detour->spare,
                PROT_READ | PROT_WRITE | PROT_EXEC))
    return false;
  wo_toggle_detour (detour);
  return true;
}

void
wo_toggle_detour (struct wo_detour *detour)
{
  unsigned char displaced[sizeof detour->spare];
  memcpy (displaced, detour->function, sizeof displaced);
  memcpy (detour->function, detour->spare, sizeof displaced);
  memcpy (detour->spare, displaced, sizeof displaced);
}
