/* Read random numbers, many of them next to a point where rounding changes.  */

#include "random.h"

#include <inttypes.h>
#include <locale.h>
#include <wchar.h>

#ifdef __wasi__
typedef long double quad;
#define read_quad strtold
#define write_quad(text, x) sprintf (text, "%.800Le", x)
#else
typedef _Float128 quad;
#define read_quad strtof128
#define write_quad(text, x) strfromf128 (text, 900, "%.800e", x)
#endif

static char text[20000];

static void
show_bytes (const void *value, size_t size)
{
  putchar (' ');
  for (const unsigned char *byte = value; size--;)
    putchar ("0123456789abcdef"[byte[size] / 16]),
        putchar ("0123456789abcdef"[byte[size] % 16]);
}

/* Whether a number that rounds up to the LEAST normal one has underflowed is
   the library's choice.  */
#define READ(type, function, least)                                           \
  do                                                                          \
    {                                                                         \
      char *end;                                                              \
      errno = 0;                                                              \
      type x = function (text, &end);                                         \
      int is_out = errno == ERANGE && x != least && x != -least;              \
      show_bytes (&x, sizeof x);                                              \
      printf (" %d %d", (int) (end - text), is_out);                          \
    }                                                                         \
  while (0)

static void
read_floats (void)
{
  printf ("%.60s", text);
  READ (float, strtof, FLT_MIN);
  READ (double, strtod, DBL_MIN);
  READ (quad, read_quad, (quad) 0x1p-16382L);
  putchar ('\n');
}

static char *
add_digits (char *next, int count, int base)
{
  int run = below (4) ? -1 : below (2) * (base - 1);
  while (count--)
    *next++ = "0123456789abcdefghijklmnopqrstuvwxyz"[run < 0 || !below (20)
                                                         ? below (base)
                                                         : run];
  *next = 0;
  return next;
}

static void
make_number (void)
{
  int base = below (4) ? 10 : 16, most = below (100) ? 24 : below (9) ? 900 : 9000;
  char *next = stpcpy (text, ANY (((char *[]){ "", "", "-", " +" })));
  next = stpcpy (next, base == 16 ? "0x" : "");
  next = add_digits (next, below (most), base);
  if (below (4))
    next = add_digits (stpcpy (next, "."), below (most), base);
  int range = ANY (((int[]){ 0, 0, 25, 25, 60, 350, 350, 5100 })) * (base == 16 ? 4 : 1);
  if (range)
    sprintf (next, "%c%d", base == 16 ? 'p' : 'e', below (2 * range) - range);
}

/* Exactly between two neighbours, or off by a far digit.  */

static void
make_tie (void)
{
  double x = fabs (random_double ()), next = nextafter (x, INFINITY);
  if (below (2))
    x = (float) x, next = nextafterf (x, INFINITY);
  if (!isfinite (next))
    return;
  write_quad (text, ((quad) x + next) / 2);
  char *end = strchr (text, 'e');
  if (below (2))
    end[-1] = '1';
  else if (below (2))
    memmove (text + 3 + below (40), end, strlen (end) + 1);
}

static void
make_from (const char *const *pieces, size_t count)
{
  *text = 0;
  for (int i = below (7); i >= 0; i--)
    strcat (text, pieces[below (count)]);
}

static void
read_integers (void)
{
  int base = ANY (((int[]){ 0, 0, 10, 10, 16, 8, 2, 36 }));
  static const char *const pieces[]
      = { "", " ", "-", "+", "0", "0x", "0X", "z", "9223372036854775807",
          "9223372036854775808", "18446744073709551615", "18446744073709551616" };
  char *end = stpcpy (text, ANY (pieces));
  end = stpcpy (end, ANY (pieces));
  add_digits (end, below (2) ? 0 : below (24), base ? base : 10);
  errno = 0;
  long long value = strtoll (text, &end, base);
  printf ("%s %d: %lld %d %d", text, base, value, (int) (end - text), errno == ERANGE);
  errno = 0;
  uintmax_t natural = strtoumax (text, &end, base);
  printf (" %ju %d %d", natural, (int) (end - text), errno == ERANGE);
  /* Natively, long is wider.  */
  long narrow = strtol (text, NULL, base);
  printf (" %ld\n", narrow > INT_MAX ? INT_MAX : narrow < INT_MIN ? INT_MIN : narrow);
}

/* glibc also takes a field of which only the start is a number, and a %c that
   is cut short.  So no such text is made.  */

static void
scan (void)
{
  static const char *const pieces[]
      = { " ", " ", "\n", "12", "-7", "017", "3.25", "abc", "]", "%", ",", "z-", "99999999999" };
  static const char *const fields[]
      = { "%d", "%3u", "%hhi", "%llo", "%hx", "%f", "%5lf", "%s", "%2s", "%c",
          "%[a-c]", "%3[^]1,]", "%[]z-]", "%n", "%ls", "%l[0-9]" };
  static const char *const gaps[] = { "", "", "", " ", ",", "%%", "%*d" };
  make_from (pieces, COUNT (pieces));
  char format[80] = "";
  for (int i = 0; i < 3; i++)
    {
      strcat (format, ANY (fields));
      strcat (format, i < 2 ? ANY (gaps) : "");
    }
  uint64_t values[2][3][48] = { 0 };
  int count = sscanf (text, format, values[0][0], values[0][1], values[0][2]);
  FILE *stream = fmemopen (text, strlen (text), "r");
  int again = fscanf (stream, format, values[1][0], values[1][1], values[1][2]);
  printf ("'%s' '%s' %d %d %d %d", text, format, count, again, getc (stream),
          !memcmp (values[0], values[1], sizeof values[0]));
  fclose (stream);
  for (int i = 0; i < 3; i++)
    show_bytes (values[0][i], 16);
  putchar ('\n');
}

int
main (int argc, char **argv)
{
  static const char *const pieces[]
      = { " ", "-", "+", "0", "1", ".", "e", "E", "x", "0x", "p", "inf", "INITY",
          "nan", "(", "_)", "f", "e99999999999999999999", "e-4294967296" };
  for (int count = atoi (argv[argc - 1]); count--;)
    {
      make_number ();
      read_floats ();
      make_tie ();
      read_floats ();
      sprintf (text, "%.17g", random_double ());
      read_floats ();
      make_from (pieces, COUNT (pieces));
      read_floats ();
      read_integers ();
      scan ();
    }

  setlocale (LC_ALL, "C.UTF-8");
  char *word;
  wchar_t *wide, *end, two[3] = { 0 };
  void *null = text, *pointer;
  int first, second;
  printf ("%d", sscanf ("a-word-that-is-longer-than-the-first-block-of-memory "
                        "\xc3\xa9t\xc3\xa9 \xe2\x82\xacxy (nil) 0x10",
                        "%ms %mls %2lc%*c %p %p", &word, &wide, two, &null, &pointer));
  printf (" %s %ls %ls %p %p", word, wide, two, null, pointer);
  printf (" %d", sscanf ("1 2", "%2$d %1$d", &first, &second));
  double x = wcstod (L"\x2003-0x1.8p1\x131", &end);
  printf (" %d %d %g %ls", first, second, x, end);
  printf (" %d", swscanf (L"5 2.5", L"%d %lf", &first, &x));
  swprintf (two, 3, L"%.0f", x * first);
  printf (" %ls\n", two);
}
