/* build: -DHAVE_CONFIG_H -I$PROGRAMS -I$GCCSRC/include $GCCSRC/libiberty/cp-demangle.c */
/* Parse and print generated C++ symbols with libiberty's demangler: recursive descent. */
#include "common.h"
#include "demangle.h"

static char *at;
static void put(const char *text) { at = stpcpy(at, text); }

static void name(void)
{
  int length = 3 + rnd() % 7;
  *at++ = '0' + length;
  while (length--)
    *at++ = 'a' + rnd() % 26;
}

static void type(int depth)
{
  switch (depth ? rnd() % 9 : 8) {
  case 0: put("P"); type(depth - 1); break;
  case 1: put("PK"); type(depth - 1); break;
  case 2: put("PF"); type(depth - 1); type(depth - 1); put("E"); break;
  case 3: put("PA16_"); type(depth - 1); break;
  case 4: put("N"); name(); name(); put("E"); break;
  case 5: name(); put("I"); type(depth - 1); put("Li42EE"); break;
  case 6: put("St4pairI"); type(depth - 1); type(depth - 1); put("E"); break;
  default: *at++ = "bcdfijlmxy"[rnd() % 10];
  }
}

static void take(const char *text, size_t length, void *unused)
{
  mix_word(length ? length + text[length / 2] : 0);
}

enum { NAMES = 1000 };
static char names[NAMES][1024];

int main(int argc, char **argv)
{
  for (int i = 0; i < NAMES; i++) {
    at = names[i];
    put("_ZN"); name(); name(); put("I"); type(2); put("E"); name(); put("E");
    for (int k = rnd() % 4; k >= 0; k--)
      type(3);
    put(rnd() % 2 ? "S0_" : "");
  }
  for (int r = 0; r < 150 * scale_of(argc, argv); r++)
    for (int i = 0; i < NAMES; i++)
      if (!cplus_demangle_v3_callback(names[i], DMGL_PARAMS | DMGL_ANSI, take, NULL))
        return 1;
  return report();
}
