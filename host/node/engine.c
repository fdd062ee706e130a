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
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include "host/wasi/command.h"

#define MICROSECONDS_BETWEEN_LOOKS 50

/* We borrow it while no guest can have a use for it.  */
#define SILENCING_SIGNAL 64

struct thread
{
  pid_t id;
  bool is_asleep;
  uint64_t pending, blocked, switches;
};

/* Node-API cannot stop a loop in another thread, so these two are V8's own:
   Isolate::GetCurrent and Isolate::RequestInterrupt.  */
#pragma GCC visibility push(default)
void *v8_current_isolate (void) __asm__("_ZN2v87Isolate10GetCurrentEv");
void v8_interrupt (
    void *isolate, void (*) (void *isolate, void *),
    void *) __asm__("_ZN2v87Isolate16RequestInterruptEPFvPS0_PvES2_");
#pragma GCC visibility pop

/* Those that run the guest.  No worker ever ends.  */
static struct isolate
{
  void *engine;
  atomic_bool is_interrupted;
  struct isolate *next;
} * _Atomic isolates;
static _Thread_local struct isolate *own_isolate;

void
wo_note_isolate (void)
{
  if (!(own_isolate = malloc (sizeof *own_isolate)))
    abort ();
  *own_isolate = (struct isolate){ v8_current_isolate (), false, isolates };
  while (!atomic_compare_exchange_weak (&isolates, &own_isolate->next,
                                        own_isolate))
    continue;
}

static void
wait_in_interrupt (void *engine, void *unused)
{
  (void) engine;
  (void) unused;
  own_isolate->is_interrupted = false;
  wo_wait_if_held ();
}

void
wo_forget_other_isolates (void)
{
  own_isolate->next = NULL;
  isolates = own_isolate;
}

void
wo_interrupt_isolates (void)
{
  for (struct isolate *other = isolates; other; other = other->next)
    if (other != own_isolate
        && !atomic_exchange (&other->is_interrupted, true))
      v8_interrupt (other->engine, wait_in_interrupt, NULL);
}

void
wo_interrupt_own_isolate (void (*action) (void *engine, void *unused))
{
  v8_interrupt (own_isolate->engine, action, NULL);
}

static uint64_t
field (const char *status, const char *name, int base)
{
  const char *found = strstr (status, name);
  return found ? strtoull (found + strlen (name), NULL, base) : 0;
}

/* Describe the THREAD whose directory is NAME in the directory TASKS.  */
static bool
read_thread (int tasks, const char *name, struct thread *thread)
{
  char path[NAME_MAX + sizeof "/status"], status[1 << 14];
  snprintf (path, sizeof path, "%s/status", name);
  int file = openat (tasks, path, O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return false;
  ssize_t size = read (file, status, sizeof status - 1);
  close (file);
  if (size <= 0)
    return false;
  status[size] = '\0';
  thread->is_asleep = strstr (status, "\nState:\tS");
  thread->pending = field (status, "\nSigPnd:", 16);
  thread->blocked = field (status, "\nSigBlk:", 16);
  thread->switches = field (status, "\nvoluntary_ctxt_switches:", 10);
  return true;
}

/* Step to the next thread in LISTING but this one.  */
static bool
next_thread (DIR *listing, struct thread *thread)
{
  for (const struct dirent *entry; (entry = readdir (listing));)
    {
      thread->id = atoi (entry->d_name);
      if (thread->id != 0 && thread->id != gettid ()
          && read_thread (dirfd (listing), entry->d_name, thread))
        return true;
    }
  return false;
}

/* The kernel gives a thread its own signals before the process's.  */
void
wo_drop_own_signals (void)
{
  sigset_t pending;
  struct thread own;
  if (sigpending (&pending) != 0 || !pending.__val[0])
    return;
  while (read_thread (AT_FDCWD, "/proc/thread-self", &own) && own.pending
         && syscall (SYS_rt_sigtimedwait, &own.pending, NULL,
                     &(struct timespec){ 0 }, sizeof own.pending)
                > 0)
    continue;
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
  wo_interrupt_isolates ();
  int error = await_rest ();
  return error ? error : let_memory_be_copied ();
}
