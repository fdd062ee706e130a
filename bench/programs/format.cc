/* build: -fno-exceptions -DNDEBUG -DFMT_HEADER_ONLY <fmt> */
/* Format integers, strings and doubles with {fmt}. */
#include "common.h"
#include <fmt/format.h>

static void table()
{
  static const char *const words[] = { "alpha", "be", "gamma ray", "d", "epsilon and more" };
  fmt::memory_buffer text;
  for (int i = 0; i < 2000; i++) {
    int number = rnd();
    unsigned long long wide = (unsigned long long)number * rnd();
    double real = rnd() / 4096.0;
    auto out = std::back_inserter(text);
    fmt::format_to(out, "{} {:>8} {:#x} {}|", number - 5000000, number % 1000, wide, wide);
    fmt::format_to(out, "{:<12}{:*^20}{}", words[i % 5], words[number % 5], (char)('a' + i % 26));
    fmt::format_to(out, " {} {:.3f} {:e}\n", real, real / 7, real * 1e20);
  }
  mix(text.data(), text.size());
}

int main(int argc, char **argv)
{
  for (int r = 0; r < 150 * scale_of(argc, argv); r++)
    table();
  return report();
}
