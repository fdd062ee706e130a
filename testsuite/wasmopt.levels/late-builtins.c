/* GCC brings in builtins that no library has, and expands them only in RTL.  */

#include "check.h"
#include <math.h>

/* cexpi.  */
#define CIRCLE(type, suffix)                                                  \
  APART static type circle##suffix (type angle)                               \
  {                                                                           \
    return sin##suffix (angle) + 10 * cos##suffix (angle);                    \
  }
CIRCLE (float, f)
CIRCLE (double, )
CIRCLE (long double, l)

/* memcmp_eq, strcmp_eq and strncmp_eq.  */
char name[16] = "abc";
APART static int
same_bytes (const void *a, const void *b, size_t size)
{
  return memcmp (a, b, size) == 0;
}

APART static int
name_tests (void)
{
  return (strcmp (name, "abc") == 0) + 2 * (strncmp (name, "abd", 2) == 0)
         + 4 * (strcmp (name, "ab") == 0);
}

int
main (void)
{
  CHECK (fabs (circlef (1) - 6.244494) < 1e-5);
  CHECK (fabs (circle (1) - 6.24449404349) < 1e-10);
  CHECK (fabsl (circlel (1) - 6.24449404349L) < 1e-10);
  CHECK (same_bytes ("a\0b", "a\0c", 2) && !same_bytes ("a\0b", "a\0c", 3));
  CHECK (name_tests () == 3);

  char text[8] = "abcdef";
  CHECK (__builtin_mempcpy (text, escape ("xy"), OPAQUE (2)) == text + 2);
  memmove (text + 1, text, OPAQUE (5));
  CHECK (!strcmp (text, "xxycde"));
  CHECK (__builtin_object_size (escape (text), 0) == (size_t) -1);
  CHECK (__builtin_assume_aligned (escape (name), 1) == name);
  CHECK (!__builtin_constant_p (OPAQUE (1)));
  __builtin_prefetch (escape (NULL));
}
