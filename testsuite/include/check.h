/* What the C tests share.  */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef __int128 int128;
typedef unsigned __int128 uint128;

/* A function whose callers and body GCC compiles apart.  */
#define APART __attribute__ ((noipa))
#define COUNT(array) (sizeof (array) / sizeof *(array))

/* VALUE, hidden from the optimisers.  */
#define OPAQUE(value)                                                         \
  ({                                                                          \
    volatile __auto_type hidden_ = (value);                                   \
    hidden_;                                                                  \
  })

/* The arguments after CONDITION are printf's, and name the case.  */
#define CHECK_CASE(condition, ...)                                            \
  ((condition) ? (void) 0                                                     \
               : (printf (__VA_ARGS__), fail (__LINE__, #condition)))
#define CHECK(condition) ((condition) ? (void) 0 : fail (__LINE__, #condition))

__attribute__ ((noipa, noreturn, unused)) static void
fail (int line, const char *condition)
{
  printf (" line %d: %s\n", line, condition);
  exit (1);
}

/* Make GCC and the plugin assume that anything may use ADDRESS.  */
__attribute__ ((noipa, unused)) static void *
escape (const void *address)
{
  return (void *) address;
}

__attribute__ ((noipa, unused)) static uint64_t
random_bits (void)
{
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return state ^ state >> 29;
}
