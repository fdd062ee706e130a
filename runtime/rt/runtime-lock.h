/* The one lock on the runtime's own state.  A thread may take it repeatedly,
   and must not wait for input or for another thread meanwhile.

   The linker takes the calls out of a program that has no threads.  */

#ifndef WASMOPT_RUNTIME_RT_RUNTIME_LOCK_H
#define WASMOPT_RUNTIME_RT_RUNTIME_LOCK_H

void __wasmopt_lock_runtime (void);
void __wasmopt_unlock_runtime (void);

__attribute__ ((always_inline)) static inline void
leave_runtime (const char *)
{
  __wasmopt_unlock_runtime ();
}

/* Hold it to the end of the block.  */
#define HOLD_RUNTIME_LOCK                                                     \
  __attribute__ ((cleanup (leave_runtime), unused)) const char runtime_hold   \
      = (__wasmopt_lock_runtime (), 0)

#endif
