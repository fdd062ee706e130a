/* Keeping the threads of Node.js out of the way of signals and of fork.  They
   compile and collect garbage, and only when a guest's thread asks them.  */

#include "host/node/engine.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include "runtime/posix/door.h"

#define MICROSECONDS_BETWEEN_LOOKS 50

/* We borrow it while no guest can have a use for it.  */
#define SILENCING_SIGNAL 64

struct thread
{
  pid_t id;
  bool is_asleep;
  uint64_t blocked, switches;
};

static uint64_t
field (const char *status, const char *name, int base)
{
  const char *found = strstr (status, name);
  return found ? strtoull (found + strlen (name), NULL, base) : 0;
}

/* Step to the next thread in LISTING but this one.  */
static bool
next_thread (DIR *listing, struct thread *thread)
{
  for (const struct dirent *entry; (entry = readdir (listing));)
    {
      char path[sizeof entry->d_name + sizeof "/status"], status[1 << 14];
      thread->id = atoi (entry->d_name);
      if (thread->id == 0 || thread->id == gettid ())
        continue;
      snprintf (path, sizeof path, "%s/status", entry->d_name);
      int file = openat (dirfd (listing), path, O_RDONLY | O_CLOEXEC);
      if (file < 0)
        continue;
      ssize_t size = read (file, status, sizeof status - 1);
      close (file);
      if (size <= 0)
        continue;
      status[size] = '\0';
      thread->is_asleep = strstr (status, "\nState:\tS");
      thread->blocked = field (status, "\nSigBlk:", 16);
      thread->switches = field (status, "\nvoluntary_ctxt_switches:", 10);
      return true;
    }
  return false;
}

/* The kernel restores the mask from the context when this returns.  */
static void
block_for_ever (int number, siginfo_t *details, void *context)
{
  (void) number;
  (void) details;
  ((ucontext_t *) context)->uc_sigmask.__val[0] = ~WO_HOSTS_SIGNALS;
}

/* The kernel gives a signal to any thread that does not block it, and a thread
   can change only its own mask.  */
void
wo_silence_engine (void)
{
  DIR *listing = opendir ("/proc/self/task");
  if (!listing)
    return;
  struct sigaction old, action = { .sa_sigaction = block_for_ever,
                                   .sa_flags = SA_SIGINFO | SA_RESTART };
  sigfillset (&action.sa_mask);
  sigaction (SILENCING_SIGNAL, &action, &old);
  for (bool is_first = true, is_done = false; !is_done; is_first = false)
    {
      is_done = true;
      rewinddir (listing);
      for (struct thread thread; next_thread (listing, &thread);)
        if (!(thread.blocked & WO_SIGNAL_BIT (SILENCING_SIGNAL)))
          {
            is_done = false;
            if (is_first)
              tgkill (getpid (), thread.id, SILENCING_SIGNAL);
          }
      if (!is_done)
        usleep (MICROSECONDS_BETWEEN_LOOKS);
    }
  sigaction (SILENCING_SIGNAL, &old, NULL);
  closedir (listing);
}

/* A thread that is at work may hold a lock, which would stay taken in the
   child.  All are at rest if two looks find them asleep, and none has woken in
   between.  */
static int
await_rest (void)
{
  DIR *listing = opendir ("/proc/self/task");
  if (!listing)
    return errno;
  for (uint64_t before = UINT64_MAX;;)
    {
      bool are_asleep = true;
      uint64_t switches = 0;
      rewinddir (listing);
      for (struct thread thread; next_thread (listing, &thread);)
        {
          are_asleep &= thread.is_asleep;
          switches += thread.switches;
        }
      if (are_asleep && switches == before)
        break;
      before = are_asleep ? switches : UINT64_MAX;
      if (!are_asleep)
        usleep (MICROSECONDS_BETWEEN_LOOKS);
    }
  closedir (listing);
  return 0;
}

/* V8 marks its memory as not to be copied, expecting that a child would only
   exec.  The kernel refuses the advice for its own pages, which need none.  */
static int
let_memory_be_copied (void)
{
  FILE *maps = fopen ("/proc/self/maps", "re");
  if (!maps)
    return errno;
  for (void *start, *end; fscanf (maps, "%p-%p%*[^\n]", &start, &end) == 2;)
    madvise (start, (char *) end - (char *) start, MADV_DOFORK);
  fclose (maps);
  return 0;
}

int
wo_prepare_fork (void)
{
  int error = await_rest ();
  return error ? error : let_memory_be_copied ();
}
