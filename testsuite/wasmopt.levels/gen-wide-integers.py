#!/usr/bin/env python3
"""Print C that checks __int128's operators against Python's integers."""
import random

random.seed(1)
MODULUS = 1 << 128
VALUES = [0, 1, 63, 64, 65, 127, 2**32, 2**63, 2**64 - 1, 2**64, 2**127 - 1,
          2**127, -1, -2**63, -2**64, *map(random.getrandbits, (70, 100, 128))]


def signed(number):
    return (number + MODULUS // 2) % MODULUS - MODULUS // 2


def quotient(a, b):
    return abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)


def rounded(number, digits):
    """NUMBER to DIGITS bits, ties to even."""
    unit = 1 << max(abs(number).bit_length() - digits, 0)
    whole, rest = divmod(number, unit)
    return (whole + (2 * rest + whole % 2 > unit)) * unit


# In C, a and b are unsigned, and s and t are the same bits with a sign.
OPERATIONS = {
    "a + b": lambda a, b, s, t: a + b,
    "a - b": lambda a, b, s, t: a - b,
    "a * b": lambda a, b, s, t: a * b,
    "-a ^ (~b & a) | b >> 70": lambda a, b, s, t: -a ^ (~b & a) | b >> 70,
    "a / (b | 2)": lambda a, b, s, t: a // (b | 2),
    "a % (b | 2)": lambda a, b, s, t: a % (b | 2),
    "s / (t & -2 | 2)": lambda a, b, s, t: quotient(s, t & -2 | 2),
    "s % (t & -2 | 2)":
        lambda a, b, s, t: s - quotient(s, t & -2 | 2) * (t & -2 | 2),
    "s / 8 + s % 16 + a / 10":
        lambda a, b, s, t: quotient(s, 8) + s - 16 * quotient(s, 16) + a // 10,
    "a << (b & 127)": lambda a, b, s, t: a << (b & 127),
    "a >> (b & 127)": lambda a, b, s, t: a >> (b & 127),
    "s >> (b & 127)": lambda a, b, s, t: s >> (b & 127),
    "(a << 64) + (s >> 64) + (b << 1)":
        lambda a, b, s, t: (a << 64) + (s >> 64) + (b << 1),
    "(a < b) + 2 * (a <= b) + 4 * (s > t) + 8 * (s >= t) + 16 * (a == b)":
        lambda a, b, s, t:
        (a < b) + 2 * (a <= b) + 4 * (s > t) + 8 * (s >= t) + 16 * (a == b),
    "(s < 0) + 2 * (s > 0) + 4 * (s >= (int128) 1 << 64)":
        lambda a, b, s, t: (s < 0) + 2 * (s > 0) + 4 * (s >= 1 << 64),
    "s < t ? s : t": lambda a, b, s, t: min(s, t),
    "(int128) (int64_t) a * (int64_t) b":
        lambda a, b, s, t: (signed(a << 64) >> 64) * (signed(b << 64) >> 64),
    "(uint128) (uint64_t) a * (uint64_t) b >> 64":
        lambda a, b, s, t: a % 2**64 * (b % 2**64) >> 64,
    "(int128) (signed char) a + (unsigned short) b":
        lambda a, b, s, t: (signed(a << 120) >> 120) + b % 2**16,
    "(int128) (float) (s >> 1)": lambda a, b, s, t: rounded(s >> 1, 24),
    "(uint128) (double) (a >> 1)": lambda a, b, s, t: rounded(a >> 1, 53),
    "(int128) (long double) (s >> 1)": lambda a, b, s, t: rounded(s >> 1, 113),
}


def literal(number):
    high, low = divmod(number % MODULUS, 1 << 64)
    return f"(uint128) {high:#x}u << 64 | {low:#x}u"


print('#include "check.h"')
print(f"static const uint128 values[] = {{ {', '.join(map(literal, VALUES))} }};")
print("""
APART static void
check (const char *text, uint128 operate (uint128, uint128, int128, int128),
       uint128 expected)
{
  uint128 hash = 0;
  for (const uint128 *a = values; a < values + COUNT (values); a++)
    for (const uint128 *b = values; b < values + COUNT (values); b++)
      hash = hash * 1000003 + (hash >> 100) + operate (*a, *b, *a, *b);
  CHECK_CASE (hash == expected, "%s", text);
}""")
calls = ""
for index, (text, operate) in enumerate(OPERATIONS.items()):
    print(f"static uint128 operate{index} (uint128 a, uint128 b, int128 s, "
          f"int128 t) {{ return {text}; }}")
    total = 0
    for x in VALUES:
        for y in VALUES:
            result = operate(x % MODULUS, y % MODULUS, signed(x), signed(y))
            total = (total * 1000003 + (total >> 100) + result) % MODULUS
    calls += f'  check ("{text}", operate{index}, {literal(total)});\n'
print(f"int main (void)\n{{\n{calls}}}")
