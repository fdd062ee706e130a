/* ROUND= on input.  libgfortran sets the machine's rounding mode and calls
   strtod, and WebAssembly has only one mode.  */

#include <libgfortran.h>

#include "runtime/fortran/rounding.h"

/* The one caller has the mode in the variable round_mode.  */
#define CONVERT_AND_ROUND(convert, step, text, end)                           \
  ({                                                                          \
    __auto_type nearest = convert (text, end);                                \
    int direction                                                             \
        = (round_mode == GFC_FPE_UPWARD) - (round_mode == GFC_FPE_DOWNWARD);  \
    round_mode == GFC_FPE_TONEAREST                                           \
        ? nearest                                                             \
        : step (nearest,                                                      \
                __wasmopt_rounding_target (text, nearest, direction));        \
  })

#undef gfc_strtof
#undef gfc_strtod
#undef gfc_strtold
#define gfc_strtof(...) CONVERT_AND_ROUND (strtof, nextafterf, __VA_ARGS__)
#define gfc_strtod(...) CONVERT_AND_ROUND (strtod, nextafter, __VA_ARGS__)
#define gfc_strtold(...) CONVERT_AND_ROUND (strtold, nextafterl, __VA_ARGS__)
