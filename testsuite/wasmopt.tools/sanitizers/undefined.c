/* Each line with a comment has undefined behaviour, and that is its report.  */

#include <errno.h>
#include <limits.h>

typedef signed char bytes __attribute__ ((vector_size (16)));
typedef long long pairs __attribute__ ((vector_size (32)));

volatile int most = INT_MAX, zero, sink;
volatile long long least = LLONG_MIN;
volatile __int128 wide = (__int128) 1 << 126;
volatile bytes lanes = { 1, 0, 0, 0, 0, 0, 0, 0, 0, 100 };
volatile pairs longs = { 1, 2, 3, LLONG_MAX };
volatile long double fraction = 1e20L;
volatile float tiny;
int array[4], *volatile nothing;
union { char byte; _Bool truth; } volatile odd = { 2 };

__attribute__ ((nonnull, noipa)) static void take (int *pointer) { }
__attribute__ ((returns_nonnull, noipa)) static int *give (void) { return nothing; } // null pointer returned from function declared to never return null

int
main (void)
{
  errno = EDOM;
  give ();
  for (int i = 0; i < zero + 3; i++)
    sink = most + 1; // signed integer overflow: 2147483647 + 1 cannot be represented in type 'int'
  if (sink != INT_MIN)
    return 1;
  least = least - 1; // signed integer overflow: -9223372036854775808 - 1 cannot be represented in type 'long long int'
  least = LLONG_MIN;
  least = -least; // negation of -9223372036854775808 cannot be represented in type 'long long int'; cast to an unsigned type to negate this value to itself
  wide *= 2; // signed integer overflow: 0x40000000000000000000000000000000 * 2 cannot be represented in type '__int128'
  lanes += lanes; // signed integer overflow: 100 + 100 cannot be represented in type 'signed char'
  longs *= 2; // signed integer overflow: 9223372036854775807 * 2 cannot be represented in type 'long long int'
  if (lanes[0] != 2 || lanes[9] != -56 || longs[2] != 6 || longs[3] != -2)
    return 2;
  sink = 1 << (zero + 32); // shift exponent 32 is too large for 32-bit type 'int'
  sink = (zero - 1) << 1; // left shift of negative value -1
  tiny = 1 / tiny; // division by zero
  sink = fraction; // 1e+20 is outside the range of representable values of type 'int'
  nothing = &array[zero + 5]; // index 5 out of bounds for type 'int [4]'
  nothing = 0;
  take (nothing); // null pointer passed as argument 1, which is declared to never be null
  sink = __builtin_clz (zero); // passing zero to clz(), which is not a valid argument
  sink = *(_Bool *) &odd; // load of value 2, which is not a valid value for type '_Bool'
  char empty[zero]; // variable length array bound evaluates to non-positive value 0
  return errno != EDOM;
}
