"""_BitInt of many widths, against Python's integers."""

import random

random.seed(1)
WIDTHS = [2, 7, 33, 64, 65, 128, 129, 200, 256, 575]


def wrap(value, width, signed):
    value %= 1 << width
    return value - (1 << width) if signed and value >> width - 1 else value


def pick(width, signed):
    """Digits of all ones and of zero provoke the rare steps of a division."""
    value = 0
    for _ in range(width // 32 + 1):
        value = value << 32 | random.choice(
            [0, 0xffffffff, 0x80000000, random.getrandbits(32)])
    value = wrap(value, width, signed)
    return value >> random.choice([0, random.randrange(width)])


def rounded(value, digits):
    """VALUE as the nearest float with so many DIGITS, ties to even."""
    lost = max(abs(value).bit_length() - digits, 0)
    kept, rest = divmod(2 * abs(value), 2 << lost)
    kept += rest > 1 << lost or (rest == 1 << lost and kept & 1)
    return f"{'-' * (value < 0)}{kept:#x}p{lost}"


print('/* { dg-require-gcc 14 } */\n#include <stdarg.h>\n#include "check.h"')
names = []
for width in WIDTHS:
    for signed in (True, False):
        name = f"{'su'[not signed]}{width}"
        names.append(name)
        rows = []
        for _ in range(60):
            a, b = pick(width, signed), pick(width, signed) or 1
            if signed and b == -1:
                b = 1
            quotient = abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)
            shift = random.randrange(width)
            single = rounded(a >> max(width - 120, 0), 24)
            integers = [a, b, a + b, a * b, quotient, a - quotient * b, a >> shift,
                        int(float.fromhex(rounded(a >> 2, 53)))]
            cells = [f"(unsigned _BitInt ({width})) {value % (1 << width)}uwb"
                     for value in integers]
            overflows = int(wrap(a * b, width, signed) != a * b)
            rows.append(f"{{ {', '.join(cells)}, {shift}, {int(a < b)}, {overflows},"
                        f" {bin(a % (1 << width)).count('1')}, {single}f,"
                        f" {rounded(a, 53)}, {rounded(a, 113)}L }}")
        newline = ",\n"
        print(f"""
typedef {'' if signed else 'unsigned'} _BitInt ({width}) {name};
struct {name}_row
{{
  {name} a, b, sum, product, quotient, remainder, shifted, quarter;
  int shift, less, overflows, ones;
  float single;
  double nearest;
  long double quad;
}} {name}_rows[] = {{ {newline.join(rows)} }};

APART {name} {name}_divide ({name} a, {name} b) {{ return a / b; }}

APART {name}
{name}_last (int count, ...)
{{
  va_list list;
  va_start (list, count);
  {name} last = 0;
  while (count--)
    last = va_arg (list, {name});
  va_end (list);
  return last;
}}

APART void
{name}_check (struct {name}_row *row)
{{
  {name} a = row->a, b = row->b, result;
  __builtin_add_overflow (a, b, &result);
  CHECK (result == row->sum);
  CHECK (__builtin_mul_overflow (a, b, &result) == row->overflows);
  CHECK (result == row->product);
  CHECK ({name}_divide (a, b) == row->quotient);
  CHECK ({name}_divide (a, 1) == a);
  CHECK (a % b == row->remainder);
  CHECK (a >> row->shift == row->shifted);
  CHECK ((a < b) == row->less);
  CHECK (__builtin_popcountg ((unsigned _BitInt ({width})) a) == row->ones);
  CHECK ((float) (a >> {max(width - 120, 0)}) == row->single);
  CHECK ((double) a == row->nearest);
  CHECK ((long double) a == row->quad);
  CHECK (({name}) (double) (a >> 1 >> 1) == row->quarter);
  CHECK ({name}_last (2, a, b) == b);

  struct {{ {name} low : 2, field : {width}, high : 2; }} packed = {{ 1, a, 1 }};
  escape (&packed);
  CHECK (packed.low == 1 && packed.field == a && packed.high == 1);
}}""")

print("int\nmain (void)\n{")
for name in names:
    print(f"  for (unsigned i = 0; i < COUNT ({name}_rows); i++)\n"
          f"    {name}_check (&{name}_rows[i]);")
print("}")
