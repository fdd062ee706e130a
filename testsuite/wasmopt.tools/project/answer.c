#include <stdio.h>

int half (void);

int
main (void)
{
  printf ("%d\n", 2 * half ());
}
