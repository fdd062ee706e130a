/* Starting and ending a guest that has the process to itself.  */

#include "host/wasi/command.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

/* What a shell reports for the same events in a native program.  */
#define STATUS_CANNOT_RUN 126
#define STATUS_ABORT 134

/* Those whose dispositions Node.js sets.  */
#define ENGINES_SIGNALS                                                       \
  (WO_SIGNAL_BIT (SIGINT) | WO_SIGNAL_BIT (SIGTERM) | WO_SIGNAL_BIT (SIGUSR1) \
   | WO_SIGNAL_BIT (SIGPIPE) | WO_SIGNAL_BIT (SIGXFSZ))

void
wo_report (const struct wo_command_settings *settings, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  fprintf (stderr, "%s%s: ", settings->message_prefix, settings->name);
  vfprintf (stderr, format, arguments);
  fputc ('\n', stderr);
  va_end (arguments);
}

void
wo_cannot_run (const struct wo_command_settings *settings, const char *what,
               const char *subject)
{
  wo_report (settings, "cannot %s%s: %m", what, subject);
  _exit (STATUS_CANNOT_RUN);
}

/* Step over the next number in the inheritance at *TEXT.  */
static uint64_t
next_number (const char **text)
{
  char *end;
  uint64_t number = strtoull (*text, &end, 10);
  *text = end + (*end != '\0');
  return number;
}

static void
inherit_signals (const wasmopt_wasi *wasi, const char **text)
{
  uint64_t ignored = next_number (text) & ~WO_HOSTS_SIGNALS;
  uint64_t blocked = next_number (text);
  for (int number = 1; number < NSIG; number++)
    if ((ignored | ENGINES_SIGNALS) & WO_SIGNAL_BIT (number))
      signal (number, ignored & WO_SIGNAL_BIT (number) ? SIG_IGN : SIG_DFL);
  if (blocked)
    wo_prepare_signals (wasi);
  wo_swap_signal_mask (blocked);
}

/* The process takes all the descriptors that it may, since the engine and the
   mounts need some beside the guest's.  */
static void
inherit_limits (struct wo_command *command, const char **text)
{
  getrlimit (RLIMIT_STACK, &command->stack_limit);
  getrlimit (RLIMIT_NOFILE, &command->file_limit);
  rlim_t most = command->file_limit.rlim_max;
  setrlimit (RLIMIT_NOFILE, &(struct rlimit){ most, most });
  command->stack_limit.rlim_cur = next_number (text);
  command->file_limit.rlim_cur = next_number (text);
}

/* Each of the process's descriptors closes on exec, so that a new program gets
   only what children.c arranges.  */
static void
inherit_streams (wasmopt_wasi *wasi)
{
  for (const char *text = wasi->command->inherited; *text;)
    {
      /* Whoever is at the other end must see the first two close.  We need the
         third for messages.  */
      int number = next_number (&text);
      if (number <= STDERR_FILENO)
        wo_wasi_pass (wasi, number, number, number == STDERR_FILENO);
      fcntl (number, F_SETFD, FD_CLOEXEC);
    }

  /* No file may get the number of a stream that is closed.  */
  for (int number = 0; number <= STDERR_FILENO; number++)
    if (fcntl (number, F_SETFD, FD_CLOEXEC) < 0)
      open ("/dev/null", O_RDWR | O_CLOEXEC);
}

wasmopt_wasi *
wo_start_command (const struct wo_command_settings *settings)
{
  static struct wo_command command;
  wasmopt_wasi *wasi
      = wo_new_wasi (settings->arguments, settings->environment);
  if (!wasi || !settings->inheritance)
    wo_cannot_run (settings, "run", "");
  command.settings = *settings;
  wasi->command = &command;
  wasi->has_all_files = settings->files == WO_FILES_ALL;
  wo_begin_first_thread (wasi);

  const char *text = settings->inheritance;
  inherit_signals (wasi, &text);
  inherit_limits (&command, &text);
  command.inherited = text;
  inherit_streams (wasi);
  wo_grant_files (wasi);
  return wasi;
}

/* WASI wants its preopens from descriptor 3 on, where a POSIX program expects
   what its parent left there.  */
void
wo_drop_preopens (wasmopt_wasi *wasi)
{
  if (wasi->command->has_dropped_preopens)
    return;
  wasi->command->has_dropped_preopens = true;
  for (uint32_t number = STDERR_FILENO + 1;; number++)
    {
      HELD (directory);
      if (wo_wasi_find (wasi, number, 0, &directory) != WASI_SUCCESS
          || !directory->granted_name)
        break;
      wo_wasi_fd_close (wasi, number);
    }
  for (const char *text = wasi->command->inherited; *text;)
    {
      int number = next_number (&text);
      if (number > STDERR_FILENO && wasi->has_all_files)
        wo_wasi_pass (wasi, number, number, false);
    }
}

wo_answer
wo_door_greet (struct wasmopt_wasi *wasi)
{
  if (!atomic_exchange (&wasi->has_greeted, true) && wasi->command)
    {
      if (wasi->has_all_files)
        wo_drop_preopens (wasi);
      pthread_mutex_lock (&wasi->lock);
      wasi->entry_limit
          = MIN (wasi->command->file_limit.rlim_cur, MOST_ENTRIES);
      pthread_mutex_unlock (&wasi->lock);
    }
  return ANSWER (
      WO_IS_HOST
      | (wasi->command ? WO_IS_COMMAND | wasi->command->settings.quirks : 0)
      | (wasi->has_all_files ? WO_IS_TRUSTED : 0));
}

void
wo_finish_command (wasmopt_wasi *wasi, int status)
{
  /* A message that cannot be written must not change the status.  */
  wo_swap_signal_mask (UINT64_MAX);
  wo_hold_others (wasi);
  if (status & 0xff)
    wo_explain_denial (wasi);
  wo_remove_temporaries (wasi);
}

/* The engine's own way out would wait for its threads, and undo what the guest
   has done to its terminal.  */
void
wo_end_command (wasmopt_wasi *wasi, int status)
{
  wo_swap_signal_mask (UINT64_MAX);
  wo_hold_others (wasi);
  if (wo_report_null_write (wasi) != WO_NULL_UNWRITTEN)
    wo_abort_command (wasi);
  wo_finish_command (wasi, status);
  _exit (status);
}

/* A core file would be the engine's, and of no use.  */
void
wo_abort_command (wasmopt_wasi *wasi)
{
  if (wasi->command->aborts_by_signal)
    {
      setrlimit (RLIMIT_CORE, &(struct rlimit){ 0, 0 });
      signal (SIGABRT, SIG_DFL);
      wo_swap_signal_mask (~WO_SIGNAL_BIT (SIGABRT));
      raise (SIGABRT);
    }
  wo_finish_command (wasi, STATUS_ABORT);
  _exit (STATUS_ABORT);
}
