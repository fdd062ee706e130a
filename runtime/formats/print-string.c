/* vsnprintf, which libc's other functions for strings call.  */

#include <stdio.h>

#include "runtime/formats/print.h"

OFFERED int
vsnprintf (char *restrict text, size_t size, const char *restrict format,
           va_list arguments)
{
  struct output output = { .next = text, .room = size ? size - 1 : 0 };
  int length = __wasmopt_print (&output, format, arguments);
  if (size)
    *output.next = 0;
  return length;
}
