/* In a program that the link has kept to one thread, every team has one.
   libgomp would otherwise end it when a thread failed to start.  */

#include <libgomp.h>

extern char __wasmopt_threads_are_refused __attribute__ ((weak));

/* libgomp's constructor calls this in place of gomp_init_num_threads.  */
void __wasmopt_init_num_threads (void);

void
__wasmopt_init_num_threads (void)
{
  gomp_init_num_threads ();
  if (&__wasmopt_threads_are_refused)
    gomp_global_icv.thread_limit_var = 1;
}
