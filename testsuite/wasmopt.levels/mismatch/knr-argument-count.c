/* Calls through an unprototyped declaration work when they pass fewer or
   more arguments than the definition takes and no missing one is read. */
/* { dg-options "-std=gnu17" } */
/* { dg-additional-sources "knr-argument-count.part.c" } */
#include <stdio.h>

int pick();
int twice();
volatile int v = 21;

int main(void) {
  printf("fewer %d\n", pick(0, v));
  printf("more %d\n", twice(v, 5, 6));
  return 0;
}
