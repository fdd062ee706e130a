/* The functions behind __builtin___printf_chk and its kin.  A stream has no
   room to overrun.  They lie apart from fortify.c, since to name stdout is to
   link it.  */

#include <stdarg.h>
#include <stdio.h>

#define WEAK __attribute__ ((weak))

WEAK int
__vfprintf_chk (FILE *stream, int level, const char *format, va_list arguments)
{
  (void) level;
  return vfprintf (stream, format, arguments);
}

WEAK int
__vprintf_chk (int level, const char *format, va_list arguments)
{
  return __vfprintf_chk (stdout, level, format, arguments);
}

WEAK int
__fprintf_chk (FILE *stream, int level, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  int length = __vfprintf_chk (stream, level, format, arguments);
  va_end (arguments);
  return length;
}

WEAK int
__printf_chk (int level, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  int length = __vfprintf_chk (stdout, level, format, arguments);
  va_end (arguments);
  return length;
}
