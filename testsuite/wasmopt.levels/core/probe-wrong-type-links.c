/* A configure-style probe that declares a library function with the
   wrong type must link; the call is never executed. */
/* { dg-options "-fno-builtin -lm" } */
#include <stdio.h>

char sin();
volatile int never;

int main(void) {
  if (never)
    return sin();
  puts("linked");
  return 0;
}
