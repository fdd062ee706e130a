/* WASI as an addon of Node.js, which run.js loads.

   Reading an argument through Node-API costs about as much as a whole call.
   So run.js puts a call's number and arguments in a buffer that we share, and
   finds the result there.  */

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/node/engine.h"
#include "host/node/node-api.h"
#include "host/node/pool.h"
#include "host/node/reports.h"
#include "host/wasi/command.h"
#include "host/wasi/inheritance.h"

struct frame
{
  uint32_t number_and_result, unused;
  uint64_t arguments[WO_WASI_MOST_ARGUMENTS];
};

/* A line for each call, in order: its name and its parameters.  */
static const char call_list[] =
#define WASI(name, result, ...) #name ":" #__VA_ARGS__ "\n"
#include "host/wasi/wasi.def"
#undef WASI
    ;

static wasmopt_wasi *wasi;

/* Each worker loads the addon for itself, and they share the WASI.  */
static _Thread_local struct frame *frame;
static _Thread_local struct wasmopt_memory memory;

void
wo_exit (uint32_t status)
{
  wo_end_command (wasi, status);
}

static napi_value
throw_error (napi_env node, const char *message)
{
  napi_throw_error (node, NULL, message);
  return NULL;
}

static napi_value
only_argument (napi_env node, napi_callback_info call)
{
  napi_value argument = NULL;
  napi_get_cb_info (node, call, &(size_t){ 1 }, &argument, NULL, NULL);
  return argument;
}

/* The process's arguments, or null.  Node.js's own copies have lost whatever
   was not UTF-8.  */
static char **
read_command_line (size_t *count)
{
  FILE *file = fopen ("/proc/self/cmdline", "re");
  char **words = NULL;
  for (*count = 0; file; ++*count)
    {
      if (!(words = reallocarray (words, *count + 1, sizeof *words)))
        break;
      words[*count] = NULL;
      if (getdelim (&words[*count], &(size_t){ 0 }, '\0', file) < 0)
        {
          free (words[*count]);
          words[*count] = NULL;
          break;
        }
    }
  if (file)
    fclose (file);
  return words;
}

static char *
after (char *text, const char *prefix)
{
  size_t length = strlen (prefix);
  return strncmp (text, prefix, length) == 0 ? text + length : NULL;
}

static char **
unhidden_environment (void)
{
  size_t count = 0;
  while (environ[count])
    count++;
  char **entries = calloc (count + 1, sizeof *entries);
  for (size_t i = 0; entries && i < count; i++)
    entries[i] = after (environ[i], WO_HIDDEN_PREFIX) ?: environ[i];
  return entries;
}

static int
refuse_fork (void)
{
  return ENOSYS;
}

/* Take the options that run.js describes, and return what follows them.  */
static char **
read_options (char **words, struct wo_command_settings *settings,
              struct wo_grant *grants, char **name)
{
  for (char *value; *words && **words == '-'; words++)
    if (strcmp (*words, "--") == 0)
      return words + 1;
    else if (strcmp (*words, "--all-files") == 0)
      settings->files = WO_FILES_ALL;
    else if ((value = after (*words, "--dir=")))
      *grants++ = (struct wo_grant){ value, 0 };
    else if ((value = after (*words, "--read-only-dir=")))
      *grants++ = (struct wo_grant){ value, WASMOPT_GRANT_READ_ONLY };
    else if ((value = after (*words, "--name=")))
      *name = value;
    else if ((value = after (*words, "--inheritance=")))
      settings->inheritance = value;
    else if (!after (*words, "--profile="))
      break;
  return words;
}

static napi_value
make_number (napi_env node, uint32_t number)
{
  napi_value result = NULL;
  napi_create_uint32 (node, number, &result);
  return result;
}

/* start (count): the last COUNT of the process's arguments are run.js's.
   Returns how many of them come before the module.  */
static napi_value
start (napi_env node, napi_callback_info call)
{
  static struct wo_command_settings settings
      = { .files = WO_FILES_NEARBY,
          .message_prefix = "wasmopt: ",
          .silence_engine = wo_silence_engine,
          .prepare_fork = refuse_fork,
          .quirks = WO_SEES_GROWTH_LATE };
  static char **words;
  size_t total;
  uint32_t count = 0;
  napi_get_value_uint32 (node, only_argument (node, call), &count);
  struct wo_grant *grants = calloc (count + 1, sizeof *grants);
  settings.grants = grants;
  settings.environment = unhidden_environment ();
  words = read_command_line (&total);
  if (!grants || !settings.environment || !words || count > total)
    return throw_error (node, "cannot read /proc/self/cmdline");
  for (size_t i = 0; i < total - count && words[i]; i++)
    if (strcmp (words[i], WO_FORKING_FLAG) == 0)
      settings.prepare_fork = wo_prepare_fork;

  char **own = words + total - count, *name = NULL;
  char **program = read_options (own, &settings, grants, &name);
  if (!*program)
    return throw_error (node, "no module to run");
  settings.name = *program;
  if (name)
    *program = name;
  settings.arguments = program;
  if (!settings.inheritance)
    settings.inheritance = wo_plain_inheritance ();
  wo_offer_reports (&settings);
  wasi = wo_start_command (&settings);
  wo_report_about (wasi);
  wasi->command->aborts_by_signal = name != NULL;
  wo_note_isolate ();
  return make_number (node, program - own);
}

