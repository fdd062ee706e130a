typedef int lanes __attribute__ ((vector_size (16)));

int tentative[4], value = 7;
char *text = "text";
int entry __attribute__ ((section ("set"))) = 1;
extern int other __attribute__ ((weak, alias ("value")));

__attribute__ ((export_name ("e"))) int
narrow (int first)
{
  return first + value;
}

__attribute__ ((visibility ("hidden"))) int
twice (lanes given)
{
#ifndef __clang__
  int nested (int term) { return term + value++ + given[1]; }
  int (*volatile pointer) (int) = nested;
  __builtin_unwind_init ();
  return pointer (given[0]);
#else
  return given[0];
#endif
}

__attribute__ ((destructor)) static void
finish (void)
{
  *text = 0;
}
