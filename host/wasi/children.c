/* The door's operations on other programs: spawn, exec, fork and wait.  */

#include <errno.h>
#include <fcntl.h>
#include <paths.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/wasi/command.h"

#define STATUS_NOT_STARTED 127

/* One of the guest's numbers, which the new program must find as it is.  */
struct slot
{
  struct wo_entry entry;

  /* A copy of the guest's file that is out of the way; and of what the host
     had under the number.  Each is -1 if there is none.  */
  int moved, saved;
};

/* A program to start.  Only a trusted guest gets here, so its strings are used
   where they lie.  The child of vfork must not allocate, so all is ready.  */
struct launch
{
  const char *path, *search;

  /* It has a spare place before the first, for a shell's name.  */
  char **arguments;
  char **environment;

  struct slot *slots;
  int slot_count;
  struct rlimit stack_limit, file_limit;
};

static void
free_launch (struct launch *launch)
{
  for (int i = 0; i < launch->slot_count; i++)
    wo_release_descriptor (&launch->slots[i].entry.descriptor);
  free (launch->slots);
  free (launch->arguments ? launch->arguments - 1 : NULL);
  free (launch->environment ? launch->environment - 1 : NULL);
}

#define LAUNCH(variable)                                                      \
  __attribute__ ((cleanup (free_launch))) struct launch variable = { 0 }

static char *
guest_string (uint32_t address)
{
  char *text = GUEST (char, address);
  return text && memchr (text, 0, wo_memory_size (wo_guest_memory) - address)
             ? text
             : NULL;
}

/* The guest's list at ADDRESS, which may be null, with room for one more
   string before it and one after.  */
static uint32_t
read_strings (uint32_t address, char ***strings)
{
  size_t count = 0;
  for (const guest_u32 *list; address; count++)
    if (!(list = GUEST_ARRAY (guest_u32, address, count + 1)))
      return WASI_EFAULT;
    else if (!list[count])
      break;
  char **room = calloc (count + 3, sizeof *room);
  if (!room)
    return WASI_ENOMEM;
  *strings = room + 1;
  for (size_t i = 0; i < count; i++)
    if (!(room[i + 1]
          = guest_string (GUEST_ARRAY (guest_u32, address, count)[i])))
      return WASI_EFAULT;
  return WASI_SUCCESS;
}

static uint32_t
copy_table (struct wasmopt_wasi *wasi, struct launch *launch)
{
  pthread_mutex_lock (&wasi->lock);
  uint32_t count = wasi->entry_count;
  launch->slots = calloc (count + 1, sizeof *launch->slots);
  for (uint32_t i = 0; launch->slots && i < count; i++)
    {
      launch->slots[launch->slot_count++]
          = (struct slot){ wasi->entries[i], -1, -1 };
      if (wasi->entries[i].descriptor)
        wasi->entries[i].descriptor->users++;
    }
  launch->file_limit = wasi->command->file_limit;
  pthread_mutex_unlock (&wasi->lock);
  return launch->slots ? WASI_SUCCESS : WASI_ENOMEM;
}

static uint32_t
prepare (struct wasmopt_wasi *wasi, const struct wo_execution *wanted,
         struct launch *launch)
{
  launch->path = guest_string (wanted->path);
  launch->search = wanted->search ? guest_string (wanted->search) : NULL;
  if (!launch->path || (wanted->search && !launch->search))
    return WASI_EFAULT;
  launch->stack_limit = wasi->command->stack_limit;
  TRY (read_strings (wanted->arguments, &launch->arguments));
  TRY (read_strings (wanted->environment, &launch->environment));
  return copy_table (wasi, launch);
}

/* The host's descriptor for SLOT, or -1.  */
static int
host_of (const struct slot *slot)
{
  return slot->entry.descriptor ? slot->entry.descriptor->host : -1;
}

/* Give the process the guest's descriptors under the guest's numbers.  All its
   others close on exec.  */
