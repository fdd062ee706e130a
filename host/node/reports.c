/* What reports.js needs of the process: stopping the guest where it is, and
   printing traces as native programs do.  */

#include "host/node/reports.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "host/node/engine.h"
#include "host/wasi/trace.h"

#define MOST_FRAMES 200

/* Node.js has both: C++'s demangler, and V8's own handler of faults, which
   makes a trap of one that the code expects.  */
#pragma GCC visibility push(default)
char *demangle (const char *symbol, char *buffer, size_t *size,
                int *status) __asm__("__cxa_demangle");
bool v8_handle_fault (int number, siginfo_t *details, void *context) __asm__(
    "_ZN2v829TryHandleWebAssemblyTrapPosixEiP9siginfo_tPv");
#pragma GCC visibility pop

static wasmopt_wasi *reported;

/* What this thread's JavaScript gave to onStop.  */
static _Thread_local struct
{
  napi_env node;
  napi_ref show_place, count_frames;
} listener;

static uint32_t
call_listener (napi_ref reference, uint32_t number)
{
  napi_env node = listener.node;
  napi_handle_scope scope;
  napi_value function, argument, result = NULL;
  uint32_t answer = 0;
  if (!node || napi_open_handle_scope (node, &scope) != 0)
    return 0;
  napi_get_reference_value (node, reference, &function);
  napi_create_uint32 (node, number, &argument);
  napi_call_function (node, function, function, 1, &argument, &result);
  napi_get_value_uint32 (node, result, &answer);
  napi_close_handle_scope (node, scope);
  return answer;
}

static void
show_place (enum wo_stop stop)
{
  if (stop != WO_STOP_NONE)
    wo_interrupt_isolates ();
  call_listener (listener.show_place, stop);
}

/* GCC follows a store that it knows to be null with a trap.  By now that has
   left the guest's frames, and its own report will show them.  */
static void
stop_in_interrupt (void *engine, void *unused)
{
  (void) engine;
  (void) unused;
  if (wo_pending_stop == WO_STOP_INTERRUPT
      || (wo_pending_stop && call_listener (listener.count_frames, 0)))
    wo_stop_now (reported);
}

static void
interrupt_guest (void)
{
  wo_interrupt_own_isolate (stop_in_interrupt);
}

/* V8 expects no fault at a constant address, nor in memory.copy and
   memory.fill.  */
static bool
trap_at_fault (siginfo_t *details, ucontext_t *context)
{
  return v8_handle_fault (SIGSEGV, details, context);
}

void
wo_offer_reports (struct wo_command_settings *settings)
{
  settings->show_place = show_place;
  settings->interrupt_guest = interrupt_guest;
  settings->trap_at_fault = trap_at_fault;
}

void
wo_report_about (wasmopt_wasi *wasi)
{
  reported = wasi;
}

#define MOST_ARGUMENTS 3

struct arguments
{
  napi_value items[MOST_ARGUMENTS];
};

static struct arguments
arguments_of (napi_env node, napi_callback_info call)
{
  struct arguments arguments = { 0 };
  napi_get_cb_info (node, call, &(size_t){ MOST_ARGUMENTS }, arguments.items,
                    NULL, NULL);
  return arguments;
}

static uint32_t
number_in (napi_env node, napi_value value)
{
  uint32_t number = 0;
  napi_get_value_uint32 (node, value, &number);
  return number;
}

/* To free; or null.  */
static char *
text_in (napi_env node, napi_value value)
{
  size_t size = 0;
  napi_get_value_string_utf8 (node, value, NULL, 0, &size);
  char *text = calloc (size + 1, 1);
  if (text)
    napi_get_value_string_utf8 (node, value, text, size + 1, &size);
  return text;
}

static struct wasmopt_memory
bytes_in (napi_env node, napi_value value)
{
  size_t size = 0;
  void *base = NULL;
  napi_get_typedarray_info (node, value, NULL, &size, &base, NULL, NULL);
  return (
      struct wasmopt_memory){ .base = base, .size = size, .is_guarded = true };
}

