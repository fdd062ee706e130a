/* The unused result of a call in a do-while body must be dropped on
   every trip, not left on the operand stack. */
/* { dg-options "-Og" } */
#include <stdio.h>
#ifdef __clang__
#define NOIPA __attribute__((noinline))
#else
#define NOIPA __attribute__((noipa))
#endif
volatile int trips = 6;
int total;

NOIPA int add(int v) { return total += v * v; }

NOIPA void count_down(int n) {
  do
    add(n);
  while (--n);
}

NOIPA int once(int n) {
  do {
    add(n);
  } while (0);
  return n + 1;
}

int main(void) {
  count_down(trips);
  printf("%d\n", total);
  int r = once(trips);
  printf("%d %d\n", r, total);
  return 0;
}
