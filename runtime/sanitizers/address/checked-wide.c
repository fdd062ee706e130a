/* Checking the functions on wide strings.  */

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

#include "runtime/sanitizers/address/address.h"

#define WIDE(count) total_size (count, sizeof (wchar_t))
#define READS_WIDE(text) check_wide_text (OWN_NAME, text, SIZE_MAX)

size_t
CHECKED (wcslen) (const wchar_t *text)
{
  return READS_WIDE (text);
}

size_t
CHECKED (wcsnlen) (const wchar_t *text, size_t most)
{
  return check_wide_text (OWN_NAME, text, most);
}

CHECK (wchar_t *, wcscpy, (wchar_t * to, const wchar_t *from), (to, from),
       WRITES (to, WIDE (READS_WIDE (from) + 1)))
CHECK (wchar_t *, wcscat, (wchar_t * to, const wchar_t *from), (to, from),
       WRITES (to + READS_WIDE (to), WIDE (READS_WIDE (from) + 1)))
CHECK (wchar_t *, wcsncpy, (wchar_t * to, const wchar_t *from, size_t count),
       (to, from, count),
       (check_wide_text (OWN_NAME, from, count), WRITES (to, WIDE (count))))
CHECK (wchar_t *, wcsncat, (wchar_t * to, const wchar_t *from, size_t most),
       (to, from, most),
       WRITES (to + READS_WIDE (to),
               WIDE (check_wide_text (OWN_NAME, from, most) + 1)))
CHECK (wchar_t *, wcsdup, (const wchar_t *text), (text), READS_WIDE (text))
CHECK (wchar_t *, wmemcpy, (wchar_t * to, const wchar_t *from, size_t count),
       (to, from, count),
       (READS (from, WIDE (count)), WRITES (to, WIDE (count))))
CHECK (wchar_t *, wmemmove, (wchar_t * to, const wchar_t *from, size_t count),
       (to, from, count),
       (READS (from, WIDE (count)), WRITES (to, WIDE (count))))
CHECK (wchar_t *, wmemset, (wchar_t * to, wchar_t value, size_t count),
       (to, value, count), WRITES (to, WIDE (count)))
CHECK (int, wmemcmp, (const wchar_t *a, const wchar_t *b, size_t count),
       (a, b, count), (READS (a, WIDE (count)), READS (b, WIDE (count))))
CHECK (wchar_t *, wcsrchr, (const wchar_t *text, wchar_t wanted),
       (text, wanted), READS_WIDE (text))
CHECK (int, fputws, (const wchar_t *text, FILE *stream), (text, stream),
       (READS (stream, 1), READS_WIDE (text)))

wchar_t *
CHECKED (wcschr) (const wchar_t *text, wchar_t wanted)
{
  GETS (text);
  wchar_t *found = wcschr (text, wanted);
  check_wide_text (OWN_NAME, text,
                   found ? (size_t) (found - text) + 1 : SIZE_MAX);
  return found;
}

static void
check_compared (const char *entry, const wchar_t *a, const wchar_t *b,
                size_t most)
{
  for (size_t i = 0; i < most; i++)
    {
      check_range (entry, &a[i], sizeof *a, false);
      check_range (entry, &b[i], sizeof *b, false);
      if (a[i] != b[i] || !a[i])
        break;
    }
}

CHECK (int, wcscmp, (const wchar_t *a, const wchar_t *b), (a, b),
       check_compared (OWN_NAME, a, b, SIZE_MAX))
CHECK (int, wcsncmp, (const wchar_t *a, const wchar_t *b, size_t most),
       (a, b, most), check_compared (OWN_NAME, a, b, most))

/* Given no buffer, these two only count.  What they store before a bad
   character is of no use.  */
#define STORED (buffer && result != SIZE_MAX ? least (result + 1, count) : 0)

INPUT (size_t, mbstowcs, (wchar_t * buffer, const char *text, size_t count),
       buffer ? WIDE (count) : 0,
       (check_text (OWN_NAME, text, buffer ? count : SIZE_MAX),
        mbstowcs (landing, text, count)),
       WIDE (STORED))
INPUT (size_t, wcstombs, (char *buffer, const wchar_t *text, size_t count),
       buffer ? count : 0,
       (check_wide_text (OWN_NAME, text,
                         buffer ? count / MB_LEN_MAX : SIZE_MAX),
        wcstombs (landing, text, count)),
       STORED)
INPUT (wchar_t *, fgetws, (wchar_t * buffer, int count, FILE *stream),
       count > 0 ? WIDE (count) : 0,
       (READS (stream, 1), fgetws (landing, count, stream) ? buffer : NULL),
       result ? WIDE (wcslen (landing) + 1) : 0)

static int
print_wide (const char *entry, wchar_t *buffer, size_t count,
            const wchar_t *format, va_list arguments)
{
  check_wide_text (entry, format, SIZE_MAX);
  void *landing = landing_for (buffer, WIDE (count));
  int length = vswprintf (landing, count, format, arguments);
  deliver (entry, buffer, landing,
           WIDE (length < 0 ? least (wcsnlen (landing, count) + 1, count)
                            : length + 1u));
  return length;
}

int
CHECKED (vswprintf) (wchar_t *buffer, size_t count, const wchar_t *format,
                     va_list arguments)
{
  return print_wide (OWN_NAME, buffer, count, format, arguments);
}

int
CHECKED (swprintf) (wchar_t *buffer, size_t count, const wchar_t *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  int length = print_wide (OWN_NAME, buffer, count, format, arguments);
  va_end (arguments);
  return length;
}