static bool
arrange_descriptors (struct launch *launch)
{
  int count = launch->slot_count;
  for (int i = 0; i < count; i++)
    {
      struct slot *slot = &launch->slots[i];
      int host = host_of (slot);
      if (host >= 0 && host != i && host < count
          && (slot->moved = fcntl (host, F_DUPFD_CLOEXEC, count)) < 0)
        return false;
    }
  for (int i = 0; i < count; i++)
    {
      const struct slot *slot = &launch->slots[i];
      int host = slot->moved >= 0 ? slot->moved : host_of (slot);
      bool closes = slot->entry.closes_on_exec;
      if (host >= 0
          && (host == i ? fcntl (i, F_SETFD, closes ? FD_CLOEXEC : 0)
                        : dup3 (host, i, closes ? O_CLOEXEC : 0))
                 < 0)
        return false;
    }
  return true;
}

/* As execve, but a file that is no program goes to the shell if IS_LENIENT. */
static void
execute_file (const struct launch *launch, const char *path, bool is_lenient)
{
  char **arguments = launch->arguments, *name = arguments[0];
  execve (path, arguments, launch->environment);
  if (errno != ENOEXEC || !is_lenient)
    return;
  arguments[-1] = _PATH_BSHELL;
  arguments[0] = (char *) path;
  execve (_PATH_BSHELL, arguments - 1, launch->environment);
  arguments[0] = name;
  errno = ENOEXEC;
}

/* Become the program, or set errno.  */
static void
execute (const struct launch *launch, bool is_lenient)
{
  setrlimit (RLIMIT_STACK, &launch->stack_limit);
  if (!launch->search || !*launch->path || strchr (launch->path, '/'))
    {
      execute_file (launch, launch->path, is_lenient);
      return;
    }
  int error = ENOENT;
  size_t size = strlen (launch->path) + 1;
  for (const char *next = launch->search;; next++)
    {
      char path[PATH_MAX];
      size_t length = strcspn (next, ":");
      if (length + size < sizeof path)
        {
          char *end = mempcpy (path, next, length);
          memcpy (length ? stpcpy (end, "/") : end, launch->path, size);
          execute_file (launch, path, is_lenient);
          if (errno == EACCES)
            error = EACCES;
          else if (errno != ENOENT && errno != ENOTDIR)
            return;
        }
      if (!*(next += length))
        break;
    }
  errno = error;
}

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
  const char *path = guest_string (action.path);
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
become_child (struct launch *launch, const struct wo_spawn *spawn,
              uint64_t mask)
{
  wo_restore_signals (spawn->flags & WO_SPAWN_SET_DEFAULTS ? spawn->defaults
                                                           : 0);
  if (((spawn->flags & WO_SPAWN_SET_SESSION) && setsid () < 0)
      || ((spawn->flags & WO_SPAWN_SET_GROUP) && setpgid (0, spawn->group) < 0)
      || !arrange_descriptors (launch))
    return;

  /* libc's own would try to change the ids of the parent's threads too.  */
  if ((spawn->flags & WO_SPAWN_RESET_IDS)
      && (syscall (SYS_setresgid, -1, getgid (), -1) < 0
          || syscall (SYS_setresuid, -1, getuid (), -1) < 0))
    return;

  /* So that an action on a number that the guest has not opened fails.  */
  for (int i = 0; i < launch->slot_count; i++)
    if (host_of (&launch->slots[i]) < 0)
      close (i);
  syscall (SYS_close_range, launch->slot_count, ~0U, 0);

  for (uint32_t i = 0; i < spawn->action_count; i++)
    {
      struct wo_spawn_action action;
      wo_copy_in (&action, spawn->actions + i * sizeof action, sizeof action);
      if (!act (action))
        return;
    }
  setrlimit (RLIMIT_NOFILE, &launch->file_limit);
  wo_swap_signal_mask (spawn->flags & WO_SPAWN_SET_MASK ? spawn->mask : mask);
  execute (launch, false);
}

