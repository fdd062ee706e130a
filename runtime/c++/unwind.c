/* The unwinding layer beneath libsupc++.

   The engine unwinds, in one phase, and stops at every landing pad.  A pad
   that has catch clauses then asks which one matches, and we put that question
   to the ordinary personality routine.  In place of an address, a call site
   has its row's number in the function's table.  */

#include "runtime/c++/runtime.h"

_Noreturn void __builtin_wasm_throw (int tag, void *payload);

_Unwind_Reason_Code __gxx_personality_v0 (int version, _Unwind_Action actions,
                                          _Unwind_Exception_Class class,
                                          struct _Unwind_Exception *exception,
                                          struct _Unwind_Context *context);

enum
{
  CXX_TAG = 0,
  PERSONALITY_VERSION = 1,
  FILTER_REGISTER = 1
};

/* "WASMEXIT": the class of what unwinds a thread that is to end.  */
#define THREAD_EXIT 0x5741534d45584954

struct _Unwind_Context
{
  const void *lsda;
  unsigned site;
  int filter;
};

int
__wasmopt_choose_handler (struct _Unwind_Exception *exception,
                          const void *lsda, unsigned site)
{
  struct _Unwind_Context context = { lsda, site, 0 };
  if (exception->exception_class == THREAD_EXIT)
    __gxx_personality_v0 (PERSONALITY_VERSION,
                          _UA_CLEANUP_PHASE | _UA_FORCE_UNWIND, THREAD_EXIT,
                          exception, &context);
  else if (__gxx_personality_v0 (PERSONALITY_VERSION, _UA_SEARCH_PHASE,
                                 exception->exception_class, exception,
                                 &context)
           == _URC_HANDLER_FOUND)
    __gxx_personality_v0 (PERSONALITY_VERSION,
                          _UA_CLEANUP_PHASE | _UA_HANDLER_FRAME,
                          exception->exception_class, exception, &context);
  return context.filter;
}

_Unwind_Reason_Code
_Unwind_RaiseException (struct _Unwind_Exception *exception)
{
  /* Naming the guard here puts it in just the programs that throw.  */
  exception->private_1 = (_Unwind_Word) __wasmopt_guarded_entry;
  __builtin_wasm_throw (CXX_TAG, exception);
}

void
__wasmopt_unwind_thread (void)
{
  static _Thread_local struct _Unwind_Exception exception;
  exception.exception_class = THREAD_EXIT;
  __builtin_wasm_throw (CXX_TAG, &exception);
}

/* Never called.  In the guard's own file, GCC would see that it cannot throw.
 */
void
__wasmopt_unguarded_entry (void)
{
  __builtin_trap ();
}

_Unwind_Reason_Code
_Unwind_Resume_or_Rethrow (struct _Unwind_Exception *exception)
{
  __builtin_wasm_throw (CXX_TAG, exception);
}

void
_Unwind_DeleteException (struct _Unwind_Exception *exception)
{
  if (exception->exception_cleanup)
    exception->exception_cleanup (_URC_FOREIGN_EXCEPTION_CAUGHT, exception);
}

void *
_Unwind_GetLanguageSpecificData (struct _Unwind_Context *context)
{
  return (void *) context->lsda;
}

/* The routine takes this for a return address, and looks just before it.  */
_Unwind_Ptr
_Unwind_GetIP (struct _Unwind_Context *context)
{
  return context->site + 1;
}

_Unwind_Ptr
_Unwind_GetIPInfo (struct _Unwind_Context *context, int *is_before_call)
{
  *is_before_call = 0;
  return _Unwind_GetIP (context);
}

/* The landing pad is running already.  */
void
_Unwind_SetIP (struct _Unwind_Context *context, _Unwind_Ptr address)
{
  (void) context;
  (void) address;
}

/* The other register is for the exception, which the pad has.  */
void
_Unwind_SetGR (struct _Unwind_Context *context, int number, _Unwind_Word value)
{
  if (number == FILTER_REGISTER)
    context->filter = (int) value;
}

/* Nothing in our tables is relative.  */
static _Unwind_Ptr
no_base (struct _Unwind_Context *context)
{
  (void) context;
  return 0;
}

_Unwind_Ptr _Unwind_GetRegionStart (struct _Unwind_Context *context)
    __attribute__ ((alias ("no_base")));
_Unwind_Ptr _Unwind_GetTextRelBase (struct _Unwind_Context *context)
    __attribute__ ((alias ("no_base")));
_Unwind_Ptr _Unwind_GetDataRelBase (struct _Unwind_Context *context)
    __attribute__ ((alias ("no_base")));
