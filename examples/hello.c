#include <stdio.h>

int
main (int argc, char **argv)
{
  printf ("Hello, %s, from %zu-bit WebAssembly compiled by GCC %s\n",
          argc > 1 ? argv[1] : "world", 8 * sizeof (void *), __VERSION__);
  return 0;
}
