/* The door's operations on other programs: spawn, fork and wait.  */

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/wasi/launch.h"

#define STATUS_NOT_STARTED 127

static bool
open_as (int number, const char *path, uint32_t flags, mode_t mode)
{
  close (number);
  int closing = flags & WO_OPEN_CLOSE_ON_EXEC ? O_CLOEXEC : 0;
  int opened = open (path, wo_host_open_flags (flags) | closing, mode);
  return opened == number
         || (opened >= 0 && dup3 (opened, number, closing) >= 0
             && close (opened) == 0);
}

static bool
act (struct wo_spawn_action action)
{
  /* Reading address 0 may raise a signal (null.c), and all are blocked.  */
  const char *path = action.path ? wo_guest_string (action.path) : NULL;
  int number = action.descriptor;
  errno = EFAULT;
  switch (action.kind)
    {
    case WO_SPAWN_CLOSE:
      close (number);
      return true;
    case WO_SPAWN_DUPLICATE:
      return ((int) action.source == number ? fcntl (number, F_SETFD, 0)
                                            : dup2 (action.source, number))
             >= 0;
    case WO_SPAWN_OPEN:
      return path && open_as (number, path, action.flags, action.mode);
    case WO_SPAWN_ENTER_PATH:
      return path && chdir (path) == 0;
    case WO_SPAWN_ENTER_DESCRIPTOR:
      return fchdir (number) == 0;
    default:
      errno = EINVAL;
      return false;
    }
}

/* What the child of a spawn does, in our memory.  It returns if it fails.  */
static void
become_child (struct wo_launch *launch, const struct wo_spawn *spawn,
              uint64_t mask)
{
  wo_restore_signals (spawn->flags & WO_SPAWN_SET_DEFAULTS ? spawn->defaults
                                                           : 0);
  if (((spawn->flags & WO_SPAWN_SET_SESSION) && setsid () < 0)
      || ((spawn->flags & WO_SPAWN_SET_GROUP) && setpgid (0, spawn->group) < 0)
      || !wo_arrange_descriptors (launch))
    return;

  /* libc's own would try to change the ids of the parent's threads too.  */
  if ((spawn->flags & WO_SPAWN_RESET_IDS)
      && (syscall (SYS_setresgid, -1, getgid (), -1) < 0
          || syscall (SYS_setresuid, -1, getuid (), -1) < 0))
    return;

  /* So that an action on a number that the guest has not opened fails.  */
  for (int i = 0; i < launch->slot_count; i++)
    if (wo_host_of (&launch->slots[i]) < 0)
      close (i);
  syscall (SYS_close_range, launch->slot_count, ~0U, 0);

  for (uint32_t i = 0; i < spawn->action_count; i++)
    {
      struct wo_spawn_action action;
      wo_copy_in (&action, spawn->actions + i * sizeof action, sizeof action);
      if (!act (action))
        return;
    }
  setrlimit (RLIMIT_STACK, &launch->stack_limit);
  setrlimit (RLIMIT_NOFILE, &launch->file_limit);
  wo_swap_signal_mask (spawn->flags & WO_SPAWN_SET_MASK ? spawn->mask : mask);
  wo_execute (launch, false);
}

/* Return the child's id, or -1.  *ERROR is 0 if the program has started.  */
__attribute__ ((noinline)) static pid_t
start_child (struct wo_launch *launch, const struct wo_spawn *spawn,
             uint64_t mask, volatile int *error)
{
  /* The child makes only system calls, and posix_spawn has no way to restore
     the limits.  */
  /* NOLINTBEGIN(clang-analyzer-unix.Vfork) */
  pid_t child = vfork ();
  if (child == 0)
    {
      become_child (launch, spawn, mask);
      *error = errno;
      _exit (STATUS_NOT_STARTED);
    }
  /* NOLINTEND(clang-analyzer-unix.Vfork) */
  if (child < 0)
    *error = errno;
  return child;
}

