/* An asm with no text hands on its tied operands and is a barrier.  */

#include "check.h"

typedef int lanes __attribute__ ((vector_size (16)));

int
main (void)
{
  int a = 1, b = 2, swapped_a, swapped_b;
  long long wide = -1ll << 40;
  double real = 2.5;
  lanes vector = { 1, 2, 3, 4 };
  struct { short x, y; } pair = { 5, 6 };
  int array[3] = { 7, 8, 9 };

  asm ("" : "+r"(a), "+g"(wide), "+x"(real), "+x"(vector), "+r"(pair));
  asm volatile (" \n\t" : "+m,m"(array), "+r,m"(b) : : "memory");
  CHECK (a == 1 && b == 2 && wide == -1ll << 40 && real == 2.5);
  CHECK (vector[3] == 4 && pair.y == 6 && array[2] == 9);

  asm ("" : [first] "=r"(swapped_a), "=r"(swapped_b) : "[first]"(b), "1"(a));
  CHECK (swapped_a == 2 && swapped_b == 1);
  asm ("" : "=r"(a), "=r"(b) : "1"(a), "0"(b));
  CHECK (a == 2 && b == 1);

  unsigned bits;
  asm ("" : "=r"(bits) : "0"(1.0f));
  CHECK (bits == 0x3f800000);
  unsigned char low;
  asm ("" : "=r"(low) : "0"(0x1234));
  CHECK (low == 0x34);

  asm goto ("" : "+r"(a) : : : jumped);
  return a != 2;
jumped:
  return 1;
}
