/* Checking the functions on strings and blocks of memory.  Each checks just
   the bytes that the function has to touch, before it writes any.  */

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <wchar.h>

#include "runtime/sanitizers/address/address.h"

/* The first byte is checked first, since a null pointer might trap.  */

size_t
check_text (const char *entry, const char *text, size_t most)
{
  if (most && poison_at ((uintptr_t) text) == WO_POISON_NOWHERE)
    report_range (entry, (uintptr_t) text, 1, false);
  size_t length = most == SIZE_MAX ? strlen (text) : strnlen (text, most);
  check_range (entry, text, least (length + 1, most), false);
  return length;
}

size_t
check_wide_text (const char *entry, const wchar_t *text, size_t most)
{
  if (most && poison_at ((uintptr_t) text) == WO_POISON_NOWHERE)
    report_range (entry, (uintptr_t) text, sizeof *text, false);
  size_t length = 0;
  while (length < most && text[length])
    length++;
  check_range (entry, text, least (length + 1, most) * sizeof *text, false);
  return length;
}

/* For a function that may stop early: check TEXT before the call, and then
   that it has read up to LAST, or to the end if that is null.  */
#define STARTS(text)                                                          \
  check_text (OWN_NAME, text, options.checks_whole_strings ? SIZE_MAX : 1)
#define READ_UP_TO(text, last)                                                \
  READS (text, (last) ? (size_t) ((last) - (text)) + 1 : strlen (text) + 1)

__attribute__ ((cold)) static void
report_overlap (const char *entry, uintptr_t to, size_t to_size,
                uintptr_t from, size_t from_size)
{
  char kind[32];
  strcpy (stpcpy (kind, entry), "-param-overlap");
  report_fault ((struct fault){ kind, entry, to, from, false },
                ": memory ranges [0x%08lx,0x%08lx) and [0x%08lx, 0x%08lx) "
                "overlap",
                to, to + to_size, from, from + from_size);
}

/* ENTRY fills TO_SIZE bytes at TO from others, which it has read.  */

static inline void
check_copy (const char *entry, void *to, size_t to_size, const void *from,
            size_t from_size)
{
  check_range (entry, to, to_size, true);
  uintptr_t ahead = (uintptr_t) to - (uintptr_t) from;
  if ((ahead < from_size && to_size) || (-ahead < to_size && from_size))
    report_overlap (entry, (uintptr_t) to, to_size, (uintptr_t) from,
                    from_size);
}

#define COPIES(to, to_size, from, from_size)                                  \
  check_copy (OWN_NAME, to, to_size, from, from_size)

/* Blocks.  Compilers copy an object onto itself.  */

void *
CHECKED (memcpy) (void *to, const void *from, size_t size)
{
  READS (from, size);
  COPIES (to, size, from, to == from ? 0 : size);
  return __builtin_memcpy (to, from, size);
}

void *
CHECKED (memmove) (void *to, const void *from, size_t size)
{
  READS (from, size);
  WRITES (to, size);
  return __builtin_memmove (to, from, size);
}

void *
CHECKED (memset) (void *to, int byte, size_t size)
{
  WRITES (to, size);
  return __builtin_memset (to, byte, size);
}

