/* The pool of workers that run a guest's threads under Node.js.  */

#ifndef WASMOPT_HOST_NODE_POOL_H
#define WASMOPT_HOST_NODE_POOL_H

#include "host/wasi/command.h"

/* Leave a new thread for a worker to take, and return its id; or else -1.  */
int32_t wo_queue_thread (wasmopt_wasi *wasi, uint32_t argument);

/* Whether the caller is to start another worker.  Ask after each of the other
   two, until it says no.  */
bool wo_hire_worker (void);

/* In a worker: end its thread, if it has one.  Then wait for the next, and
   begin that.  */
const struct wo_thread *wo_take_thread (wasmopt_wasi *wasi);

#endif
