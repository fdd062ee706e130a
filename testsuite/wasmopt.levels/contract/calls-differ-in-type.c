/* Two calls through one pointer stay two if only their types differ.  */
#include <stdarg.h>
#include "check.h"

struct pair { int a, b; };
struct counted { int (*call) (void *); };
struct silent { void (*call) (void *); };
struct paired { struct pair (*call) (void *); };
struct variadic { void (*call) (void *, ...); };
struct fixed { void (*call) (void *, int); };

static int seen;
static int counted (void *p) { return seen = 1; }
static void silent (void *p) { seen = 2; }
static struct pair paired (void *p) { return (struct pair){ seen = 3 }; }
static void fixed (void *p, int x) { seen = -x; }

static void
variadic (void *p, ...)
{
  va_list list;
  va_start (list, p);
  seen = va_arg (list, int);
  va_end (list);
}

#define EITHER(one, other, ...)                                               \
  APART static void one##_or_##other (void *p, int first, int x)              \
  {                                                                           \
    if (first)                                                                \
      ((struct one *) p)->call (__VA_ARGS__);                                 \
    else                                                                      \
      ((struct other *) p)->call (__VA_ARGS__);                               \
  }
EITHER (counted, silent, p)
EITHER (paired, silent, p)
EITHER (variadic, fixed, p, x)

#define GIVES(caller, type, first, result)                                    \
  (caller (&(struct type){ type }, first, 41), CHECK (seen == result))

int
main (void)
{
  GIVES (counted_or_silent, counted, 1, 1);
  GIVES (counted_or_silent, silent, 0, 2);
  GIVES (paired_or_silent, paired, 1, 3);
  GIVES (paired_or_silent, silent, 0, 2);
  GIVES (variadic_or_fixed, variadic, 1, 41);
  GIVES (variadic_or_fixed, fixed, 0, -41);
}