/* What instrumented code calls for the builtins, whoever defines memcpy.  */
#define BUILTIN(name)                                                         \
  extern __typeof__ (CHECKED (name)) __asan_##name                            \
      __attribute__ ((alias ("__wasmopt_checked_" #name)))
BUILTIN (memcpy);
BUILTIN (memmove);
BUILTIN (memset);

CHECK (void *, mempcpy, (void *to, const void *from, size_t size),
       (to, from, size), (READS (from, size), COPIES (to, size, from, size)))
CHECK (void, bcopy, (const void *from, void *to, size_t size),
       (from, to, size), (READS (from, size), WRITES (to, size)))
CHECK (void, bzero, (void *to, size_t size), (to, size), WRITES (to, size))
CHECK (void, explicit_bzero, (void *to, size_t size), (to, size),
       WRITES (to, size))
CHECK (int, memcmp, (const void *a, const void *b, size_t size), (a, b, size),
       (READS (a, size), READS (b, size)))
CHECK (int, bcmp, (const void *a, const void *b, size_t size), (a, b, size),
       (READS (a, size), READS (b, size)))
CHECK (void *, memrchr, (const void *block, int byte, size_t size),
       (block, byte, size), READS (block, size))
CHECK (void *, memmem,
       (const void *block, size_t size, const void *part, size_t length),
       (block, size, part, length),
       (READS (block, size), READS (part, length)))
CHECK (void, qsort,
       (void *items, size_t count, size_t each,
        int (*compare) (const void *, const void *)),
       (items, count, each, compare), WRITES (items, total_size (count, each)))
CHECK (void, qsort_r,
       (void *items, size_t count, size_t each,
        int (*compare) (const void *, const void *, void *), void *context),
       (items, count, each, compare, context),
       WRITES (items, total_size (count, each)))

static size_t
check_until (const char *entry, const char *block, int byte, size_t size)
{
  check_range (entry, block, least (size, 1), false);
  const char *found = memchr (block, byte, size);
  size_t used = found ? (size_t) (found - block) + 1 : size;
  check_range (entry, block, used, false);
  return used;
}

void *
CHECKED (memchr) (const char *block, int byte, size_t size)
{
  size_t used = check_until (OWN_NAME, block, byte, size);
  return used && block[used - 1] == (char) byte ? (char *) block + used - 1
                                                : NULL;
}

CHECK (void *, memccpy, (void *to, const void *from, int byte, size_t size),
       (to, from, byte, size),
       WRITES (to, check_until (OWN_NAME, from, byte, size)))

/* Strings.  */

size_t
CHECKED (strlen) (const char *text)
{
  return READS_TEXT (text);
}

size_t
CHECKED (strnlen) (const char *text, size_t most)
{
  return check_text (OWN_NAME, text, most);
}

/* ENTRY puts at most MOST characters of FROM, and a zero, at TO.  */

static void
check_putting (const char *entry, char *to, const char *from, size_t most)
{
  size_t size = check_text (entry, from, most) + 1;
  check_copy (entry, to, size, from, least (size, most));
}

static void
check_padding (const char *entry, char *to, const char *from, size_t size)
{
  size_t used = least (check_text (entry, from, size) + 1, size);
  check_range (entry, to, size, true);
  check_copy (entry, to, used, from, used);
}

CHECK (char *, strcpy, (char *to, const char *from), (to, from),
       check_putting (OWN_NAME, to, from, SIZE_MAX))
CHECK (char *, stpcpy, (char *to, const char *from), (to, from),
       check_putting (OWN_NAME, to, from, SIZE_MAX))
CHECK (char *, strcat, (char *to, const char *from), (to, from),
       check_putting (OWN_NAME, to + READS_TEXT (to), from, SIZE_MAX))
CHECK (char *, strncat, (char *to, const char *from, size_t most),
       (to, from, most),
       check_putting (OWN_NAME, to + READS_TEXT (to), from, most))
CHECK (char *, strncpy, (char *to, const char *from, size_t size),
       (to, from, size), check_padding (OWN_NAME, to, from, size))
CHECK (char *, stpncpy, (char *to, const char *from, size_t size),
       (to, from, size), check_padding (OWN_NAME, to, from, size))
CHECK (size_t, strlcpy, (char *to, const char *from, size_t size),
       (to, from, size), WRITES (to, least (READS_TEXT (from) + 1, size)))
CHECK (size_t, strlcat, (char *to, const char *from, size_t size),
       (to, from, size),
       WRITES (to,
               least (check_text (OWN_NAME, to, size) + READS_TEXT (from) + 1,
                      size)))
CHECK (size_t, strxfrm, (char *to, const char *from, size_t size),
       (to, from, size),
       (READS_TEXT (from), WRITES (to, strxfrm (NULL, from, 0) < size
                                           ? strxfrm (NULL, from, 0) + 1
                                           : 0)))
CHECK (char *, strdup, (const char *text), (text), READS_TEXT (text))
CHECK (char *, strndup, (const char *text, size_t most), (text, most),
       check_text (OWN_NAME, text, most))
CHECK (char *, strrchr, (const char *text, int byte), (text, byte),
       READS_TEXT (text))
CHECK (char *, rindex, (const char *text, int byte), (text, byte),
       READS_TEXT (text))
CHECK (int, strcoll, (const char *a, const char *b), (a, b),
       (READS_TEXT (a), READS_TEXT (b)))
INPUT (int, strerror_r, (int error, char *buffer, size_t size), size,
       strerror_r (error, landing, size), size ? strlen (landing) + 1 : 0)
CHECK (char *, strtok, (char *text, const char *set), (text, set),
       (text ? READS_TEXT (text) : 0, READS_TEXT (set)))
CHECK (char *, strtok_r, (char *text, const char *set, char **state),
       (text, set, state),
       (text ? READS_TEXT (text) : 0, READS_TEXT (set),
        WRITES (state, sizeof *state)))

/* Return the comparison of at most MOST characters.  */

static inline int
compare (const char *entry, const char *a, const char *b, size_t most,
         bool ignores_case)
{
  if (!most)
    return 0;
  if (options.checks_whole_strings || is_poisoned ((uintptr_t) a)
      || is_poisoned ((uintptr_t) b))
    check_text (entry, a, most), check_text (entry, b, most);
  size_t used = 0;
  int difference;
  unsigned char first;
  do
    {
      unsigned char second = b[used];
      first = a[used++];
      difference
          = ignores_case ? tolower (first) - tolower (second) : first - second;
    }
  while (!difference && first && used < most);
  check_range (entry, a, used, false);
  check_range (entry, b, used, false);
  return difference;
}

#define COMPARISON(name, most, ignores_case, ...)                             \
  int CHECKED (name) (const char *a, const char *b, ##__VA_ARGS__)            \
  {                                                                           \
    return compare (OWN_NAME, a, b, most, ignores_case);                      \
  }

COMPARISON (strcmp, SIZE_MAX, false)
COMPARISON (strncmp, most, false, size_t most)
COMPARISON (strcasecmp, SIZE_MAX, true)
COMPARISON (strncasecmp, most, true, size_t most)

/* A search of TEXT for WANTED.  EXTRA checks that, and gives how many bytes
   after the first a match takes.  */
#define SEARCH(name, type, extra)                                             \
  char *CHECKED (name) (const char *text, type wanted)                        \
  {                                                                           \
    STARTS (text);                                                            \
    size_t more = (extra);                                                    \
    char *found = name (text, wanted);                                        \
    READ_UP_TO (text, found ? found + more : NULL);                           \
    return found;                                                             \
  }

SEARCH (strchr, int, 0)
SEARCH (index, int, 0)
SEARCH (strchrnul, int, 0)
SEARCH (strpbrk, const char *, (READS_TEXT (wanted), 0))
SEARCH (strstr, const char *, (READS_TEXT (wanted) ?: 1) - 1)
SEARCH (strcasestr, const char *, (READS_TEXT (wanted) ?: 1) - 1)

#define SPAN(name)                                                            \
  size_t CHECKED (name) (const char *text, const char *set)                   \
  {                                                                           \
    STARTS (text);                                                            \
    READS_TEXT (set);                                                         \
    size_t length = name (text, set);                                         \
    READS (text, length + 1);                                                 \
    return length;                                                            \
  }

SPAN (strspn)
SPAN (strcspn)

char *
CHECKED (strsep) (char **text, const char *set)
{
  WRITES (text, sizeof *text);
  if (*text)
    READS (*text, CHECKED (strcspn) (*text, set) + 1);
  return strsep (text, set);
}
