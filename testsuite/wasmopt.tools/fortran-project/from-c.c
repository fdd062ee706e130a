#ifdef HAVE_CONFIG_H
#include "config.h"
#define print_twice_ FC_FUNC_ (print_twice, PRINT_TWICE)
#endif

void print_twice_ (const int *n);

int
main (void)
{
  print_twice_ (&(int){ 21 });
}
