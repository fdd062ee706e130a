/* A musttail call takes no stack at any level, however its arguments and result travel.  */
/* { dg-require-gcc 15 } */

#include "check.h"

#if !__has_attribute (musttail)
#error musttail is not offered
#endif

#define ROUNDS 3000000

struct one { long long value; };
struct two { int a, b; };
struct none { };

/* Two functions that call each other, the second through a pointer.  */
#define PAIR(name, result, parameters, last, ...)                             \
  APART result name parameters;                                              \
  result (*volatile name##_pointer) parameters = name;                        \
  APART result name##_again parameters                                       \
  {                                                                           \
    volatile char frame[64];                                                  \
    frame[n & 63] = 1;                                                        \
    [[gnu::musttail]] return name##_pointer (n - 1, __VA_ARGS__);             \
  }                                                                           \
  result name parameters                                                      \
  {                                                                           \
    if (n <= 0)                                                               \
      return last;                                                            \
    [[gnu::musttail]] return name##_again (n - 1, __VA_ARGS__);               \
  }

int total;

PAIR (plain, int, (int n, int x), x, x + 1)
PAIR (narrow, signed char, (int n, signed char x), x, x + 1)
PAIR (nothing, void, (int n, int x), (void) (total = x), x + 2)
PAIR (wide, __int128, (int n, __int128 x), x, x + ((__int128) 1 << 70))
PAIR (single, struct one, (int n, struct one x), x, (struct one) { x.value + 1 })
PAIR (empty, struct none, (int n, struct none x), x, x)
PAIR (swapped, struct two, (int n, struct two x, struct two y), x, y,
      (struct two) { x.b, x.a + 1 })

int
main (void)
{
  CHECK (plain (ROUNDS, 0) == ROUNDS);
  CHECK (narrow (ROUNDS, 0) == (signed char) ROUNDS);
  nothing (ROUNDS, 0);
  CHECK (total == 2 * ROUNDS);
  CHECK (wide (ROUNDS, 5) == ((__int128) ROUNDS << 70) + 5);
  CHECK (single (ROUNDS, (struct one) { 7 }).value == ROUNDS + 7);
  empty (ROUNDS, (struct none) { });

  struct two x = { 1, 2 }, y = { 30, 40 };
  struct two found = swapped (ROUNDS, x, y);
  CHECK (found.a == 1 + ROUNDS / 4 && found.b == 2 + ROUNDS / 4);
  CHECK (x.a == 1 && x.b == 2 && y.a == 30 && y.b == 40);
}
