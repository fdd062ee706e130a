/* What compiled code and the link step expect of the unwinding layer.  */

#ifndef WASMOPT_RUNTIME_CXX_RUNTIME_H
#define WASMOPT_RUNTIME_CXX_RUNTIME_H

#include <unwind.h>

#ifdef __cplusplus
extern "C"
{
#endif

  /* The filter value of the clause that takes EXCEPTION at the call SITE of
     the function whose table is LSDA, or 0 if none does.  */
  int __wasmopt_choose_handler (struct _Unwind_Exception *exception,
                                const void *lsda, unsigned site);

  /* EXCEPTION has reached a region that must not throw.  */
  void __wasmopt_terminate (struct _Unwind_Exception *exception);

  /* link/start-up.c makes the first the program's entry, and replaces the
     call of the second by one of the real entry.  */
  void __wasmopt_guarded_entry (void);
  void __wasmopt_unguarded_entry (void);

  /* For runtime/threads/twins/.  The first calls FUNCTION with *VALUE, which
     then gets its result.  The second unwinds to there.  */
  void __wasmopt_guarded_thread (void *(*function) (void *), void **value);
  void __wasmopt_unwind_thread (void);

  /* Call FUNCTION, and if that is unwound, UNDO with ARGUMENT.  */
  void __wasmopt_call_or_undo (void (*function) (void), void (*undo) (void *),
                               void *argument);

#ifdef __cplusplus
}
#endif

#endif
