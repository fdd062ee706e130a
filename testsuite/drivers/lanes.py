"""The element types of random loops and vectors, and the C that fills arrays of
them with values at their edges."""

import math
from dataclasses import dataclass
from random import Random

PRELUDE = """\
typedef signed char i8; typedef short i16; typedef int i32; typedef long long i64;
typedef unsigned char u8; typedef unsigned short u16; typedef unsigned u32;
typedef unsigned long long u64; typedef float f32; typedef double f64;

HELPER u64 edge (int bits)
{
  u64 choice = roll (), near = choice / 8 % 3 - 1;
  switch (choice % 8)
    {
    case 0: return near;
    case 1: return (1ull << (bits - 1)) + near;
    case 2: return (1ull << choice / 32 % bits) + near;
    case 3: return choice / 8 % 67;
    default: return roll ();
    }
}
HELPER int shift_count (int bits)
{
  u64 choice = roll ();
  return (choice & 1 ? choice / 2 : choice / 2 % 8 * 8 + choice / 16 % 3 - 1) % bits;
}
HELPER void fill (void *array, int size, int bits)
{
  for (int i = 0; i < size; i += (bits + 7) / 8)
    {
      u64 value = bits == 1 ? roll () & 1 : edge (bits);
      __builtin_memcpy ((char *) array + i, &value, (bits + 7) / 8);
    }
}
/* From LOW to HIGH, unless HIGH is infinite: then it may be a NaN too.  */
HELPER f64 real (f64 low, f64 high)
{
  static const f64 odd[] = { __builtin_nan (""), __builtin_inf (), -__builtin_inf (),
                             -0.0, 1e-40, 1e-310, 3e38, -0.5 };
  u64 choice = roll ();
  f64 value = choice % 8 ? (i64) edge (64) >> choice / 8 % 8 * 8 : odd[choice / 8 % 8];
  value *= choice & 64 ? 1 : 0.25;
  if (high == __builtin_inf () || (value >= low && value <= high))
    return value;
  return choice & 128 ? low + (high - low) * (choice >> 54) / 1024 : choice & 256 ? low : high;
}
HELPER void fill_reals (void *array, int size, int bits, f64 low, f64 high)
{
  for (int i = 0; i < size * 8 / bits; i++)
    if (bits == 32)
      ((f32 *) array)[i] = real (low, high);
    else
      ((f64 *) array)[i] = real (low, high);
}
/* The sign and payload of a NaN are the machine's own affair.  */
HELPER void note_reals (const void *array, int size, int bits)
{
  for (int i = 0; i < size * 8 / bits; i++)
    {
      union { f64 real; u64 bits; } value
        = { bits == 32 ? ((const f32 *) array)[i] : ((const f64 *) array)[i] };
      note (value.real == value.real ? value.bits : 1);
    }
}
"""

Range = tuple[float, float]
ANY_REAL: Range = (-math.inf, math.inf)
# A float holds each end exactly, and each range just fits a type of integer.
REAL_RANGES: list[Range] = [(-128, 127), (0, 255), (-2**15, 2**15 - 1), (0, 2**16 - 1),
                            (-2**31, 2**31 - 2**7), (0, 2**32 - 2**8),
                            (-2**63, 2**63 - 2**39), (0, 2**64 - 2**40)]


@dataclass(frozen=True)
class Lane:
    kind: str  # The first letter of its name: i, u or f.
    bits: int

    def __str__(self) -> str:
        return "_Bool" if self.bits == 1 else f"{self.kind}{self.bits}"

    @property
    def is_real(self) -> bool:
        return self.kind == "f"

    @property
    def range(self) -> Range:
        if self.is_real:
            return ANY_REAL
        low = -(1 << self.bits - 1) if self.kind == "i" else 0
        return low, low + (1 << self.bits) - 1

    @property
    def unsigned(self) -> "Lane":
        return Lane("u", self.bits)

    @property
    def promoted(self) -> "Lane":
        return self if self.bits >= 32 else INT

    def holds(self, values: Range) -> bool:
        return self.range[0] <= values[0] and values[1] <= self.range[1]

    def edge(self, chance: Random) -> float:
        """A value for a constant."""
        if self.is_real:
            return chance.choice([0.0, -0.0, 0.5, 1.0, -1.0, 2.0, 3.0, -2.75, 255.0, 2.0**24])
        low, high = map(int, self.range)
        power = 1 << chance.randrange(self.bits)
        value = chance.choice([0, 1, -1, 2, 3, 7, low, high, power, power - 1, power + 1,
                               chance.randint(low, high)])
        return (value - low) % (1 << self.bits) + low

    def literal(self, value: float) -> str:
        """A constant of the promoted type."""
        if self.is_real:
            return f"({value}{'f' * (self.bits == 32)})"
        suffix = "u" * (self.promoted.kind == "u") + "ll" * (self.bits == 64)
        return f"({value + 1}{suffix} - 1)" if value < 0 else f"{value}{suffix}"

    def fill(self, variable: str, values: Range) -> str:
        """A statement that gives it new contents; only reals heed the range."""
        arguments = f"&{variable}, sizeof {variable}, {self.bits}"
        if not self.is_real:
            return f"fill ({arguments});"
        ends = "0, __builtin_inf ()" if values == ANY_REAL else "%d., %d." % values
        return f"fill_reals ({arguments}, {ends});"

    def note(self, variable: str) -> str:
        if self.is_real:
            return f"note_reals (&{variable}, sizeof {variable}, {self.bits});"
        return f"note_bytes (&{variable}, sizeof {variable});"


BOOL, INT = Lane("u", 1), Lane("i", 32)
INTEGERS = [Lane(kind, bits) for kind in "iu" for bits in (8, 16, 32, 64)]
REALS = [Lane("f", 32), Lane("f", 64)]
COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]


def shift_count(chance: Random, bits: int, lane_bits: int) -> int:
    """A count below `bits`, which is often near the width of the lane."""
    return chance.choice([1, lane_bits - 1, lane_bits, lane_bits, lane_bits + 1,
                          lane_bits // 2, bits - 1, chance.randrange(bits)]) % bits
