#!/usr/bin/env python3
"""Print C with dense, sparse and range switches on each integer type, and the
tables of cases that their answers are checked against."""
import random

random.seed(2)
TYPES = [("signed char", -2**7, 2**7), ("unsigned short", 0, 2**16),
         ("int", -2**31, 2**31), ("unsigned", 0, 2**32),
         ("long long", -2**63, 2**63), ("uint64_t", 0, 2**64),
         ("int128", -2**127, 2**127), ("uint128", 0, 2**128)]


def literal(number):
    high, low = divmod(number % 2**128, 2**64)
    return f"(int128) ((uint128) {high:#x}u << 64 | {low:#x}u)"


def choose_cases(least, limit, centres):
    """Disjoint ranges, in a cluster around each of the centres."""
    points = sorted({point for centre in centres
                     for point in random.sample(range(centre - 12, centre + 12), 14)
                     if least <= point < limit})
    return [(low, random.choice([low, low, following - 1]))
            for low, following in zip(points, [*points[1:], points[-1] + 1])]


print("""#include "check.h"
struct range { uint128 low, high; };
static volatile int taken;

/* Try the ends of each range, their neighbours, and numbers that differ from
   them only in a higher word.  */
APART static void
check (const char *name, uint128 run (uint128), const struct range *ranges,
       int count)
{
  static const int128 steps[] = { 0, 1, -1, 1ll << 32, (int128) 1 << 64 };
  for (int i = 0; i < 2 * count; i++)
    for (unsigned k = 0; k < COUNT (steps); k++)
      {
        uint128 x = run ((i % 2 ? ranges[i / 2].high : ranges[i / 2].low) + steps[k]);
        int expected = count - 1;
        while (expected >= 0 && x - ranges[expected].low
                                > ranges[expected].high - ranges[expected].low)
          expected--;
        CHECK_CASE (taken == expected, "%s, case %d", name, i / 2);
      }
}""")
calls = ""
for type_, least, limit in TYPES:
    for kind, centres in [("dense", [max(least + 12, 0)]), ("top", [limit - 8]),
                          ("sparse", [least, random.randrange(least, limit), limit])]:
        name = f"{kind}_{type_.replace(' ', '_')}"
        cases = choose_cases(least, limit, centres)
        print(f"static uint128 {name} (uint128 wide)\n{{\n"
              f"  {type_} x = wide;\n  switch (x)\n    {{")
        for index, (low, high) in enumerate(cases):
            print(f"    case ({type_}) {literal(low)} ... ({type_}) {literal(high)}:"
                  f" taken = {index}; break;")
        print("    default: taken = -1;\n    }\n  return x;\n}")
        rows = ", ".join(f"{{ {literal(low)}, {literal(high)} }}" for low, high in cases)
        print(f"static const struct range {name}_ranges[] = {{ {rows} }};")
        calls += f'  check ("{name}", {name}, {name}_ranges, {len(cases)});\n'
print(f"int main (void)\n{{\n{calls}}}")
