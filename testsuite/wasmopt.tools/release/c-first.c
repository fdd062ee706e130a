#include <setjmp.h>
#include <stdio.h>

int counter;
char table[4096];
extern jmp_buf place;
const int first_entry __attribute__ ((section ("entries"))) = 10;

void
fill (void)
{
  counter++;
  for (int i = 0; i < 4096; i++)
    table[i] = 7;
}

void
leave (int how)
{
  longjmp (place, how);
}

const char *
chosen (void)
{
  return "strong";
}

__attribute__ ((constructor)) static void
late (void)
{
  puts ("late");
}

__attribute__ ((destructor)) static void
last (void)
{
  puts ("last");
}
