/* C23 reads and prints numbers in base 2.  */
/* { dg-options "-std=c2x -Wno-format" } */
#define _GNU_SOURCE
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "check.h"

/* What a unit for an older standard calls.  */
int older_sscanf (const char *, const char *, ...) __asm__ ("sscanf");

#define ZEROS_30 "000000000000000000000000000000"

static int inner = -1;

static ssize_t
scan_and_read (void *cookie, char *buffer, size_t room)
{
  older_sscanf ("0b1", "%i", &inner);
  memcpy (buffer, "0b11 ", 5);
  return 5;
}

int
main (void)
{
  char *end, text[80];
  CHECK (strtol (" -0b101x", &end, 0) == -5 && *end == 'x');
  CHECK (strtoll ("+0B11", NULL, 2) == 3 && strtoimax ("0b1", NULL, 0) == 1);
  CHECK (strtoul ("-0b1", NULL, 0) == ULONG_MAX && strtoumax ("0b10", NULL, 2) == 2);
  CHECK (strtoull ("0b1", NULL, 16) == 0xb1 && strtol ("0x1f", NULL, 0) == 31);
  CHECK (strtol ("0b2", &end, 0) == 0 && *end == 'b');
  CHECK (strtol ("0b0b1", &end, 2) == 0 && strcmp (end, "b1") == 0);
  errno = 0;
  CHECK (strtol ("-0b10" ZEROS_30, NULL, 0) == LONG_MIN && errno == 0);
  CHECK (strtol ("0b10" ZEROS_30, NULL, 0) == LONG_MAX && errno == ERANGE);
  errno = 0;
  CHECK (strtoull ("-0b10000" ZEROS_30 ZEROS_30, &end, 0) == ULLONG_MAX);
  CHECK (errno == ERANGE && !*end);

  sprintf (text, "%#" PRIB32 " %" PRIb64, (uint32_t) 5, (uint64_t) 1 << 32);
  CHECK (strcmp (text, "0B101 100" ZEROS_30) == 0);
  uint8_t small;
  uint64_t large;
  CHECK (sscanf (text, "%" SCNb8 "%" SCNb64, &small, &large) == 2);
  CHECK (small == 5 && large == (uint64_t) 1 << 32);
  uint_fast16_t pair[2] = { 0, 7 };
  CHECK (sscanf ("11", "%" SCNbFAST16, pair) == 1 && pair[0] == 3 && pair[1] == 7);

  wchar_t *wide_end;
  CHECK (wcstol (L"\u2003-0b101x", &wide_end, 0) == -5 && *wide_end == 'x');
  CHECK (wcstoull (L"0B11", NULL, 2) == 3 && wcstoumax (L"0b1", NULL, 16) == 0xb1);
  CHECK (wcstoul (L"0b\u0131", &wide_end, 0) == 0 && *wide_end == 'b');
  CHECK (wcstoimax (L"0b1", NULL, 0) == 1 && wcstoll (L"0b10", NULL, 0) == 2);

  int a, b, c, d;
  CHECK (sscanf ("-0b101 0x1f 017 19", "%i%i%i%i", &a, &b, &c, &d) == 4);
  CHECK (a == -5 && b == 31 && c == 15 && d == 19);
  CHECK (sscanf ("0B111 0b1", "%4i%i%x", &a, &b, &c) == 3);
  CHECK (a == 3 && b == 1 && c == 0xb1);
  CHECK (sscanf ("0b1", "%d%s", &a, text) == 2 && a == 0);
  CHECK (swscanf (L"0b110", L"%i", &a) == 1 && a == 6);
  FILE *stream = tmpfile ();
  fputs ("0b10012", stream);
  rewind (stream);
  CHECK (fscanf (stream, "%i", &a) == 1 && a == 9 && getc (stream) == '2');
  CHECK (older_sscanf ("0b1", "%i%s", &a, text) == 2 && a == 0);
  CHECK (__builtin_sscanf ("0b11", "%i", &a) == 1 && a == 3);
  stream = fopencookie (NULL, "r", (cookie_io_functions_t){ .read = scan_and_read });
  CHECK (fscanf (stream, "%i", &b) == 1 && b == 3 && inner == 0);

  errno = 0;
  CHECK (wcstol (L" x", &wide_end, 0) == 0 && *wide_end == ' ' && errno == 0);
  CHECK (wcstoul (L"\u2003+0xfF\u0141", &wide_end, 0) == 255 && *wide_end == 0x141);
  CHECK (wcstoll (L"-9223372036854775809", NULL, 10) == LLONG_MIN && errno == ERANGE);
  CHECK (wcstol (L"1", NULL, 37) == 0 && errno == EINVAL);
}
