/* The part of clean.cc that is built without the sanitizers.  */

#include <setjmp.h>
#include <string.h>

/* The linker has this memchr checked, as it has any of the program's.  */
void
use_stack (void)
{
  char room[32768] = "";
  void *(*volatile find) (const void *, int, size_t) = memchr;
  find (room, 1, sizeof room);
}

void
jump_unchecked (jmp_buf place)
{
  longjmp (place, 1);
}

void
jump_over (void (*function) (jmp_buf))
{
  jmp_buf place;
  if (!setjmp (place))
    function (place);
}
