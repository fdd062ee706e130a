/* Making a program threaded, or plain.  docs/internals/threads.md explains
   both.  */

#ifndef WASMOPT_LINK_THREADS_H
#define WASMOPT_LINK_THREADS_H

#include "link/link.h"

/* Of runtime/threads/create.c.  */
#define RUN_THREAD "__wasmopt_run_thread"
#define ON_OVERFLOW "__wasmopt_stack_overflow"

/* choose.c */

/* Whether INPUT may have plain code for atomics, thread-locals or guards.  */
bool is_lowered (const struct input *input);

/* start.c */

/* Define the functions that fill a thread's variables, if they are needed. */
void provide_thread_symbols (struct link *link);
/* Once a shared memory is laid out, make the functions that fill it.  They may
   use the zeroed word at PROGRESS.  */
void make_initialisers (struct link *link, uint32_t progress);

#endif
