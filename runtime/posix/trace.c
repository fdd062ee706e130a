/* Having the host print the calls on this thread's stack to standard error.
   Other engines print nothing.  */

#include "runtime/posix/host.h"

void __wasmopt_print_trace (void);

void
__wasmopt_print_trace (void)
{
  int saved = errno;
  ask (print_trace);
  errno = saved;
}
