/* A guest that has the process to itself, under Node.js or as native code.  */

#ifndef WASMOPT_HOST_WASI_COMMAND_H
#define WASMOPT_HOST_WASI_COMMAND_H

#include <sys/resource.h>
#include <ucontext.h>

#include "host/wasi/wasi.h"

/* Why a guest is stopped in code that has not trapped.  */
enum wo_stop
{
  WO_STOP_NONE,
  WO_STOP_INTERRUPT,
  WO_STOP_NULL
};

struct wo_command_settings
{
  char *const *arguments, *const *environment;

  /* From wo_describe_inheritance, before the engine started.  */
  const char *inheritance;

  enum wo_files files;
  const struct wo_grant *grants; /* Until one with no text.  */

  /* Each message starts with these two and a colon.  */
  const char *message_prefix, *name;

  /* For an engine that has threads of its own, or else null.  The first makes
     them block all signals.  The second brings them to rest, and returns 0 or
     an errno.  */
  void (*silence_engine) (void);
  int (*prepare_fork) (void);

  /* Report the reason for STOP, if it is one, and this thread's trace.  */
  void (*show_place) (enum wo_stop stop);

  /* For a signal's handler.  The first brings this thread to wo_stop_now, as
     soon as the engine can show its place.  The second makes a trap of a fault
     if it can.  */
  void (*interrupt_guest) (void);
  bool (*trap_at_fault) (siginfo_t *details, ucontext_t *context);

  /* The greeting's bits that describe the engine.  */
  uint32_t quirks;
};

/* One of the guest's threads, from its spawning to its end.  */
struct wo_thread
{
  uint32_t id, argument;
  uint64_t mask;

  /* Whether its next trap is only its way out.  */
  bool is_ending;

  /* Under the lock.  The kernel's id is 0 until the thread begins, and the
     signals that are sent to it before then wait here.  */
  pid_t kernel_id;
  uint64_t pending;
  struct wo_thread *next;
};

struct wo_command
{
  struct wo_command_settings settings;

  /* What the programs that it starts are to have.  The second is under the
     lock.  */
  struct rlimit stack_limit, file_limit;

  /* The list of descriptors in the inheritance.  */
  const char *inherited;

  bool has_dropped_preopens;

  /* Whether a trap ends it by SIGABRT, and not with the status that a shell
     shows for that.  The parent of an executable or of a fork looks for it. */
  bool aborts_by_signal;

  /* The last thing that the sandbox denied, under the lock: a path, or else
     what needs all files.  */
  char *denied_path;
  bool denied_change, denied_trust;

  /* Under the lock.  */
  struct wo_thread *threads;
  uint32_t thread_count, last_thread_id;
};

/* command.c */

/* Make the process the guest's.  Call it on the thread that will run that.
   If it fails, it says why and exits.  */
wasmopt_wasi *wo_start_command (const struct wo_command_settings *settings);

/* For a module that imports none of WASI's calls on paths and preopens:
   path_*, fd_prestat_* and fd_readdir.  */
void wo_drop_preopens (wasmopt_wasi *wasi);

/* Tidy up after the guest has exited with STATUS.  */
void wo_finish_command (wasmopt_wasi *wasi, int status);

/* Do that, or the same after a trap, and end the process.  */
_Noreturn void wo_end_command (wasmopt_wasi *wasi, int status);
_Noreturn void wo_abort_command (wasmopt_wasi *wasi);

__attribute__ ((format (printf, 2, 3))) void
wo_report (const struct wo_command_settings *settings, const char *format,
           ...);

/* Report that we cannot do WHAT to SUBJECT, by errno, and exit.  */
_Noreturn void wo_cannot_run (const struct wo_command_settings *settings,
                              const char *what, const char *subject);

/* threads.c */

/* Make the caller the guest's first thread.  */
void wo_begin_first_thread (wasmopt_wasi *wasi);

/* A thread that will have the caller's mask; or null if the guest already has
   MOST.  The engine gives it to a thread of its own that blocks all signals,
   which begins it and ends it.  One that cannot begin is ended too.  */
struct wo_thread *wo_new_thread (wasmopt_wasi *wasi, uint32_t argument,
                                 uint32_t most);
void wo_begin_thread (wasmopt_wasi *wasi, struct wo_thread *thread);
void wo_end_thread (wasmopt_wasi *wasi, struct wo_thread *thread);

/* The caller's, whose id is 0 if it is the first.  */
const struct wo_thread *wo_own_thread (void);

/* The size of a new thread's own stack.  It is the first thread's, unless
   there is a limit on data, which counts all of it whether it is used or not.
 */
unsigned wo_thread_stack_megabytes (void);

/* Make the other threads wait as they enter or leave a call, until they are
   let go.  If another thread does this first, the caller waits.  */
void wo_hold_others (wasmopt_wasi *wasi);
void wo_let_others_go (wasmopt_wasi *wasi);

/* Wait here while another thread holds the others.  */
void wo_wait_if_held (void);

/* In a child of fork, under the lock: only the caller is left.  */
void wo_forget_other_threads (wasmopt_wasi *wasi);

unsigned wo_count_processors (void);

/* stops.c */

/* The enum wo_stop that this thread is to make, at the latest as a call of the
   host returns.  */
extern _Thread_local volatile sig_atomic_t wo_pending_stop;

/* From a signal's handler, which has interrupted CONTEXT.  */
void wo_stop_soon (wasmopt_wasi *wasi, enum wo_stop stop, ucontext_t *context);
void wo_take_interrupt (wasmopt_wasi *wasi, siginfo_t *details,
                        ucontext_t *context);

_Noreturn void wo_stop_now (wasmopt_wasi *wasi);

/* null.c */

/* The guest, about to start, has no use for the first SIZE bytes of MEMORY. */
void wo_guard_null (wasmopt_wasi *wasi, const struct wasmopt_memory *memory,
                    uint32_t size, bool growth_unguards);
/* After such growth; and before the guest may block or catch SIGBUS.  */
void wo_renew_null_guard (void);
void wo_soften_null_guard (void);

/* If the guest has written there, say so.  */
enum wo_null_write
{
  WO_NULL_UNWRITTEN,
  WO_NULL_WRITTEN_EARLIER,
  WO_NULL_JUST_WRITTEN
};
enum wo_null_write wo_report_null_write (wasmopt_wasi *wasi);

/* signals.c */

/* Make SIGINT's default action show where the guest was.  */
void wo_report_interrupts (wasmopt_wasi *wasi);

/* From a handler of signal NUMBER, which has interrupted CONTEXT: end the call
   of the host that this thread is in, or else its next.  */
void wo_cut_call_short (int number, ucontext_t *context);

/* Tidy up, and take the default action.  */
_Noreturn void wo_die_by_signal (int number);

/* grants.c */

void wo_grant_files (wasmopt_wasi *wasi);

/* Remove the private directories, or say where they are if they hold files.  A
 * signal's handler may call it.  */
void wo_remove_temporaries (const wasmopt_wasi *wasi);

/* denials.c */

/* The sandbox has refused to read, or to change, the guest's PATH.  */
void wo_note_denial (wasmopt_wasi *wasi, const char *path, bool changes);

/* Success if the guest has all files; else EPERM, which is noted.  */
uint32_t wo_need_trust (wasmopt_wasi *wasi);

/* Say which flag would have granted what was denied last, if anything was.  */
void wo_explain_denial (wasmopt_wasi *wasi);

#endif
