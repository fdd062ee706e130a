/* Calling into a module's code from any thread, and leaving it early.  */

#include "host/native/runtime.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/param.h>

/* Beyond the stack's limit lie a frame that was not checked, and then a host
   function or the work of trapping.  */
#define STACK_MARGIN (WASMOPT_UNCHECKED_FRAME_BYTES + (128 << 10))

/* An unlimited stack would use up all memory before it was exhausted.  */
#define LARGEST_STACK ((size_t) 1 << 30)

/* MXCSR: round to nearest, keep subnormals, and raise no signals.  The other
   bits only record what has happened.  */
#define PLAIN_ARITHMETIC 0x1f80
#define ARITHMETIC_CONTROL 0xffc0

struct entry
{
  sigjmp_buf landing;
  uintptr_t frame;
};

/* What a thread needs once it has entered.  */
struct workspace
{
  uintptr_t stack_end;
  union wasmopt_value values[WASMOPT_MAX_VALUES];
  char signal_stack[64 << 10];
};

_Thread_local struct wasmopt_thread wasmopt_thread;
static _Thread_local struct workspace *workspace;
static _Thread_local struct entry *innermost;

static pthread_key_t workspace_key;
static bool has_workspace_key;

static void
free_workspace (void *unused)
{
  (void) unused;
  stack_t present;
  if (sigaltstack (NULL, &present) == 0
      && present.ss_sp == workspace->signal_stack)
    sigaltstack (&(stack_t){ .ss_flags = SS_DISABLE }, NULL);
  free (workspace);
  workspace = NULL;
}

static void
make_workspace_key (void)
{
  has_workspace_key = pthread_key_create (&workspace_key, free_workspace) == 0;
}

static bool
prepare_thread (void)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once (&once, make_workspace_key);
  pthread_attr_t attributes;
  if (!has_workspace_key || pthread_getattr_np (pthread_self (), &attributes))
    return false;
  void *stack;
  size_t size;
  pthread_attr_getstack (&attributes, &stack, &size);
  pthread_attr_destroy (&attributes);

  workspace = malloc (sizeof *workspace);
  if (!workspace)
    return false;
  pthread_setspecific (workspace_key, workspace);
  workspace->stack_end = (uintptr_t) stack + size;
  wasmopt_thread.stack_limit
      = workspace->stack_end - MIN (size, LARGEST_STACK) + STACK_MARGIN;
  wasmopt_thread.values = workspace->values;

  /* A huge frame faults where there is no stack left to handle it.  */
  stack_t present;
  if (sigaltstack (NULL, &present) == 0 && (present.ss_flags & SS_DISABLE))
    sigaltstack (&(stack_t){ .ss_sp = workspace->signal_stack,
                             .ss_size = sizeof workspace->signal_stack },
                 NULL);
  return true;
}

wasmopt_status
wo_enter (void (*action) (void *), void *data)
{
  if (!workspace && !prepare_thread ())
    return WASMOPT_NO_MEMORY;

  /* On a stack that is not the thread's own, the limit would mean nothing.  */
  struct entry entry, *const outer = innermost;
  entry.frame = (uintptr_t) __builtin_frame_address (0);
  if (entry.frame < wasmopt_thread.stack_limit
      || entry.frame > workspace->stack_end)
    {
      wo_record_callers ();
      return WASMOPT_TRAP_STACK_EXHAUSTED;
    }

  const unsigned arithmetic = __builtin_ia32_stmxcsr ();
  const bool is_plain = (arithmetic & ARITHMETIC_CONTROL) == PLAIN_ARITHMETIC;
  if (!is_plain)
    __builtin_ia32_ldmxcsr (PLAIN_ARITHMETIC);
  innermost = &entry;
  int status = sigsetjmp (entry.landing, false);
  if (status == WASMOPT_OK)
    action (data);
  innermost = outer;
  if (!is_plain)
    __builtin_ia32_ldmxcsr (arithmetic);
  return status;
}

bool
wo_has_entered (void)
{
  return innermost != NULL;
}

bool
wo_is_beyond_entry (uintptr_t stack_pointer)
{
  return stack_pointer > innermost->frame;
}

void
wo_leave (wasmopt_status status)
{
  if (!innermost)
    abort ();
  siglongjmp (innermost->landing,
              status == WASMOPT_OK ? WASMOPT_TRAP_HOST : status);
}

struct call
{
  const struct wasmopt_function *function;
  union wasmopt_value *values;
};

static bool
is_float (char type)
{
  return type == 'f' || type == 'd' || type == 'v';
}

/* No argument goes on the stack, so one C type serves for all functions whose
   result comes in the same register.  */
#define CALL(result, code, i, f)                                              \
  ((result (*) (uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t,   \
                wasmopt_v128, wasmopt_v128, wasmopt_v128, wasmopt_v128,       \
                wasmopt_v128, wasmopt_v128, wasmopt_v128,                     \
                wasmopt_v128)) code) (i[0], i[1], i[2], i[3], i[4], i[5],     \
                                      f[0], f[1], f[2], f[3], f[4], f[5],     \
                                      f[6], f[7])

static void
make_call (void *data)
{
  const struct call *call = data;
  uint64_t integers[WASMOPT_INTEGER_REGISTERS] = { 0 };
  wasmopt_v128 floats[WASMOPT_FLOAT_REGISTERS] = { 0 };
  size_t integer_count = 0, float_count = 0;
  union wasmopt_value *others = wasmopt_thread.values;

  const char *type = (const char *) call->function->type;
  for (const union wasmopt_value *value = call->values; *type != ':';
       type++, value++)
    if (is_float (*type) && float_count < COUNT_OF (floats))
      floats[float_count++] = value->v128;
    else if (!is_float (*type) && integer_count < COUNT_OF (integers))
      integers[integer_count++] = *type == 'i' ? value->i32 : value->i64;
    else
      *others++ = *value;

  const char *results = type + 1;
  union wasmopt_value first = { 0 };
  if (is_float (*results))
    first.v128 = CALL (wasmopt_v128, call->function->code, integers, floats);
  else
    first.i64 = CALL (uint64_t, call->function->code, integers, floats);
  for (size_t i = 0; results[i]; i++)
    call->values[i] = i == 0 ? first : wasmopt_thread.values[i - 1];
}

wasmopt_status
wo_call (const struct wasmopt_instance *instance, uint32_t function,
         union wasmopt_value *values)
{
  if (!instance->is_ready)
    return WASMOPT_NOT_INSTANTIATED;
  return wo_enter (make_call,
                   &(struct call){ &instance->functions[function], values });
}
