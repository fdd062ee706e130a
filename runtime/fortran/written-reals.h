/* libgfortran has snprintf write each real, and then its exponent.  These go
   straight to the conversions, so that no format is read at run time.

   real(16) still goes through snprintf, and its formats are what makes the
   link load __wasmopt_print_float.  */

#include <config.h>

#include <stdio.h>
#include <string.h>

#include "runtime/fortran/real-text.h"

#undef snprintf
#define snprintf(text, size, format, ...)                                     \
  (strcmp (format, "%+-#.*e") == 0                                            \
       ? __wasmopt_real_text (text, size, 'e', __VA_ARGS__)                   \
   : strcmp (format, "%+-#.*f") == 0                                          \
       ? __wasmopt_real_text (text, size, 'f', __VA_ARGS__)                   \
   : strcmp (format, "%+0*d") == 0                                            \
       ? __wasmopt_exponent_text (text, size, __VA_ARGS__)                    \
       : snprintf (text, size, format, __VA_ARGS__))
