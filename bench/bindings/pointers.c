/* A library that only computes, on strings, arrays and structs.  */

#include <string.h>

struct range
{
  double least, most;
};

__attribute__ ((malloc)) char *
copy (const char *text)
{
  return strdup (text);
}

struct range
ends (int count, const double values[count])
{
  return (struct range){ values[0], values[count - 1] };
}
