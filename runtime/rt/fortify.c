/* The functions behind __builtin___memcpy_chk and its kin, which are told the
   ROOM at their destination and stop the program rather than overrun it.  All
   are weak, since programs that use the builtins often bring their own.  */

#define _GNU_SOURCE
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WEAK __attribute__ ((weak))

WEAK _Noreturn void
__chk_fail (void)
{
  static const char message[] = "buffer overflow detected\n";
  write (STDERR_FILENO, message, sizeof message - 1);
  abort ();
}

static void
require (size_t needed, size_t room)
{
  if (needed > room)
    __chk_fail ();
}

#define CHECKED(type, name, source_type)                                      \
  WEAK type *__##name##_chk (type *to, source_type from, size_t size,         \
                             size_t room)                                     \
  {                                                                           \
    require (size, room);                                                     \
    return name (to, from, size);                                             \
  }

CHECKED (void, memcpy, const void *)
CHECKED (void, mempcpy, const void *)
CHECKED (void, memmove, const void *)
CHECKED (void, memset, int)
CHECKED (char, strncpy, const char *)
CHECKED (char, stpncpy, const char *)

WEAK char *
__stpcpy_chk (char *to, const char *from, size_t room)
{
  require (strlen (from) + 1, room);
  return stpcpy (to, from);
}

WEAK char *
__strcpy_chk (char *to, const char *from, size_t room)
{
  size_t size = strlen (from) + 1;
  require (size, room);
  return memcpy (to, from, size);
}

WEAK char *
__strncat_chk (char *to, const char *from, size_t most, size_t room)
{
  require (strlen (to) + strnlen (from, most) + 1, room);
  return strncat (to, from, most);
}

WEAK char *
__strcat_chk (char *to, const char *from, size_t room)
{
  size_t length = strlen (to), size = strlen (from) + 1;
  require (length + size, room);
  memcpy (to + length, from, size);
  return to;
}

WEAK int
__vsnprintf_chk (char *to, size_t size, int level, size_t room,
                 const char *format, va_list arguments)
{
  (void) level;
  require (size, room);
  return vsnprintf (to, size, format, arguments);
}

WEAK int
__vsprintf_chk (char *to, int level, size_t room, const char *format,
                va_list arguments)
{
  (void) level;
  int length = vsnprintf (to, room < __INT_MAX__ ? room : __INT_MAX__, format,
                          arguments);
  if (length >= 0)
    require (length + 1U, room);
  return length;
}

WEAK int
__snprintf_chk (char *to, size_t size, int level, size_t room,
                const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  int length = __vsnprintf_chk (to, size, level, room, format, arguments);
  va_end (arguments);
  return length;
}

WEAK int
__sprintf_chk (char *to, int level, size_t room, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  int length = __vsprintf_chk (to, level, room, format, arguments);
  va_end (arguments);
  return length;
}
