/* A WASI command as a stand-alone program: its threads, and its reports of
   traps, which read as those of host/node/run.js do.  */

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/wasi/command.h"
#include "host/wasi/inheritance.h"
#include "host/wasi/trace.h"

/* What a shell reports for the same event in a native program.  */
#define STATUS_CANNOT_RUN 126

/* This much lets a recursion with 16-byte frames in linear memory use up all
   8 MiB of those first.  */
#define STACK_SIZE ((size_t) 256 << 20)

/* A leaf function may use the stack below the pointer without moving it.  */
#define STACK_SLACK 4096

/* Where the program is loaded, as the linker says.  */
extern const char program_start[] __asm__("__ehdr_start")
    __attribute__ ((weak, visibility ("hidden")));

static const struct wo_program *program;
static struct wo_command_settings settings;

/* Before the report of a trap.  */
static char culprit[sizeof "thread 4294967295: "];

#define report(format, ...)                                                   \
  wo_report (&settings, "%s" format, culprit, ##__VA_ARGS__)

/* Only the stack pointer tells an overflow from any other bad address.  The
   linker makes it the first global.  */
static bool
has_overflowed_stack (const struct wasmopt_instance *instance)
{
  const struct wo_global *global = instance->module->globals;
  if (instance->module->count[WO_KIND_GLOBAL] == 0 || global->type != 'i'
      || !global->is_mutable || global->bits[0] < STACK_SLACK)
    return false;
  uint32_t pointer = instance->globals[0].i32;
  return pointer < program->null_size + STACK_SLACK
         || pointer > global->bits[0];
}

static const char *
after (const char *text, const char *prefix)
{
  size_t length = strlen (prefix);
  return strncmp (text, prefix, length) == 0 ? text + length : NULL;
}

static void
report_kind (wasmopt_status status)
{
  /* The linker's stubs, and abort, are functions that only trap.  */
  const char *name = wasmopt_trap_function (0), *subject;
  if (!name || status != WASMOPT_TRAP_UNREACHABLE)
    name = "";
  if (strcmp (name, "abort") == 0)
    report ("aborted");
  else if (strstr (name, "__cxa_pure_virtual"))
    report ("pure virtual method called");
  else if (strcmp (name, "__wasmopt_stack_overflow") == 0)
    report ("stack overflow: ask for more with pthread_attr_setstacksize");
  else if ((subject = after (name, "signature_mismatch:")))
    report ("%s was called with a type other than its own", subject);
  else if ((subject = after (name, "undefined_weak:"))
           || (subject = after (name, "undefined:")))
    report ("the weak function %s was called but not defined", subject);
  else if (status == WASMOPT_TRAP_SIGNATURE)
    report ("%s (link with -Wl,--bridge-all-calls)",
            wasmopt_status_text (status));
  else
    report ("%s", wasmopt_status_text (status));
}

static void
name_culprit (void)
{
  if (wo_own_thread ()->id)
    snprintf (culprit, sizeof culprit, "thread %u: ", wo_own_thread ()->id);
}

/* End the process, since this thread's INSTANCE has exited or trapped.  */
static _Noreturn void
end_program (const struct wasmopt_instance *instance, wasmopt_status status)
{
  wasmopt_wasi *wasi = *program->wasi;
  if (status == WASMOPT_EXITED)
    wo_end_command (wasi, wasmopt_exit_status ());
  wo_hold_others (wasi);
  name_culprit ();
  bool has_overflowed = !*culprit && has_overflowed_stack (instance);
  if (has_overflowed && status == WASMOPT_TRAP_MEMORY_BOUNDS)
    report ("stack overflow: link with -Wl,-z,stack-size=BYTES for more");
  else if (has_overflowed
           || wo_report_null_write (wasi) != WO_NULL_JUST_WRITTEN)
    report_kind (status);
  wo_print_callers ();
  wo_abort_command (wasi);
}

/* The hooks of struct wo_command_settings.  Machine code can be unwound from
   any instruction, so nothing is put off.  */

static void
show_place (enum wo_stop stop)
{
  if (stop == WO_STOP_INTERRUPT)
    {
      name_culprit ();
      report ("interrupted");
    }
  wo_record_callers ();
  wo_print_callers ();
}

static void
interrupt_guest (void)
{
  wo_stop_now (*program->wasi);
}

static bool
trap_at_fault (siginfo_t *details, ucontext_t *context)
{
  (void) details;
  (void) context;
  wasmopt_trap (WASMOPT_TRAP_MEMORY_BOUNDS);
}

/* Make the memory that the instances of all threads import.  */
static bool
share_memory (const struct wo_description *module)
{
  static struct wasmopt_memory memory;
  for (uint32_t i = 0; i < module->import_count; i++)
    if (module->imports[i].kind == WO_KIND_MEMORY)
      program->externals[i]
          = (struct wo_external){ .pointer = &memory, .kind = WO_KIND_MEMORY };
  return wo_make_memory (&memory, *module->memory_limits, module->bounds);
}

static void *
run_and_exit (void *unused)
{
  (void) unused;
  wasmopt_wasi *wasi = *program->wasi = wo_start_command (&settings);
  if (!program->uses_preopens)
    wo_drop_preopens (wasi);
  struct wasmopt_instance *instance = program->make_instance ();
  wasmopt_status status
      = instance->module->is_thread_local && !share_memory (instance->module)
            ? WASMOPT_NO_MEMORY
            : wo_instantiate (instance, program->externals);
  if (status == WASMOPT_NO_MEMORY)
    {
      report ("cannot run: %s%s", wasmopt_status_text (status),
              instance->module->bounds == WO_BOUNDS_CHECK
                  ? ""
                  : "; guard pages need 8 GiB of addresses, and "
                    "--bounds=check does not");
      exit (STATUS_CANNOT_RUN);
    }
  if (program->reports_interrupts)
    wo_report_interrupts (wasi);
  if (status == WASMOPT_OK)
    {
      wo_guard_null (wasi, *instance->memory, program->null_size, false);
      status = wo_call (instance, program->entry, NULL);
    }
  if (status == WASMOPT_OK)
    wo_end_command (wasi, EXIT_SUCCESS);
  end_program (instance, status);
}

static void *
run_thread (void *data)
{
  struct wo_thread *thread = data;
  wo_begin_thread (*program->wasi, thread);
  struct wasmopt_instance *instance = program->make_instance ();
  union wasmopt_value arguments[]
      = { { .i32 = thread->id }, { .i32 = thread->argument } };
  wasmopt_status status = wo_instantiate (instance, program->externals);
  if (status == WASMOPT_OK)
    status = wo_call (instance, program->thread_entry, arguments);
  if (status != WASMOPT_OK && !thread->is_ending)
    end_program (instance, status);
  wo_end_thread (*program->wasi, thread);
  wo_release (instance);
  return NULL;
}

/* Start a thread that blocks all signals, until it takes the guest's mask.
   Return 0 or an errno.  */
static int
start_thread (void *(*run) (void *), void *data, size_t stack_size)
{
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init (&attributes);
  pthread_attr_setstacksize (&attributes, stack_size);
  pthread_attr_setdetachstate (&attributes, PTHREAD_CREATE_DETACHED);
  uint64_t mask = wo_swap_signal_mask (UINT64_MAX);
  int error = pthread_create (&thread, &attributes, run, data);
  wo_swap_signal_mask (mask);
  pthread_attr_destroy (&attributes);
  return error;
}

int32_t
wo_spawn_thread (wasmopt_wasi *wasi, uint32_t argument)
{
  struct wo_thread *thread = program->thread_entry == WO_NO_INDEX
                                 ? NULL
                                 : wo_new_thread (wasi, argument, UINT32_MAX);
  if (!thread)
    return -1;
  int32_t id = thread->id;
  if (start_thread (run_thread, thread,
                    (size_t) wo_thread_stack_megabytes () << 20)
      == 0)
    return id;
  wo_end_thread (wasi, thread);
  return -1;
}

int
wo_main (const struct wo_program *given, char **arguments)
{
  program = given;
  settings = (struct wo_command_settings){
    .arguments = arguments,
    .environment = environ,
    .inheritance = wo_describe_inheritance (),
    .files = program->files,
    .grants = program->grants,
    .message_prefix = program->message_prefix,
    .name = arguments[0] ? arguments[0] : "",
    .show_place = show_place,
    .interrupt_guest = interrupt_guest,
    .trap_at_fault = trap_at_fault
  };

  if (program->symbolizer)
    wo_use_dwarf (program->symbolizer, "/proc/self/exe",
                  (uintptr_t) program_start);

  /* Signals are for the module's threads.  */
  wo_swap_signal_mask (UINT64_MAX);

  /* A thread, for a stack that does not depend on the shell's limit.  */
  errno = start_thread (run_and_exit, NULL, STACK_SIZE);
  if (errno != 0)
    wo_cannot_run (&settings, "make a stack", "");
  for (;;)
    pause ();
}