/* Return the child's id, or -1.  *ERROR is 0 if the program has started.  */
__attribute__ ((noinline)) static pid_t
start_child (struct launch *launch, const struct wo_spawn *spawn,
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

/* Block all signals and get the guest's MASK, unless a signal waits.  */
static uint32_t
hold_signals (uint64_t *mask)
{
  *mask = wo_swap_signal_mask (UINT64_MAX);
  if (!wo_waiting_signal)
    return WASI_SUCCESS;
  wo_swap_signal_mask (*mask);
  return WO_CALL_AGAIN;
}

wo_answer
wo_door_spawn (struct wasmopt_wasi *wasi, uint32_t address)
{
  LAUNCH (launch);
  struct wo_spawn spawn;
  uint64_t mask;
  TRY (wo_copy_in (&spawn, address, sizeof spawn));
  if (!GUEST_ARRAY (struct wo_spawn_action, spawn.actions, spawn.action_count))
    return WASI_EFAULT;
  TRY (prepare (wasi, &spawn.execution, &launch));
  TRY (hold_signals (&mask));
  volatile int error = 0;
  pid_t child = start_child (&launch, &spawn, mask, &error);
  if (child > 0 && error)
    waitpid (child, NULL, 0);
  wo_swap_signal_mask (mask);
  return error ? wo_wasi_error (error) : ANSWER (child);
}

/* Keep what the host has under the guest's numbers, in case exec fails.  */
static bool
save_descriptors (struct launch *launch)
{
  for (int i = 0; i < launch->slot_count; i++)
    {
      struct slot *slot = &launch->slots[i];
      if (host_of (slot) >= 0 && host_of (slot) != i
          && (slot->saved = fcntl (i, F_DUPFD_CLOEXEC, launch->slot_count)) < 0
          && errno != EBADF)
        return false;
    }
  return true;
}

static void
restore_descriptors (const struct launch *launch, bool were_arranged)
{
  for (int i = 0; i < launch->slot_count; i++)
    {
      const struct slot *slot = &launch->slots[i];
      if (host_of (slot) == i)
        fcntl (i, F_SETFD, FD_CLOEXEC);
      else if (slot->saved >= 0)
        dup3 (slot->saved, i, O_CLOEXEC);
      else if (host_of (slot) >= 0 && were_arranged)
        close (i);
      if (slot->saved >= 0)
        close (slot->saved);
      if (slot->moved >= 0)
        close (slot->moved);
    }
}

wo_answer
wo_door_execute (struct wasmopt_wasi *wasi, uint32_t address)
{
  LAUNCH (launch);
  struct wo_execution execution;
  struct rlimit stack_limit, file_limit;
  TRY (wo_copy_in (&execution, address, sizeof execution));
  TRY (prepare (wasi, &execution, &launch));
  getrlimit (RLIMIT_STACK, &stack_limit);
  getrlimit (RLIMIT_NOFILE, &file_limit);
  bool is_saved = save_descriptors (&launch);
  if (is_saved && arrange_descriptors (&launch))
    {
      /* The hard limit could not be raised again.  */
      setrlimit (RLIMIT_NOFILE, &(struct rlimit){ launch.file_limit.rlim_cur,
                                                  file_limit.rlim_max });
      execute (&launch, launch.search != NULL);
    }
  uint32_t error = wo_wasi_error (errno);
  setrlimit (RLIMIT_STACK, &stack_limit);
  setrlimit (RLIMIT_NOFILE, &file_limit);
  restore_descriptors (&launch, is_saved);
  return error;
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
  TRY (hold_signals (&mask));
  wo_hold_others (wasi);
  int error
      = command->settings.prepare_fork ? command->settings.prepare_fork () : 0;
  wo_answer answer = error ? wo_wasi_error (error) : copy_process (wasi);
  wo_let_others_go (wasi);
  wo_swap_signal_mask (mask);
  return answer;
}

wo_answer
wo_door_share (struct wasmopt_wasi *wasi, uint32_t address, uint32_t size,
               uint32_t is_shared)
{
  (void) wasi;
  char *pages = GUEST_ARRAY (char, address, size);
  if (!pages)
    return WASI_EFAULT;
  if ((address | size) % WASMOPT_PAGE_BYTES != 0)
    return WASI_EINVAL;

  /* Any other memory moves as it grows, and must stay a single mapping.  */
  if (!wo_guest_memory->is_guarded && !wo_guest_memory->limits.is_shared)
    return WASI_ENOTSUP;
  void *fresh = mmap (NULL, size, PROT_READ | PROT_WRITE,
                      MAP_ANONYMOUS | MAP_NORESERVE
                          | (is_shared ? MAP_SHARED : MAP_PRIVATE),
                      -1, 0);
  if (fresh == MAP_FAILED)
    return wo_wasi_error (errno);
  if (is_shared)
    memcpy (fresh, pages, size);
  if (mremap (fresh, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, pages)
      != MAP_FAILED)
    return WASI_SUCCESS;
  munmap (fresh, size);
  return WASI_ENOMEM;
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
