/* Runs a kernel, unless there is an argument, and prints its checksum.  With
   the printing here, f2c's builds need no library.  */

#include <stdio.h>

#ifdef F2C
int kernel_ (double *checksum);
#else
void kernel_ (double *checksum);
#endif

int
main (int argc, char **argv)
{
  double checksum = 0;
  if (argc == 1)
    kernel_ (&checksum);
  printf ("%.7e\n", checksum);
  return 0;
}
