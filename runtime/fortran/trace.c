/* The trace of a run-time error.  A module cannot see its own calls, so the
   host prints them, in place of libbacktrace.  */

#include <stdbool.h>

void __wasmopt_print_trace (void);

/* libgfortran calls the first, and the second is the intrinsic BACKTRACE.  */
void _gfortrani_show_backtrace (bool is_in_handler);
void _gfortran_backtrace (void);

void
_gfortrani_show_backtrace (bool is_in_handler)
{
  (void) is_in_handler;
  __wasmopt_print_trace ();
}

void
_gfortran_backtrace (void)
{
  __wasmopt_print_trace ();
}
