/* C23 reads and prints numbers in base 2.  */
/* { dg-options "-std=c2x -Wno-format" } */
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

#define ZEROS_30 "000000000000000000000000000000"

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
}
