/* Checking printf, scanf and their kin: the formats, what the conversions
   point to, and the buffers.  */

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "runtime/sanitizers/address/address.h"

/* Take a length modifier from *FORMAT.  Return the size of the integer that it
   stands for, and set IS_LONG if it is `l'.  */

static size_t
take_length (const char **format, bool *is_long)
{
  const char *first = *format;
  size_t count = strspn (first, "hljztqL");
  *format += count;
  *is_long = count == 1 && *first == 'l';
  if (count && *first == 'h')
    return count == 1 ? sizeof (short) : sizeof (char);
  return count == 2 || (count && strchr ("jqL", *first)) ? sizeof (long long)
                                                         : sizeof (long);
}

/* Take a width or a precision; or return SIZE_MAX if it is negative.  */

static size_t
take_number (const char **format, va_list *arguments)
{
  if (arguments && **format == '*')
    {
      int number = va_arg (*arguments, int);
      ++*format;
      return number < 0 ? SIZE_MAX : (size_t) number;
    }
  size_t number = 0;
  for (; **format >= '0' && **format <= '9'; ++*format)
    number = 10 * number + (**format - '0');
  return number;
}

/* Check the argument of the conversion at FORMAT, after its percent sign.
   Return its last letter, or null if the rest cannot be followed.  */

static const char *
check_printed (const char *entry, const char *format, va_list *arguments)
{
  format += strspn (format, "-+ #0'I");
  take_number (&format, arguments);
  size_t precision = SIZE_MAX;
  if (*format == '.')
    {
      format++;
      precision = take_number (&format, arguments);
    }
  bool is_long;
  size_t size = take_length (&format, &is_long);
  if (!*format || !strchr ("diouxXcCpaAeEfFgGsSnm%", *format))
    return NULL;
  if (strchr ("aAeEfFgG", *format) && format[-1] == 'L')
    (void) va_arg (*arguments, long double);
  else if (strchr ("aAeEfFgG", *format)
           || (size > sizeof (long) && *format != 'n'))
    (void) va_arg (*arguments, long long);
  else if (!strchr ("m%", *format))
    {
      void *pointer = va_arg (*arguments, void *);
      if (*format == 'n')
        check_range (entry, pointer, size, true);
      /* A wide string's precision counts bytes of output.  */
      else if (pointer && (*format == 'S' || (*format == 's' && is_long)))
        check_wide_text (entry, pointer,
                         precision == SIZE_MAX ? SIZE_MAX
                                               : precision / MB_LEN_MAX);
      else if (pointer && *format == 's')
        check_text (entry, pointer, precision);
    }
  return format;
}

static void
check_printing (const char *entry, const char *format, va_list arguments)
{
  check_text (entry, format, SIZE_MAX);
  va_list rest;
  va_copy (rest, arguments);
  while ((format = strchr (format, '%'))
         && (format = check_printed (entry, format + 1, &rest)))
    format++;
  va_end (rest);
}

/* The same, where the output goes to at most ROOM bytes at BUFFER.  */

static void
check_output (const char *entry, char *buffer, size_t room, const char *format,
              va_list arguments)
{
  check_printing (entry, format, arguments);
  if (room <= PAGESIZE && is_usable ((uintptr_t) buffer, room))
    return;
  va_list copy;
  va_copy (copy, arguments);
  int length = vsnprintf (NULL, 0, format, copy);
  va_end (copy);
  if (length >= 0)
    check_range (entry, buffer, least (length + 1u, room), true);
}

/* Check what the conversion at FORMAT has stored.  *COUNT is how many are
   left that did.  Return as check_printed does.  */

