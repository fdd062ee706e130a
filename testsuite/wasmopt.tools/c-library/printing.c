/* Print random values by random formats.  */

#include "random.h"

#include <locale.h>
#include <wchar.h>

static char text[40000];

#define SHOW(...)                                                             \
  do                                                                          \
    {                                                                         \
      size_t room = below (8) ? sizeof text : below (12);                     \
      strcpy (text, "untouched");                                             \
      int length = snprintf (text, room, format, __VA_ARGS__);                \
      printf ("%s [%s] %d ", format, text, length);                           \
      printf (" %d\n", printf (format, __VA_ARGS__));                         \
    }                                                                         \
  while (0)

static void
make_format (char *format, const char *flags, const char *rest)
{
  *format++ = '%';
  for (; *flags; flags++)
    if (below (4) == 0)
      *format++ = *flags;
  if (below (2))
    format += sprintf (format, "%d", 1 + below (below (200) ? 25 : 1500));
  if (below (3))
    format += sprintf (format, ".%.0d", below (below (50) ? 20 : 1200));
  strcpy (format, rest);
}

static void
print_long_double (void)
{
  uint64_t bits[2];
  bits[0] = below (3) ? random_bits () : 0;
  bits[1] = random_bits ();
  if (below (20))
    bits[1] = (bits[1] & 0x807fffffffffffff) + 0x3fc0000000000000;
  else if (below (3) == 0)
    bits[1] &= 0x8000ffffffffffff;
  char format[20];
  int length = sprintf (format, "%%.%d", below (below (50) ? 45 : 17000));
  char letter = "aefgEG"[below (6)];
#ifdef __wasi__
  long double x;
  memcpy (&x, bits, sizeof x);
  sprintf (format + length, "L%c", letter);
  snprintf (text, sizeof text, format, x);
#else
  _Float128 x;
  memcpy (&x, bits, sizeof x);
  sprintf (format + length, "%c", letter);
  strfromf128 (text, sizeof text, format, x);
#endif
  puts (text);
}

static void
print_one_of_each (void)
{
  char format[40];
  make_format (format, "-+ #0'",
               ANY (((char *[]){ "a", "A", "e", "E", "f", "lf", "F", "g", "G" })));
  double x = random_double ();
  /* glibc drops the zeros of %#g if rounding brings an exponent.  */
  if (!(strchr (format, '#') && strpbrk (format, "gG") && fabs (x) >= 9.5
        && sprintf (text, "%.0e", fabs (x)) && *text == '1'))
    SHOW (x);

  uint64_t integer = random_bits ();
  integer = (int64_t) integer >> below (64);
  make_format (format, "-+ #0",
               ANY (((char *[]){ "d", "i", "u", "o", "x", "X", "hd", "hhd", "hu",
                                 "hhx", "b" })));
  SHOW ((int) integer);
  make_format (format, "-+ #0",
               ANY (((char *[]){ "lld", "llu", "llo", "jx", "qd", "Ld", "llB" })));
  SHOW (integer);
  make_format (format, "-+ ", ANY (((char *[]){ "ld", "zd", "td" })));
  SHOW ((long) (int) integer);
  make_format (format, "-", "p");
  SHOW ((void *) (uintptr_t) (uint32_t) integer);
  make_format (format, "-", "s");
  const char *string = ANY (((char *[]){ "", "word", "several more words", NULL }));
  SHOW (string);
  make_format (format, "-", ANY (((char *[]){ "ls", "S" })));
  SHOW (L"a\xe9\x20ac\x1f600z");
  make_format (format, "-", ANY (((char *[]){ "c", "lc" })));
  int character = strchr (format, 'l') ? 0x20ac : 'x';
  SHOW (character);

  int width = below (41) - 20, precision = below (20) - 5;
  strcpy (format, "%*.*f|%%|%*.*d");
  SHOW (width, precision, x, width, precision, 42);
  strcpy (format, "%5$s %3$*1$.*2$e %4$llx %3$g %1$d");
  SHOW (width, precision, x, integer, "last");
  print_long_double ();
}

int
main (int argc, char **argv)
{
  setlocale (LC_ALL, "C.UTF-8");
  for (int count = atoi (argv[argc - 1]); count--;)
    print_one_of_each ();

  signed char bytes[2] = { 0, 7 };
  long long wide = -1;
  printf ("%300s%hhn %lln\n", "", bytes, &wide);
  printf ("%d %d %lld\n", bytes[0], bytes[1], wide);
  errno = EPIPE;
  printf ("%m|%15m|%-8.3m|%y\n");
  const char *const failing[] = { "%2147483648d", "%.2147483648d", "%", "%lc" };
  for (size_t i = 0; i < COUNT (failing); i++)
    {
      int length = snprintf (text, 9, failing[i], 0xd800);
      printf ("%d %d %d\n", length, errno == EOVERFLOW, errno == EILSEQ);
    }
  printf ("%d\n", fprintf (stdin, "%d", 1));
}
