/* The threads of a guest that has the process to itself: their ids and
   signals, holding them still, and the door's operations on them.  The engine
   supplies the threads themselves.  */

#include <errno.h>
#include <linux/futex.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "host/wasi/command.h"

/* wasi-threads leaves the top three bits of an id to the guest.  */
#define LAST_ID 0x1fffffff

static _Thread_local struct wo_thread *own_thread;

/* The thread that holds the others has this locked.  */
static pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local bool has_gate;

/* These three need the lock.  */

static struct wo_thread **
find_thread (struct wo_command *command, uint32_t id)
{
  struct wo_thread **link = &command->threads;
  while (*link && (*link)->id != id)
    link = &(*link)->next;
  return link;
}

static void
add_thread (struct wo_command *command, struct wo_thread *thread)
{
  thread->next = command->threads;
  command->threads = thread;
  command->thread_count++;
}

static uint32_t
unused_id (struct wo_command *command)
{
  do
    command->last_thread_id = command->last_thread_id % LAST_ID + 1;
  while (*find_thread (command, command->last_thread_id));
  return command->last_thread_id;
}

void
wo_begin_first_thread (wasmopt_wasi *wasi)
{
  static struct wo_thread first;
  first.kernel_id = gettid ();
  add_thread (wasi->command, own_thread = &first);
}

struct wo_thread *
wo_new_thread (wasmopt_wasi *wasi, uint32_t argument, uint32_t most)
{
  /* Later, the guest's threads could not be told from the engine's.  */
  wo_prepare_signals (wasi);
  struct wo_thread *thread = malloc (sizeof *thread);
  if (!thread)
    return NULL;
  *thread = (struct wo_thread){ .argument = argument,
                                .mask = wo_guest_signal_mask () };
  pthread_mutex_lock (&wasi->lock);
  bool has_room = wasi->command->thread_count < most;
  if (has_room)
    {
      thread->id = unused_id (wasi->command);
      add_thread (wasi->command, thread);
    }
  pthread_mutex_unlock (&wasi->lock);
  if (has_room)
    return thread;
  free (thread);
  return NULL;
}

void
wo_begin_thread (wasmopt_wasi *wasi, struct wo_thread *thread)
{
  wo_wait_if_held ();
  own_thread = thread;
  wo_restart_thread_clock ();
  pthread_mutex_lock (&wasi->lock);
  thread->kernel_id = gettid ();
  for (int number = 1; number < NSIG; number++)
    if (thread->pending & WO_SIGNAL_BIT (number))
      raise (number);
  pthread_mutex_unlock (&wasi->lock);
  wo_swap_signal_mask (thread->mask);
}

void
wo_end_thread (wasmopt_wasi *wasi, struct wo_thread *thread)
{
  pthread_mutex_lock (&wasi->lock);
  struct wo_thread **link = find_thread (wasi->command, thread->id);
  *link = thread->next;
  bool was_last = --wasi->command->thread_count == 0;
  pthread_mutex_unlock (&wasi->lock);

  /* Only a child of fork can lack the first thread.  */
  if (was_last)
    wo_end_command (wasi, EXIT_SUCCESS);
  if (thread == own_thread)
    {
      wo_give_up_signals ();
      own_thread = NULL;
    }
  free (thread);
}

const struct wo_thread *
wo_own_thread (void)
{
  return own_thread;
}

void
wo_hold_others (wasmopt_wasi *wasi)
{
  if (!has_gate)
    pthread_mutex_lock (&gate);
  has_gate = true;
  wasi->is_held = true;
}

void
wo_let_others_go (wasmopt_wasi *wasi)
{
  wasi->is_held = false;
  has_gate = false;
  pthread_mutex_unlock (&gate);
}

void
wo_wait_if_held (void)
{
  if (has_gate)
    return;
  pthread_mutex_lock (&gate);
  pthread_mutex_unlock (&gate);
}

void
wo_forget_other_threads (wasmopt_wasi *wasi)
{
  wasi->command->threads = NULL;
  wasi->command->thread_count = 0;
  own_thread->kernel_id = gettid ();
  add_thread (wasi->command, own_thread);
  wo_restart_thread_clock ();

  /* A call that another thread was in must not keep a pipe open for ever.  */
  wo_recount_users (wasi);
}

unsigned
wo_thread_stack_megabytes (void)
{
  struct rlimit limit;
  getrlimit (RLIMIT_DATA, &limit);
  return MAX (MIN ((limit.rlim_cur >> 20) / 256, 256), 8);
}

unsigned
wo_count_processors (void)
{
  cpu_set_t allowed;
  return sched_getaffinity (0, sizeof allowed, &allowed) == 0
             ? CPU_COUNT (&allowed)
             : sysconf (_SC_NPROCESSORS_ONLN);
}

wo_answer
wo_door_count_processors (struct wasmopt_wasi *wasi)
{
  (void) wasi;
  return ANSWER (wo_count_processors ());
}

wo_answer
wo_door_miss_threads (struct wasmopt_wasi *wasi)
{
  static atomic_bool has_said;
  if (!atomic_exchange (&has_said, true))
    wo_report (&wasi->command->settings,
               "it tried to start a thread; linking it with -pthread would "
               "allow that");
  return WASI_SUCCESS;
}

wo_answer
wo_door_sleep_on (struct wasmopt_wasi *wasi, uint32_t address,
                  uint32_t expected, uint32_t patience_address)
{
  (void) wasi;
  const uint32_t *word = GUEST (uint32_t, address);
  struct wo_time patience = { 0 };
  if (!word)
    return WASI_EFAULT;
  if (patience_address)
    TRY (wo_copy_in (&patience, patience_address, sizeof patience));
  struct timespec delay = { patience.seconds, patience.nanoseconds };
  struct timespec *limit = patience_address ? &delay : NULL;
  return wo_wasi_outcome (wo_block_for (limit, SYS_futex, (long) word,
                                        FUTEX_WAIT, expected, (long) limit));
}

wo_answer
wo_door_wake (struct wasmopt_wasi *wasi, uint32_t address, uint32_t most)
{
  (void) wasi;
  const uint32_t *word = GUEST (uint32_t, address);
  if (!word)
    return WASI_EFAULT;
  return most == 0 ? ANSWER (0)
                   : wo_answer_with (syscall (SYS_futex, word, FUTEX_WAKE,
                                              MIN (most, INT_MAX)));
}

wo_answer
wo_door_signal_thread (struct wasmopt_wasi *wasi, uint32_t id, uint32_t number)
{
  if (number >= NSIG
      || (number && (WO_SIGNAL_BIT (number) & WO_HOSTS_SIGNALS)))
    return WASI_EINVAL;
  pthread_mutex_lock (&wasi->lock);
  struct wo_thread *thread = *find_thread (wasi->command, id);
  int error = thread ? 0 : ESRCH;
  if (thread && !thread->kernel_id)
    thread->pending |= number ? WO_SIGNAL_BIT (number) : 0;
  else if (thread && tgkill (getpid (), thread->kernel_id, number) != 0)
    error = errno;
  pthread_mutex_unlock (&wasi->lock);
  return wo_wasi_error (error);
}

wo_answer
wo_door_end_thread (struct wasmopt_wasi *wasi)
{
  (void) wasi;
  own_thread->is_ending = own_thread->id != 0;
  return own_thread->is_ending ? WASI_SUCCESS : WASI_EINVAL;
}