/* onStop (showPlace, countFrames): both are called above the guest's frames,
   and the first gets an enum wo_stop.  */
static napi_value
on_stop (napi_env node, napi_callback_info call)
{
  struct arguments given = arguments_of (node, call);
  napi_create_reference (node, given.items[0], 1, &listener.show_place);
  napi_create_reference (node, given.items[1], 1, &listener.count_frames);
  listener.node = node;
  return NULL;
}

/* watch (memory, size): the guest is about to start, and does not use SIZE
   bytes from address 0.  */
static napi_value
watch (napi_env node, napi_callback_info call)
{
  static struct wasmopt_memory memory;
  struct arguments given = arguments_of (node, call);
  memory = bytes_in (node, given.items[0]);
  wo_guard_null (reported, &memory, number_in (node, given.items[1]), true);
  wo_report_interrupts (reported);
  return NULL;
}

/* reportNullWrite () returns whether that is why the guest has stopped.  */
static napi_value
report_null_write (napi_env node, napi_callback_info call)
{
  (void) call;
  napi_value result = NULL;
  napi_create_uint32 (
      node, wo_report_null_write (reported) == WO_NULL_JUST_WRITTEN, &result);
  return result;
}

/* useDwarf (module, start of its code, path of the symbolizer)  */
static napi_value
use_dwarf (napi_env node, napi_callback_info call)
{
  static char path[sizeof "/proc/self/fd/2147483647"];
  struct arguments given = arguments_of (node, call);
  struct wasmopt_memory module = bytes_in (node, given.items[0]);
  char *symbolizer = text_in (node, given.items[2]);
  int file = memfd_create ("module", MFD_CLOEXEC);
  sprintf (path, "/proc/self/fd/%d", file);
  if (symbolizer
      && write (file, module.base, module.size) == (ssize_t) module.size)
    wo_use_dwarf (symbolizer, path, number_in (node, given.items[1]));
  else
    free (symbolizer);
  return NULL;
}

/* To free; or null if NAME is not mangled.  */
static char *
demangled (const char *name)
{
  return strncmp (name, "_Z", 2) == 0 ? demangle (name, NULL, NULL, NULL)
                                      : NULL;
}

/* showName (name) returns it as a trace has it, or nothing for scaffolding. */
static napi_value
show_name (napi_env node, napi_callback_info call)
{
  napi_value result = NULL;
  char *name = text_in (node, arguments_of (node, call).items[0]);
  char *plain = name ? demangled (name) : NULL;
  if (name && !wo_is_scaffolding (name))
    napi_create_string_utf8 (node, plain ?: name, NAPI_AUTO_LENGTH, &result);
  free (plain);
  free (name);
  return result;
}

/* printTrace (text): each line has a frame's offset, a space and its name.  */
static napi_value
print_trace (napi_env node, napi_callback_info call)
{
  struct wo_frame frames[MOST_FRAMES];
  char *plain[MOST_FRAMES];
  size_t count = 0;
  char *text = text_in (node, arguments_of (node, call).items[0]);
  for (char *rest = text, *line;
       count < MOST_FRAMES && (line = strsep (&rest, "\n")) && *line; count++)
    {
      frames[count].address = strtoull (line, &line, 0);
      plain[count] = demangled (++line);
      frames[count].name = plain[count] ?: line;
    }
  if (count)
    wo_print_trace (frames, count);
  while (count)
    free (plain[--count]);
  free (text);
  return NULL;
}

bool
wo_export_reports (napi_env node, napi_value exports)
{
  static const struct wo_addon_function functions[]
      = { { "onStop", on_stop },
          { "watch", watch },
          { "reportNullWrite", report_null_write },
          { "useDwarf", use_dwarf },
          { "showName", show_name },
          { "printTrace", print_trace } };
  return wo_export_functions (node, exports, functions, COUNT_OF (functions));
}
