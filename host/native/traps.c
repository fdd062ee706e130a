/* Traps: those that code raises, those that faults raise, and where they
   happened.  */

#include "host/native/runtime.h"

#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <ucontext.h>
#include <unwind.h>

#include "host/wasi/trace.h"

/* These are thread-local, of which a shared library may have little.  */
#define RECORDED_FRAMES 32

/* Bounds the work of reporting a runaway recursion.  */
#define VISITED_FRAMES 1000

/* How far from the stack pointer a function touches its frame first.  */
#define PROBE_REACH (64 << 10)

/* Where the functions on the stack start, innermost first, and how far each
   has come.  Of a function that called itself, two frames are kept.  */
static _Thread_local struct
{
  const void *functions[RECORDED_FRAMES];
  uint32_t offsets[RECORDED_FRAMES];
  unsigned count, visited;
} callers;

static _Thread_local uint32_t exit_status;
static struct sigaction host_action;

const char *
wasmopt_status_text (wasmopt_status status)
{
  switch (status)
    {
    case WASMOPT_OK:
      return "success";
    case WASMOPT_TRAP_UNREACHABLE:
      return "reached a trap or code marked unreachable";
    case WASMOPT_TRAP_MEMORY_BOUNDS:
      return "access to memory out of bounds";
    case WASMOPT_TRAP_DIVIDE_BY_ZERO:
      return "integer division by zero";
    case WASMOPT_TRAP_INTEGER_OVERFLOW:
      return "integer overflow in a division or a conversion";
    case WASMOPT_TRAP_INVALID_CONVERSION:
      return "conversion of a NaN to an integer";
    case WASMOPT_TRAP_TABLE_BOUNDS:
      return "access to a table out of bounds";
    case WASMOPT_TRAP_UNDEFINED_ELEMENT:
      return "call through an invalid function pointer";
    case WASMOPT_TRAP_NULL_ELEMENT:
      return "call through a function pointer that is null";
    case WASMOPT_TRAP_SIGNATURE:
      return "call through a function pointer that has the wrong type";
    case WASMOPT_TRAP_STACK_EXHAUSTED:
      return "stack overflow: calls are nested too deeply";
    case WASMOPT_TRAP_UNALIGNED_ATOMIC:
      return "atomic access to an unaligned address";
    case WASMOPT_TRAP_UNSHARED_WAIT:
      return "wait on a memory that is not shared";
    case WASMOPT_TRAP_NULL_EXCEPTION:
      return "throw of a null exception";
    case WASMOPT_TRAP_HOST:
      return "an imported function trapped";
    case WASMOPT_UNCAUGHT_EXCEPTION:
      return "an exception or a longjmp found nowhere to land";
    case WASMOPT_EXITED:
      return "the module exited";
    case WASMOPT_UNLINKABLE:
      return "an import is missing or has the wrong type";
    case WASMOPT_NO_MEMORY:
      return "out of memory or address space";
    case WASMOPT_NOT_INSTANTIATED:
      return "the module has not been instantiated";
    }
  return "unknown status";
}

static _Unwind_Reason_Code
record_frame (struct _Unwind_Context *context, void *unused)
{
  (void) unused;
  const void *start = (const void *) _Unwind_GetRegionStart (context);
  const void **next = callers.functions + callers.count;
  uint32_t number;
  if (!(callers.count >= 2 && next[-1] == start && next[-2] == start)
      && wo_find_code (start, &number))
    {
      /* A return address is past its call.  */
      int is_exact;
      uintptr_t address = _Unwind_GetIPInfo (context, &is_exact);
      callers.offsets[callers.count] = address - !is_exact - (uintptr_t) start;
      callers.functions[callers.count++] = start;
    }
  return callers.count < RECORDED_FRAMES && ++callers.visited < VISITED_FRAMES
             ? _URC_NO_REASON
             : _URC_NORMAL_STOP;
}

void
wo_record_callers (void)
{
  callers.count = callers.visited = 0;
  if (wo_has_entered ())
    _Unwind_Backtrace (record_frame, NULL);
}

const char *
wasmopt_trap_function (unsigned depth)
{
  uint32_t number;
  const struct wasmopt_instance *instance
      = depth < callers.count
            ? wo_find_code (callers.functions[depth], &number)
            : NULL;
  if (!instance)
    return NULL;
  const char *name = instance->module->function_names;
  while (number-- > 0)
    name += strlen (name) + 1;
  return name;
}

void
wo_print_callers (void)
{
  struct wo_frame frames[RECORDED_FRAMES];
  for (unsigned i = 0; i < callers.count; i++)
    frames[i] = (struct wo_frame){ wasmopt_trap_function (i),
                                   (uintptr_t) callers.functions[i]
                                       + callers.offsets[i] };
  wo_print_trace (frames, callers.count);
}

void
wasmopt_trap (wasmopt_status status)
{
  wo_record_callers ();
  wo_leave (status);
}

void
wo_exit (uint32_t status)
{
  exit_status = status;
  callers.count = 0;
  wo_leave (WASMOPT_EXITED);
}

uint32_t
wasmopt_exit_status (void)
{
  return exit_status;
}

/* The trap that a fault at ADDRESS stands for, or WASMOPT_OK if no module's
   code was meant to make it.  */
static wasmopt_status
classify_fault (uintptr_t address, const greg_t *registers)
{
  /* The unwinder expects a return address, which is past its instruction.  */
  uint32_t number;
  const struct wasmopt_instance *instance = wo_find_code (
      _Unwind_FindEnclosingFunction ((char *) registers[REG_RIP] + 1),
      &number);
  if (!instance)
    return WASMOPT_OK;

  const struct wasmopt_memory *memory = *instance->memory;
  if (memory && memory->is_guarded
      && address - (uintptr_t) memory->base < WASMOPT_RESERVED_BYTES)
    return WASMOPT_TRAP_MEMORY_BOUNDS;
  if (address < wasmopt_thread.stack_limit
      && address - registers[REG_RSP] + PROBE_REACH < 2 * PROBE_REACH)
    return WASMOPT_TRAP_STACK_EXHAUSTED;
  return WASMOPT_OK;
}

static void
handle_fault (int number, siginfo_t *details, void *context)
{
  bool is_fault = details->si_code > 0;
  if (is_fault && wo_has_entered ())
    {
      wasmopt_status status
          = classify_fault ((uintptr_t) details->si_addr,
                            ((ucontext_t *) context)->uc_mcontext.gregs);
      if (status != WASMOPT_OK)
        wasmopt_trap (status);
    }

  /* It is the host's.  On return, a fault comes again.  */
  if (host_action.sa_handler == SIG_DFL || host_action.sa_handler == SIG_IGN)
    {
      if (is_fault || host_action.sa_handler == SIG_DFL)
        signal (number, SIG_DFL);
      if (!is_fault && host_action.sa_handler == SIG_DFL)
        raise (number);
      return;
    }
  struct sigaction action = host_action;
  if (action.sa_flags & SA_RESETHAND)
    host_action.sa_handler = SIG_DFL;
  if (action.sa_flags & SA_SIGINFO)
    action.sa_sigaction (number, details, context);
  else
    action.sa_handler (number);
}

static void
install_handler (void)
{
  /* The signal is left unblocked, so that leaving needs no system call.  */
  struct sigaction action
      = { .sa_sigaction = handle_fault,
          .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER };
  sigaction (SIGSEGV, &action, &host_action);
}

void
wo_catch_faults (void)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once (&once, install_handler);
}
