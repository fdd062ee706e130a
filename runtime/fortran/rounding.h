/* Rounding a decimal number in a given direction.  */

#ifndef WASMOPT_FORTRAN_ROUNDING_H
#define WASMOPT_FORTRAN_ROUNDING_H

/* NEAREST is the number in its type that is closest to the decimal TEXT.
   Return what it must take a step towards, to be rounded up if DIRECTION is
   positive, down if that is negative, and else towards zero.  */
long double __wasmopt_rounding_target (const char *text, long double nearest,
                                       int direction);

#endif