static napi_value
drop_preopens (napi_env node, napi_callback_info call)
{
  (void) node;
  (void) call;
  wo_drop_preopens (wasi);
  return NULL;
}

/* useMemory (bytes): a Uint8Array of all the module's memory.  */
static napi_value
use_memory (napi_env node, napi_callback_info call)
{
  size_t size;
  void *base;
  if (napi_get_typedarray_info (node, only_argument (node, call), NULL, &size,
                                &base, NULL, NULL))
    return throw_error (node, "the memory must be a Uint8Array");

  /* V8 too reserves all the addresses, so that the memory grows in place.  */
  memory = (struct wasmopt_memory){ .base = base,
                                    .size = size,
                                    .is_guarded = true };
  wo_renew_null_guard ();
  return NULL;
}

static napi_value
call_wasi (napi_env node, napi_callback_info call)
{
  (void) node;
  (void) call;
  frame->number_and_result = wo_call_wasi (
      wasi, &memory, frame->number_and_result, frame->arguments);
  if (wo_pending_stop)
    wo_stop_now (wasi);
  return NULL;
}

/* spawnThread (argument) returns the id of a thread that now waits for a
   worker, or else -1.  */
static napi_value
spawn_thread (napi_env node, napi_callback_info call)
{
  uint32_t argument = 0;
  napi_get_value_uint32 (node, only_argument (node, call), &argument);
  return make_number (node, wo_queue_thread (wasi, argument));
}

/* hireWorkers (start) calls START for each new worker that is needed now.  */
static napi_value
hire_workers (napi_env node, napi_callback_info call)
{
  napi_value starter = only_argument (node, call), megabytes, result;
  for (int error = 0; !error && wo_hire_worker ();)
    {
      napi_create_uint32 (node, wo_thread_stack_megabytes (), &megabytes);
      /* The worker inherits this.  */
      uint64_t mask = wo_swap_signal_mask (UINT64_MAX);
      error = napi_call_function (node, starter, starter, 1, &megabytes,
                                  &result);
      wo_swap_signal_mask (mask);
    }
  return NULL;
}

/* takeThread (): end this worker's thread, if it has one, and wait for the
   next.  Its id and its argument are then the first two in the frame.  */
static napi_value
take_thread (napi_env node, napi_callback_info call)
{
  (void) node;
  (void) call;
  const struct wo_thread *thread = wo_take_thread (wasi);
  frame->arguments[0] = thread->id;
  frame->arguments[1] = thread->argument;
  return NULL;
}

static napi_value
thread_id (napi_env node, napi_callback_info call)
{
  (void) call;
  return make_number (node, wo_own_thread ()->id);
}

static napi_value
is_thread_ending (napi_env node, napi_callback_info call)
{
  (void) call;
  return make_number (node, wo_own_thread ()->is_ending);
}

/* After a trap: stop the other threads, and take the signals back.  */
static napi_value
stop_guest (napi_env node, napi_callback_info call)
{
  (void) node;
  (void) call;
  wo_hold_others (wasi);
  wo_interrupt_isolates ();
  wo_pending_stop = WO_STOP_NONE;
  wo_swap_signal_mask (~WO_SIGNAL_BIT (SIGINT));
  wo_restore_signals (0);
  return NULL;
}

/* finish (status): for when Node.js is to exit by itself.  */
static napi_value
finish_command (napi_env node, napi_callback_info call)
{
  uint32_t status = 0;
  napi_get_value_uint32 (node, only_argument (node, call), &status);
  wo_finish_command (wasi, status);
  return NULL;
}

static napi_value
abort_command (napi_env node, napi_callback_info call)
{
  (void) node;
  (void) call;
  wo_abort_command (wasi);
}

napi_value
napi_register_module_v1 (napi_env node, napi_value exports)
{
  static const struct wo_addon_function functions[]
      = { { "start", start },
          { "dropPreopens", drop_preopens },
          { "useMemory", use_memory },
          { "call", call_wasi },
          { "stopGuest", stop_guest },
          { "finish", finish_command },
          { "abort", abort_command },
          { "spawnThread", spawn_thread },
          { "hireWorkers", hire_workers },
          { "takeThread", take_thread },
          { "threadId", thread_id },
          { "isThreadEnding", is_thread_ending } };
  napi_value value;
  bool failed
      = napi_create_arraybuffer (node, sizeof *frame, (void **) &frame, &value)
        || napi_set_named_property (node, exports, "frame", value)
        || napi_create_string_latin1 (node, call_list, NAPI_AUTO_LENGTH,
                                      &value)
        || napi_set_named_property (node, exports, "callList", value)
        || napi_set_named_property (node, exports, "isWorker",
                                    make_number (node, wasi != NULL))
        || !wo_export_functions (node, exports, functions,
                                 COUNT_OF (functions))
        || !wo_export_reports (node, exports);
  return failed ? throw_error (node, "cannot load WASI") : exports;
}
