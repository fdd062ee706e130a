/* The door's operations on the process's ids, limits and use of resources.  */

#include <errno.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

#include "host/wasi/command.h"

#define MICROSECOND 1000

/* The sandbox tells nothing of other processes.  */
static uint32_t
may_ask_about (struct wasmopt_wasi *wasi, pid_t process)
{
  return process == 0 || process == getpid () ? WASI_SUCCESS
                                              : wo_need_trust (wasi);
}

wo_answer
wo_door_identify (struct wasmopt_wasi *wasi, uint32_t which, uint32_t process)
{
  TRY (may_ask_about (wasi, process));
  switch (which)
    {
    case WO_ID_PROCESS:
      return ANSWER (getpid ());
    case WO_ID_PARENT:
      return ANSWER (getppid ());
    case WO_ID_PROCESS_GROUP:
      return wo_answer_with (getpgid (process));
    case WO_ID_SESSION:
      return wo_answer_with (getsid (process));
    case WO_ID_USER:
      return ANSWER (getuid ());
    case WO_ID_EFFECTIVE_USER:
      return ANSWER (geteuid ());
    case WO_ID_GROUP:
      return ANSWER (getgid ());
    case WO_ID_EFFECTIVE_GROUP:
      return ANSWER (getegid ());
    default:
      return WASI_EINVAL;
    }
}

wo_answer
wo_door_get_groups (struct wasmopt_wasi *wasi, uint32_t count,
                    uint32_t address)
{
  (void) wasi;
  if (count > INT_MAX)
    return WASI_EINVAL;
  gid_t *groups = GUEST_ARRAY (gid_t, address, count);
  return groups ? wo_answer_with (getgroups (count, groups)) : WASI_EFAULT;
}

wo_answer
wo_door_change_identity (struct wasmopt_wasi *wasi, uint32_t change,
                         uint32_t first, uint32_t second)
{
  (void) wasi;
  switch (change)
    {
    case WO_SET_PROCESS_GROUP:
      return wo_answer_with (setpgid (first, second));
    case WO_SET_SESSION:
      return wo_answer_with (setsid ());
    case WO_SET_USER:
      return wo_answer_with (setuid (first));
    case WO_SET_EFFECTIVE_USER:
      return wo_answer_with (seteuid (first));
    case WO_SET_BOTH_USERS:
      return wo_answer_with (setreuid (first, second));
    case WO_SET_GROUP:
      return wo_answer_with (setgid (first));
    case WO_SET_EFFECTIVE_GROUP:
      return wo_answer_with (setegid (first));
    case WO_SET_BOTH_GROUPS:
      return wo_answer_with (setregid (first, second));
    default:
      return WASI_EINVAL;
    }
}

/* Linux keeps a priority for each thread, and takes 0 for the caller.  */
wo_answer
wo_door_get_priority (struct wasmopt_wasi *wasi, uint32_t kind, uint32_t id)
{
  TRY (kind == PRIO_PROCESS ? may_ask_about (wasi, id) : wo_need_trust (wasi));
  errno = 0;
  int niceness = getpriority (kind, id);
  return errno ? wo_wasi_error (errno) : ANSWER (niceness + WO_LEAST_NICE);
}

wo_answer
wo_door_set_priority (struct wasmopt_wasi *wasi, uint32_t kind, uint32_t id,
                      uint32_t niceness)
{
  (void) wasi;
  return wo_wasi_outcome (setpriority (kind, id, (int32_t) niceness));
}

/* The engine needs descriptors of its own, so the guest's limit is kept apart,
   for its table and for the programs that it starts.  */
static uint32_t
limit_files (struct wasmopt_wasi *wasi, const struct rlimit *wanted,
             struct rlimit *old)
{
  pthread_mutex_lock (&wasi->lock);
  *old = wasi->command->file_limit;
  uint32_t error = !wanted                               ? WASI_SUCCESS
                   : wanted->rlim_cur > wanted->rlim_max ? WASI_EINVAL
                   : wanted->rlim_max > old->rlim_max    ? WASI_EPERM
                                                         : WASI_SUCCESS;
  if (wanted && !error)
    {
      wasi->command->file_limit = *wanted;
      wasi->entry_limit = MIN (wanted->rlim_cur, MOST_ENTRIES);
    }
  pthread_mutex_unlock (&wasi->lock);
  return error;
}

wo_answer
wo_door_limit (struct wasmopt_wasi *wasi, uint32_t resource,
               uint32_t wanted_address, uint32_t old_address)
{
  /* Those on memory would bind the engine, not the module.  */
  enum
  {
    GUEST_CPU = 0,
    GUEST_FSIZE = 1,
    GUEST_CORE = 4,
    GUEST_NOFILE = 5
  };
  struct rlimit wanted, old;
  if (wanted_address)
    TRY (wo_copy_in (&wanted, wanted_address, sizeof wanted));
  if (old_address && !wo_guest_bytes (old_address, sizeof old))
    return WASI_EFAULT;
  if (resource == GUEST_NOFILE)
    TRY (limit_files (wasi, wanted_address ? &wanted : NULL, &old));
  else if (resource == GUEST_CPU || resource == GUEST_FSIZE
           || resource == GUEST_CORE)
    {
      _Static_assert(RLIMIT_CPU == 0 && RLIMIT_FSIZE == 1 && RLIMIT_CORE == 4,
                     "as the guest's");
      TRY (wo_wasi_outcome (getrlimit (resource, &old)));
      if (wanted_address && wanted.rlim_max > old.rlim_max)
        TRY (wo_need_trust (wasi));
      if (wanted_address)
        TRY (wo_wasi_outcome (setrlimit (resource, &wanted)));
    }
  else
    return WASI_ENOSYS;
  return old_address ? wo_copy_out (old_address, &old, sizeof old)
                     : WASI_SUCCESS;
}

struct wo_usage
wo_guest_usage (const struct rusage *usage)
{
  return (struct wo_usage){
    { usage->ru_utime.tv_sec, usage->ru_utime.tv_usec * MICROSECOND },
    { usage->ru_stime.tv_sec, usage->ru_stime.tv_usec * MICROSECOND },
    { usage->ru_maxrss, usage->ru_ixrss, usage->ru_idrss, usage->ru_isrss,
      usage->ru_minflt, usage->ru_majflt, usage->ru_nswap, usage->ru_inblock,
      usage->ru_oublock, usage->ru_msgsnd, usage->ru_msgrcv,
      usage->ru_nsignals, usage->ru_nvcsw, usage->ru_nivcsw }
  };
}

wo_answer
wo_door_usage (struct wasmopt_wasi *wasi, uint32_t is_of_children,
               uint32_t result)
{
  (void) wasi;
  struct rusage found;
  TRY (wo_wasi_outcome (
      getrusage (is_of_children ? RUSAGE_CHILDREN : RUSAGE_SELF, &found)));
  struct wo_usage usage = wo_guest_usage (&found);
  return wo_copy_out (result, &usage, sizeof usage);
}
