#include <stdio.h>

static const int second_entry __attribute__ ((used, section ("entries"))) = 20;

int
apply (int (*function) (int), int argument)
{
  return function (argument);
}

int
takes_two (int first, int second)
{
  return first * second;
}

void
print_numbers (void)
{
  volatile long double third = 1;
  volatile unsigned __int128 wide = -1;
  printf ("%.3Lf %.2f %u\n", third / 3, 2.5, (unsigned) (wide % 1000));
}
