/* With c-first.c and c-second.c, uses each thing that an object tells the link
   about.  */

#include <setjmp.h>
#include <stdio.h>

int counter;
char table[1];
jmp_buf place;
extern const int __start_entries[], __stop_entries[];
extern int absent (void) __attribute__ ((weak));

int apply (int (*function) (int), int argument);
int takes_two (int first, int second, int ignored);
void fill (void), leave (int how), print_numbers (void), use_libc (void);

__attribute__ ((weak)) const char *
chosen (void)
{
  return "weak";
}

__attribute__ ((constructor (200))) static void
early (void)
{
  puts ("early");
}

int
main (int argc, char **argv)
{
  int add_count (int number) { return number + argc; }
  printf ("nested %d\n", apply (add_count, 41));
  printf ("adapted %d\n", takes_two (6, 7, 8));
  fill ();
  printf ("common %d %d\n", counter, table[0]);
  printf ("%s %d\n", chosen (), absent != NULL);

  int sum = 0;
  for (const int *entry = __start_entries; entry < __stop_entries; entry++)
    sum += *entry;
  printf ("section %d\n", sum);

  switch (setjmp (place))
    {
    case 0:
      leave (5);
      break;
    case 5:
      puts ("jumped");
    }
  print_numbers ();
  use_libc ();
}
