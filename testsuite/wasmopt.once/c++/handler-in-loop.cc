/* A round of the loop goes back from inside the try, and the handler has its
   own copy of the latch.  */
#include <cassert>

__attribute__ ((noipa)) static unsigned
step (unsigned value)
{
  if (value % 7 == 3)
    throw value;
  return value;
}

int
main ()
{
  unsigned sum = 0, i = 0;
  do
    try
      {
        sum += step (i);
      }
    catch (...)
      {
        sum *= 2;
      }
  while (++i != 12345);

  unsigned expected = 0;
  for (i = 0; i < 12345; i++)
    expected = i % 7 == 3 ? 2 * expected : expected + i;
  assert (sum == expected);
}
/* { dg-final { scan-wasm {call \$_ZL4stepj[^$]*br_if[^$]*catch } } } */
