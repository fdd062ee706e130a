/* How a cleanup sends an exception on.  It stands apart from the C++ runtime
   so that C built with -fexceptions links alone.  */

enum
{
  EXCEPTION_TAG = 0
};

_Noreturn void __builtin_wasm_throw (int tag, void *payload);
_Noreturn void _Unwind_Resume (void *exception);

void
_Unwind_Resume (void *exception)
{
  __builtin_wasm_throw (EXCEPTION_TAG, exception);
}
