/* C23's widths agree with the types.  */
/* { dg-do compile } */
/* { dg-options "-std=c2x -Wundef" } */
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <wchar.h>

#define CHECK(NAME, name) _Static_assert (NAME##_WIDTH == 8 * sizeof (name##_t), #NAME);
#define BOTH(NAME, name) CHECK (NAME, name) CHECK (U##NAME, u##name)
#define EACH(NAME, name) BOTH (NAME##8, name##8) BOTH (NAME##16, name##16) \
  BOTH (NAME##32, name##32) BOTH (NAME##64, name##64)

EACH (INT, int) EACH (INT_LEAST, int_least) EACH (INT_FAST, int_fast)
BOTH (INTPTR, intptr) BOTH (INTMAX, intmax)
CHECK (PTRDIFF, ptrdiff) CHECK (SIZE, size) CHECK (SIG_ATOMIC, sig_atomic)
CHECK (WCHAR, wchar) CHECK (WINT, wint)
