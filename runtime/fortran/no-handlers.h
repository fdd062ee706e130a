/* libgfortran would catch SIGSEGV and its kin, to print a trace.  Here those
   are traps, whose traces the host prints.  */

#include <config.h>

#include <signal.h>

#undef signal
#define signal(number, handler) ((void) 0)
