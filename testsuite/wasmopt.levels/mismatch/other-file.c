/* A direct call through a wrong declaration in another file does what it does
   on x86-64.  */
/* { dg-options "-w -std=gnu17 -Wno-implicit-function-declaration -fno-builtin" } */
/* { dg-additional-sources "other-file.part.c" } */

int printf (), snprintf (), strcmp (), open (), close (), abs ();
void exit ();
#define CHECK(condition)                                                      \
  ((condition) ? 0 : (printf ("line %d\n", __LINE__), exit (1), 0))

extern int total, *first_address;
extern void *address_of_first (void);
int first ();
double mixed (double, int, double, int);
long long widened (long);
int narrowed (long long);
void ignored (int);
void ignored_struct (int);
int first_member (int);
int sum (int, int, int);
double sum_reals ();
int fixed (int, ...);
int longer (int, ...);

int
main (void)
{
  CHECK (first (1, 2, 3) == 1 && first (4) == 4);
  CHECK ((void *) first == address_of_first ());
  implicit (5);
  ignored (6);
  CHECK (total == 11);

  /* Integers and floats have registers of their own.  */
  CHECK (mixed (0.5, 1, 0.25, 2) == 1200.75);
  CHECK (widened (-3) == -6 && narrowed (7) == 8);

  ignored_struct (9);
  CHECK (total == 20 && first_member (3) == 3);

  /* One side is variadic.  In the first the WebAssembly types agree.  */
  CHECK (((int (*) (int, int)) sum) (1, 7) == 7 && sum (2, 3, 4) == 7);
  CHECK (sum_reals (2, 1.5f, 1ll << 40, 2.25) == 3.75 + (1ll << 40));
  CHECK (fixed (1, 2, 0.5, 3ll) == 12 && longer (2, 10, 20, 30) == 60);

  char text[32];
  snprintf (text, sizeof text, "%d", 5);
  CHECK (strcmp (text, "5") == 0);
  snprintf (text, sizeof text, "%s %.1f %lld", "a", 1.5, 1ll << 33);
  CHECK (strcmp (text, "a 1.5 8589934592", "extra") == 0);
  snprintf (text, sizeof text, "plain");
  CHECK (strcmp (text, "plain") == 0 && abs (-2, 0.0) == 2);
  return 0;
}
