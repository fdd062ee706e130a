/* Complex division at run time agrees with GCC's exact folding of constants at
   the ends of each type's range, and treats infinities as C's Annex G says.  */

#include "check.h"
#include <float.h>
#include <math.h>

#define Z(real, imaginary) __builtin_complex ((T) (real), (T) (imaginary))
#define DIVIDE(above, below) (OPAQUE (above) / OPAQUE (below))
#define AS_FOLDED(above, below)                                               \
  {                                                                           \
    static const __auto_type folded = above / below;                          \
    CHECK (DIVIDE (above, below) == folded);                                  \
  }

#define TYPE(type, most, least)                                               \
  {                                                                           \
    typedef type T;                                                           \
    AS_FOLDED (Z (-5, 10), Z (1, 2))                                          \
    AS_FOLDED (Z (-10, 10), Z (4, 2))                                         \
    AS_FOLDED (Z (most, most), Z (most / 2, -most / 2))                       \
    AS_FOLDED (Z (least, 3 * least), Z (least, least))                        \
    AS_FOLDED (Z (most, least), Z (1, 0))                                     \
    AS_FOLDED (Z (0, 0), Z (0, least))                                        \
    CHECK (__real__ DIVIDE (Z (-1, 1), Z (0, 0)) == -INFINITY);               \
    CHECK (isinf (__imag__ DIVIDE (Z (NAN, INFINITY), Z (1, 1))));            \
    CHECK (DIVIDE (Z (most, most), Z (INFINITY, NAN)) == 0);                  \
    CHECK (isnan (__real__ DIVIDE (Z (0, 0), Z (0, 0))));                     \
    CHECK (isnan (__real__ DIVIDE (Z (INFINITY, 0), Z (INFINITY, 0))));       \
  }

int
main (void)
{
  TYPE (float, FLT_MAX, FLT_TRUE_MIN)
  TYPE (double, DBL_MAX, DBL_TRUE_MIN)
  TYPE (long double, LDBL_MAX, LDBL_TRUE_MIN)
}
