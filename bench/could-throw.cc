/* A hot loop with a handler, whose calls could throw but never do.  With
   WITH_DESTRUCTOR each round also has an object that counts itself.
   bench/could_throw.py builds it with and without exceptions.  */
#include <cstdio>
#include <cstdlib>

#ifdef __cpp_exceptions
#define TRY try
#define CATCH catch (unsigned)
#define FAIL(value) throw value
#else
#define TRY if (true)
#define CATCH else
#define FAIL(value) abort ()
#endif

static unsigned depth, forbidden;

struct Scope
{
  Scope ()
  {
    depth++;
  }
  ~Scope ()
  {
    depth--;
  }
};

/* Out of line, so that step is the same code in both builds.  */
__attribute__ ((noipa, noreturn)) static void
fail (unsigned value)
{
  FAIL (value);
}

__attribute__ ((noipa)) static unsigned
step (unsigned value)
{
  if (value == forbidden)
    fail (value);
  value ^= value << 13;
  value ^= value >> 17;
  return value ^ value << 5;
}

__attribute__ ((noipa)) static unsigned
run (unsigned value, unsigned count)
{
  unsigned sum = 0;
  for (unsigned i = 0; i < count; i++)
    TRY
    {
#ifdef WITH_DESTRUCTOR
      Scope scope;
#endif
      value = step (value);
      sum += value + depth;
    }
  CATCH
  {
    sum = 0;
  }
  return sum;
}

int
main (int argc, char **)
{
  /* The sequence never reaches zero.  With an argument, only start up.  */
  forbidden = argc - 1;
  unsigned sum = 0;
  for (unsigned seed = 1; argc == 1 && seed <= 100; seed++)
    sum += run (seed, 1000000);
  printf ("%u\n", sum);
}
