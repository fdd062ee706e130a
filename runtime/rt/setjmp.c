/* The runtime of setjmp, by the WebAssembly tool conventions, and of the jumps
   of GNU C that share its tag.  */

#include <setjmp.h>

enum
{
  LONGJMP_TAG = 1
};

_Noreturn void __builtin_wasm_throw (int tag, void *payload);

struct target
{
  void *frame;
  unsigned label;
};

/* What the tag carries.  It is read while the frames that unwind, which may
   hold the jmp_buf, are already free; so the target is copied here first.  */
static _Thread_local struct
{
  struct target *target;
  int value;
  struct target copy;
} jump;

void __wasm_setjmp (struct target *buffer, unsigned label, void *frame);
unsigned __wasm_setjmp_test (struct target *buffer, void *frame);
_Noreturn void __wasm_longjmp (struct target *buffer, int value);
_Noreturn void __wasmopt_goto (void *frame, unsigned label);
int __wasmopt_is_longjmp (void *payload);

void
__wasm_setjmp (struct target *buffer, unsigned label, void *frame)
{
  *buffer = (struct target){ frame, label };
}

/* The label to go on at, or 0 if the jump is for another FRAME.  */

unsigned
__wasm_setjmp_test (struct target *buffer, void *frame)
{
  return buffer->frame == frame ? buffer->label : 0;
}

void
__wasm_longjmp (struct target *buffer, int value)
{
  jump.copy = *buffer;
  jump.target = &jump.copy;
  jump.value = value ? value : 1;
  __builtin_wasm_throw (LONGJMP_TAG, &jump);
}

void
__wasmopt_goto (void *frame, unsigned label)
{
  __wasm_longjmp (&(struct target){ frame, label }, 1);
}

/* For a handler that catches C++ exceptions too.  */

int
__wasmopt_is_longjmp (void *payload)
{
  return payload == &jump;
}

void
longjmp (jmp_buf buffer, int value)
{
  __wasm_longjmp ((struct target *) buffer, value);
}

void _longjmp (jmp_buf buffer, int value)
    __attribute__ ((alias ("longjmp"), copy (longjmp)));
