/* pthread_create in a program that was not given threads.  Whether this is
   live tells the linker whether a program has a use for them.  */

#include "runtime/posix/host.h"
#include "runtime/threads/thread.h"

/* Its address is not null if the link was told or has said why.  */
extern char __wasmopt_threads_are_refused __attribute__ ((weak));

OFFERED int
pthread_create (pthread_t *restrict, const pthread_attr_t *restrict,
                void *(*) (void *), void *restrict)
{
  if (!&__wasmopt_threads_are_refused && has_process ())
    ask (miss_threads);
  return ENOSYS;
}
