/* snprintf, for three formats.  SIZE is not 0.  */

#ifndef WASMOPT_FORTRAN_REAL_TEXT_H
#define WASMOPT_FORTRAN_REAL_TEXT_H

#include <stddef.h>

/* For "%+-#.*e" or "%+-#.*f", as LETTER says.  A double follows.  */
int __wasmopt_real_text (char *text, size_t size, int letter, int precision,
                         ...);

/* For "%+0*d".  An int follows.  */
int __wasmopt_exponent_text (char *text, size_t size, int width, ...);

#endif
