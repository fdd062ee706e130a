#include <stdio.h>

int count (void);

__attribute__ ((visibility ("default"))) void
print_kind (void)
{
  printf ("%s %d\n", KIND, count ());
}
