/* With -fcommon, tentative definitions of one name in two files become
   one zeroed object. */
/* { dg-options "-fcommon" } */
/* { dg-additional-sources "common-tentative-definitions.part.c" } */
#include <stdio.h>

volatile int counter;
void bump(int by);

int main(void) {
  printf("%d\n", counter);
  counter = 5;
  bump(12);
  printf("%d\n", counter);
  return 0;
}