/* The analyser does not see that a LAUNCH is freed.  */
/* NOLINTBEGIN(clang-analyzer-unix.Malloc) */
wo_answer
wo_door_spawn (struct wasmopt_wasi *wasi, uint32_t address)
{
  LAUNCH (launch);
  struct wo_spawn spawn;
  uint64_t mask;
  TRY (wo_copy_in (&spawn, address, sizeof spawn));
  if (!GUEST_ARRAY (struct wo_spawn_action, spawn.actions, spawn.action_count))
    return WASI_EFAULT;
  TRY (wo_prepare_launch (wasi, &spawn.execution, &launch));
  TRY (wo_hold_signals (&mask));
  volatile int error = 0;
  pid_t child = start_child (&launch, &spawn, mask, &error);
  if (child > 0 && error)
    waitpid (child, NULL, 0);
  wo_swap_signal_mask (mask);
  return error ? wo_wasi_error (error) : ANSWER (child);
}

/* NOLINTEND(clang-analyzer-unix.Malloc) */

/* Someone may be waiting for a child to close its standard error, so the host
   keeps that no longer than the guest does.  */
static void
give_up_messages (struct wasmopt_wasi *wasi)
{
  for (uint32_t i = 0; i < wasi->entry_count; i++)
    if (wasi->entries[i].descriptor
        && wasi->entries[i].descriptor->host == STDERR_FILENO)
      {
        wasi->entries[i].descriptor->is_borrowed = false;
        return;
      }
  wo_close_host (STDERR_FILENO);
}

static wo_answer
copy_process (struct wasmopt_wasi *wasi)
{
  pthread_mutex_lock (&wasi->lock);
  pid_t child = fork ();
  wo_answer answer = wo_answer_with (child);
  if (child == 0)
    {
      wasi->command->aborts_by_signal = true;
      wo_forget_other_threads (wasi);
      give_up_messages (wasi);
    }
  pthread_mutex_unlock (&wasi->lock);
  return answer;
}

wo_answer
wo_door_fork (struct wasmopt_wasi *wasi, uint32_t mark)
{
  (void) mark;
  struct wo_command *command = wasi->command;
  uint64_t mask;
  TRY (wo_hold_signals (&mask));
  wo_hold_others (wasi);
  int error
      = command->settings.prepare_fork ? command->settings.prepare_fork () : 0;
  wo_answer answer = error ? wo_wasi_error (error) : copy_process (wasi);
  wo_let_others_go (wasi);
  wo_swap_signal_mask (mask);
  return answer;
}

wo_answer
wo_door_wait (struct wasmopt_wasi *wasi, uint32_t kind, uint32_t id,
              uint32_t options, uint32_t result, uint32_t usage_result)
{
  enum
  {
    SAME_OPTIONS = WNOHANG | WSTOPPED | WEXITED | WCONTINUED,
    GUEST_NO_WAIT = 16
  };
  if (!wasi->has_all_files)
    return wo_wasi_error (ECHILD);
  if (kind > P_PGID || (options & ~(SAME_OPTIONS | GUEST_NO_WAIT)))
    return WASI_EINVAL;
  if (!GUEST (struct wo_signal, result)
      || !GUEST (struct wo_usage, usage_result))
    return WASI_EFAULT;
  siginfo_t details = { 0 };
  struct rusage found = { 0 };
  TRY (wo_wasi_outcome (BLOCK (waitid, kind, id, &details,
                               (options & SAME_OPTIONS)
                                   | (options & GUEST_NO_WAIT ? WNOWAIT : 0),
                               &found)));
  struct wo_signal child = wo_guest_signal (&details);
  struct wo_usage usage = wo_guest_usage (&found);
  if (usage_result)
    wo_copy_out (usage_result, &usage, sizeof usage);
  return wo_copy_out (result, &child, sizeof child);
}