static const char *
check_scanned (const char *entry, const char *format, va_list *arguments,
               int *count)
{
  bool stores = *format != '*' && *format != '%', is_long;
  format += *format == '*';
  size_t width = take_number (&format, NULL);
  bool allocates = *format == 'm';
  format += allocates;
  size_t size = take_length (&format, &is_long);
  char letter = *format;
  if (letter == '[')
    {
      format += 1 + (format[1] == '^');
      format = *format ? strchr (format + 1, ']') : NULL;
    }
  if (!format || !letter || !strchr ("diouxXpnaAeEfFgGcs[%", letter))
    return NULL;
  if (!stores)
    return format;
  /* After the last that stored, it is not known how far it came.  */
  if (*count <= 0)
    return NULL;
  *count -= letter != 'n';

  void *pointer = va_arg (*arguments, void *);
  size_t each = is_long ? sizeof (wchar_t) : 1;
  if (allocates)
    size = sizeof pointer;
  else if (letter == 'c')
    size = total_size (width ?: 1, each);
  else if (letter == 's' || letter == '[')
    size = each * (1 + (is_long ? wcslen (pointer) : strlen (pointer)));
  else if (strchr ("aAeEfFgG", letter))
    size = format[-1] == 'L' ? sizeof (long double)
           : is_long         ? sizeof (double)
                             : sizeof (float);
  check_range (entry, pointer, size, true);
  return format;
}

static void
check_scanning (const char *entry, const char *format, va_list arguments,
                int count)
{
  va_list rest;
  va_copy (rest, arguments);
  while ((format = strchr (format, '%'))
         && (format = check_scanned (entry, format + 1, &rest, &count)))
    format++;
  va_end (rest);
}

#define SPREAD(...) __VA_ARGS__

/* Define the checks of NAME and vNAME, whose PARAMETERS and their NAMES end
   with the format.  BEFORE and AFTER the call, they have its ARGUMENTS.  */
#define FORMATS(name, ...) FORMAT_PAIR (name, v##name, __VA_ARGS__)
#define FORMAT_PAIR(name, listed, parameters, names, before, after)           \
  int CHECKED (listed) (SPREAD parameters, va_list arguments)                 \
  {                                                                           \
    CALL_BETWEEN (listed, names, before, after);                              \
    return result;                                                            \
  }                                                                           \
  int CHECKED (name) (SPREAD parameters, ...)                                 \
  {                                                                           \
    va_list arguments;                                                        \
    va_start (arguments, format);                                             \
    CALL_BETWEEN (listed, names, before, after);                              \
    va_end (arguments);                                                       \
    return result;                                                            \
  }

#define CALL_BETWEEN(function, names, before, after)                          \
  before;                                                                     \
  va_list copy;                                                               \
  va_copy (copy, arguments);                                                  \
  int result = function (SPREAD names, copy);                                 \
  va_end (copy);                                                              \
  after

#define PRINTS check_printing (OWN_NAME, format, arguments)
#define FILLS(room) check_output (OWN_NAME, buffer, room, format, arguments)
#define HAS_SCANNED check_scanning (OWN_NAME, format, arguments, result)

FORMATS (printf, (const char *format), (format), PRINTS, )
FORMATS (fprintf, (FILE * stream, const char *format), (stream, format),
         (READS (stream, 1), PRINTS), )
FORMATS (dprintf, (int file, const char *format), (file, format), PRINTS, )
FORMATS (asprintf, (char **text, const char *format), (text, format),
         (WRITES (text, sizeof *text), PRINTS), )
FORMATS (sprintf, (char *buffer, const char *format), (buffer, format),
         FILLS (SIZE_MAX), )
FORMATS (snprintf, (char *buffer, size_t room, const char *format),
         (buffer, room, format), FILLS (room), )

#define SCANNERS(name, ...)                                                   \
  __typeof__ (v##name) __isoc23_v##name;                                      \
  FORMATS (name, __VA_ARGS__, HAS_SCANNED)                                    \
  FORMAT_PAIR (__isoc23_##name, __isoc23_v##name, __VA_ARGS__, HAS_SCANNED)

SCANNERS (scanf, (const char *format), (format), READS_TEXT (format))
SCANNERS (fscanf, (FILE * stream, const char *format), (stream, format),
          (READS (stream, 1), READS_TEXT (format)))
SCANNERS (sscanf, (const char *text, const char *format), (text, format),
          (READS (text, 1), READS_TEXT (format)))
