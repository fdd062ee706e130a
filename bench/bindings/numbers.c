/* Functions that do almost nothing, so that the call is what is timed.  */

#include <stdbool.h>
#include <stdint.h>

#define SUM(type)                                                             \
  type sum_of_##type (type a, type b)                                         \
  {                                                                           \
    return a + b;                                                             \
  }

SUM (int32_t)
SUM (uint32_t)
SUM (int8_t)
SUM (double)
SUM (int64_t)
SUM (uint64_t)

bool
either (bool a, bool b)
{
  return a | b;
}
