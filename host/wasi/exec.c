/* The door's exec.  It rearranges the descriptors of this very process, and
   must put them back if the program does not start.  */

#include <errno.h>
#include <linux/close_range.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "host/wasi/launch.h"

/* Keep what the host has under the guest's numbers, in case exec fails.  */
static bool
save_descriptors (struct wo_launch *launch)
{
  for (int i = 0; i < launch->slot_count; i++)
    {
      struct wo_slot *slot = &launch->slots[i];
      if (wo_host_of (slot) >= 0 && wo_host_of (slot) != i
          && (slot->saved = fcntl (i, F_DUPFD_CLOEXEC, launch->slot_count)) < 0
          && errno != EBADF)
        return false;
    }
  return true;
}

static void
restore_descriptors (const struct wo_launch *launch, bool were_arranged)
{
  for (int i = 0; i < launch->slot_count; i++)
    {
      const struct wo_slot *slot = &launch->slots[i];
      if (wo_host_of (slot) == i)
        fcntl (i, F_SETFD, FD_CLOEXEC);
      else if (slot->saved >= 0)
        dup3 (slot->saved, i, O_CLOEXEC);
      else if (wo_host_of (slot) >= 0 && were_arranged)
        close (i);
      if (slot->saved >= 0)
        close (slot->saved);
      if (slot->moved >= 0)
        close (slot->moved);
    }
  for (int i = 0; launch->locks && i < launch->slot_count; i++)
    if (wo_host_of (&launch->slots[i]) >= 0)
      fcntl (wo_host_of (&launch->slots[i]), F_SETFD, FD_CLOEXEC);
}

/* A lock ends if the exec closes any descriptor for its file.  So the new
   program gets the host's own too, unless the guest means it to close one.  */
static void
keep_locked_files (const struct wo_launch *launch)
{
  struct wo_held_lock only;
  for (const struct wo_held_lock *lock = launch->locks; lock;
       lock = lock->next)
    {
      only = *lock;
      only.next = NULL;
      bool ends = false;
      for (int i = 0; i < launch->slot_count; i++)
        ends |= wo_is_guests (launch, i)
                && launch->slots[i].entry.closes_on_exec
                && wo_is_locked (&only, i);
      for (int i = 0; !ends && i < launch->slot_count; i++)
        {
          const struct wo_slot *slot = &launch->slots[i];
          const int own[] = { wo_host_of (slot), slot->moved, slot->saved };
          for (size_t k = 0; k < COUNT_OF (own); k++)
            if (!wo_is_guests (launch, own[k]) && wo_is_locked (&only, own[k]))
              fcntl (own[k], F_SETFD, 0);
        }
    }
}

/* Take the locks again, in case a descriptor had to make way.  */
static void
renew_locks (const struct wo_launch *launch, bool are_arranged)
{
  for (const struct wo_held_lock *lock = launch->locks; lock;
       lock = lock->next)
    while (fcntl (are_arranged ? lock->number
                               : wo_host_of (&launch->slots[lock->number]),
                  F_SETLKW, &lock->range)
               != 0
           && errno == EINTR)
      continue;
}

/* Become the program, or leave all as it was and set the launch's error.  */
static void
replace_process (struct wo_launch *launch)
{
  struct rlimit stack_limit, file_limit;
  getrlimit (RLIMIT_STACK, &stack_limit);
  getrlimit (RLIMIT_NOFILE, &file_limit);
  bool is_saved = save_descriptors (launch);
  if (is_saved && wo_arrange_descriptors (launch))
    {
      keep_locked_files (launch);
      renew_locks (launch, true);
      setrlimit (RLIMIT_STACK, &launch->stack_limit);

      /* The hard limit could not be raised again.  */
      setrlimit (RLIMIT_NOFILE, &(struct rlimit){ launch->file_limit.rlim_cur,
                                                  file_limit.rlim_max });
      wo_execute (launch, launch->search != NULL);
    }
  launch->error = errno;
  setrlimit (RLIMIT_STACK, &stack_limit);
  setrlimit (RLIMIT_NOFILE, &file_limit);
  restore_descriptors (launch, is_saved);
  renew_locks (launch, false);
}

static void *
replace_with_own_table (void *data)
{
  struct wo_launch *launch = data;
  syscall (SYS_close_range, ~0U, ~0U, CLOSE_RANGE_UNSHARE);
  wo_swap_signal_mask (launch->mask);
  replace_process (launch);
  wo_give_up_signals ();
  return NULL;
}

/* Another thread may be about to use one of the host's descriptors, and must
   not find a different file there.  So a new one does the work.  */
static void
replace_process_apart (struct wo_launch *launch)
{
  launch->error = ERESTART;
  while (launch->error == ERESTART
         && wo_hold_signals (&launch->mask) == WASI_SUCCESS)
    {
      for (int i = 0; i < launch->slot_count; i++)
        launch->slots[i].moved = launch->slots[i].saved = -1;
      pthread_t thread;
      int error
          = pthread_create (&thread, NULL, replace_with_own_table, launch);
      if (error)
        launch->error = error;
      else
        pthread_join (thread, NULL);
      wo_swap_signal_mask (launch->mask);
    }
}

static bool
has_other_threads (struct wasmopt_wasi *wasi)
{
  pthread_mutex_lock (&wasi->lock);
  bool has_others = wasi->command->thread_count > 1;
  pthread_mutex_unlock (&wasi->lock);
  return has_others;
}

/* Whether an exec is sure to fail; if so, set the launch's error.  */
static bool
is_hopeless (struct wo_launch *launch)
{
  launch->only_looks = true;
  wo_execute (launch, false);
  launch->only_looks = false;
  launch->error = errno;

  /* Such a name is right only once the descriptors are arranged.  */
  return launch->error != 0 && !wo_may_name_descriptor (launch->path);
}

/* The analyser does not see that a LAUNCH is freed.  */
/* NOLINTBEGIN(clang-analyzer-unix.Malloc) */
wo_answer
wo_door_execute (struct wasmopt_wasi *wasi, uint32_t address)
{
  LAUNCH (launch);
  struct wo_execution execution;
  TRY (wo_copy_in (&execution, address, sizeof execution));
  TRY (wo_prepare_launch (wasi, &execution, &launch));
  wo_hold_others (wasi);
  for (int i = 0; i < launch.slot_count; i++)
    if (launch.slots[i].entry.descriptor)
      wo_list_locks (launch.slots[i].entry.descriptor, i, &launch.locks);

  /* Locks belong to the table, so they cannot go with another.  Undoing its
     arrangement lets go of them for a moment.  */
  if (!launch.locks && has_other_threads (wasi))
    replace_process_apart (&launch);
  else if (!launch.locks || !is_hopeless (&launch))
    replace_process (&launch);
  wo_let_others_go (wasi);
  return wo_wasi_error (launch.error);
}
/* NOLINTEND(clang-analyzer-unix.Malloc) */
