/* The standard headers agree with the ABI, and what WASI emulates needs no
   macro and no library option.  */
/* { dg-options "-Wall -Wextra" } */
/* { dg-output "^-5 18446744073709551615 ff 16 1.5\n$" } */
#include <stddef.h>
#include <complex.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

#define HAS_TYPE(value, type) _Generic (value, type: true, default: false)

_Static_assert (sizeof (max_align_t) == 32 && alignof (max_align_t) == 16, "");
_Static_assert (HAS_TYPE (sizeof 0, unsigned long), "");
_Static_assert (HAS_TYPE ((size_t) 0, unsigned long), "");
_Static_assert (HAS_TYPE ((char *) 0 - (char *) 0, long), "");
_Static_assert (HAS_TYPE (L"ab"[0], int) && HAS_TYPE ((wchar_t) 0, int), "");
_Static_assert (HAS_TYPE ((wint_t) 0, int), "");
_Static_assert (sizeof (va_list) == 4 && sizeof (int_fast16_t) == 2, "");
_Static_assert (LDBL_MANT_DIG == 113 && MB_LEN_MAX == 4 && PATH_MAX > 0, "");

static volatile sig_atomic_t caught;

static void
catch (int number)
{
  caught = number;
}

int
main (void)
{
  printf ("%" PRId64 " %" PRIuMAX " %" PRIxPTR " %zu %.1Lf\n", INT64_C (-5),
          UINTMAX_MAX, (uintptr_t) 255, sizeof (long double), 1.5L);
  signal (SIGINT, catch);
  raise (SIGINT);
  void *page = mmap (NULL, 4096, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return caught != SIGINT || page == MAP_FAILED || clock () < 0
         || getpid () <= 0;
}
