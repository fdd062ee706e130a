/* A module of wasi-threads with no libc, as another toolchain would make it.
   Its argument names a check, which exits with 0 or with the line that fails.  */

#include <stdbool.h>
#include <stdint.h>

#include "runtime/posix/door.h"

#define IMPORT(name)                                                          \
  __attribute__ ((import_module ("wasi_snapshot_preview1"), import_name (#name))) name
_Noreturn void IMPORT (proc_exit) (int);
int IMPORT (args_get) (char **, char *);
int IMPORT (fd_advise) (int, uint64_t, uint64_t, int);
int IMPORT (fd_read) (int, uintptr_t *, int, int *);
int IMPORT (fd_write) (int, uintptr_t *, int, int *);
__attribute__ ((import_module ("wasi"), import_name ("thread-spawn"))) int spawn (void *);

enum { EAGAIN = 6, EINTR = 27, ESRCH = 71, ETIMEDOUT = 73, SIGUSR1 = 10 };
enum { THREADS = 8, ROUNDS = 20000, STACK = 1 << 14 };

#define HOLDS(condition) ((condition) ? (void) 0 : proc_exit (__LINE__ % 255 + 1))
#define ASK(name, ...) ask (WO_ASK_##name, (struct wo_request){ { __VA_ARGS__ } })
#define AT(object) ((uintptr_t) &(object))

/* The result, or less than zero for an error.  */
static int
ask (int operation, struct wo_request request)
{
  int error = fd_advise (WO_DOOR, AT (request), operation, 0);
  return error ? -error : request.result;
}

static struct thread
{
  char *stack_top;
  void (*work) (void);
  _Atomic int id, is_done;
} threads[THREADS];

/* This needs no stack, and the functions that it calls find theirs.  */
__attribute__ ((export_name ("wasi_thread_start"))) void
thread_start (int id, struct thread *thread)
{
  __asm__ volatile (".globaltype __stack_pointer, i32\n"
                    "local.get %0\nglobal.set __stack_pointer" : : "r"(thread->stack_top));
  thread->id = id;
  thread->work ();
  thread->is_done = true;
  __builtin_wasm_memory_atomic_notify ((int *) &thread->is_done, 1);
}

static int
start (int index, void (*work) (void))
{
  static _Alignas (16) char stacks[THREADS][STACK];
  threads[index] = (struct thread){ stacks[index] + STACK, work };
  int id = spawn (&threads[index]);
  HOLDS (id > 0);
  return id;
}

/* Node.js 20's first compiler overwrites a variable as it waits.  */
__attribute__ ((noinline)) static void
wait (_Atomic int *word, int expected)
{
  __builtin_wasm_memory_atomic_wait32 ((int *) word, expected, -1);
}

static void
join (int index)
{
  while (!threads[index].is_done)
    wait (&threads[index].is_done, 0);
}

static _Atomic int arrived, flag;
static _Atomic uint64_t wide;
static _Atomic uint8_t narrow[2];
static int guarded, ends[2];

static void
meet (int count)
{
  int seen = ++arrived;
  __builtin_wasm_memory_atomic_notify ((int *) &arrived, -1);
  for (; seen < count; seen = arrived)
    wait (&arrived, seen);
}

static void
count (void)
{
  meet (THREADS);
  for (int round = 0; round < ROUNDS; round++)
    {
      wide += 0x100000001;
      narrow[0] += 1;
      narrow[1] ^= 1;
      for (int open = 0; !__c11_atomic_compare_exchange_strong (&flag, &open, 1, 5, 5); open = 0)
        wait (&flag, 1);
      guarded++;
      flag = 0;
      __builtin_wasm_memory_atomic_notify ((int *) &flag, 1);
    }
}

static void
idle (void)
{
}

static void
end_early (void)
{
  HOLDS (ASK (end_thread) == 0);
  threads[1].is_done = true;
  __builtin_wasm_memory_atomic_notify ((int *) &threads[1].is_done, 1);
  __builtin_trap ();
}

static void
check_atomics (void)
{
  int ids[THREADS];
  for (int i = 0; i < THREADS; i++)
    ids[i] = start (i, count);
  for (int i = 0; i < THREADS; i++)
    {
      join (i);
      HOLDS (threads[i].id == ids[i] && (i == 0 || ids[i] != ids[0]));
    }
  HOLDS (wide == 0x100000001 * THREADS * ROUNDS && guarded == THREADS * ROUNDS);
  HOLDS (narrow[0] == (uint8_t) (THREADS * ROUNDS) && narrow[1] == 0);
  HOLDS (__builtin_wasm_memory_atomic_wait64 ((long long *) &wide, wide, 1000) == 2);
  HOLDS (__builtin_wasm_memory_atomic_wait64 ((long long *) &wide, (uint32_t) wide, -1) == 1);
  start (1, end_early);
  join (1);
  for (int round = 0; round < 200; round++)
    {
      start (0, idle);
      join (0);
    }
}

static int
move (int call (int, uintptr_t *, int, int *), int file, char *byte)
{
  int size, error = call (file, (uintptr_t[]){ AT (*byte), 1 }, 1, &size);
  return error ? -error : size;
}

static void
read_pipe (void)
{
  char byte;
  HOLDS (move (fd_read, ends[0], &byte) == 1 && byte == 'x');
}

/* From new pages, of which the reader's call must also learn.  */
static void
write_pipe (void)
{
  char *fresh = (char *) (__builtin_wasm_memory_grow (0, 1) << 16);
  *fresh = 'x';
  HOLDS (move (fd_write, ends[1], fresh) == 1);
}

static void
start_writer (void)
{
  start (1, write_pipe);
  join (1);
}

static void
check_descriptors (void)
{
  HOLDS (ASK (pipe, AT (ends)) == 0);
  start (0, read_pipe);
  start (2, start_writer);
  join (0);
  join (2);
  HOLDS (move (fd_write, ends[1], (char *) (__builtin_wasm_memory_size (0) << 16) - 1) == 1);
}

static const uint64_t user_signal = WO_SIGNAL_BIT (SIGUSR1), no_signals;

static void
take_signal (void)
{
  struct wo_signal signal;
  HOLDS (-ASK (sleep_on, AT (flag), 0) & WO_SIGNAL_WAITS);
  HOLDS (ASK (take_signal, AT (signal)) == 1 && signal.number == SIGUSR1);
}

static void
unblock_and_take (void)
{
  uint64_t old;
  struct wo_signal signal;
  HOLDS (ASK (mask, 0, AT (old)) == 0 && old == user_signal);
  ASK (mask, AT (no_signals));
  HOLDS (ASK (take_signal, AT (signal)) == 1 && signal.number == SIGUSR1);
}

static void
await_flag (void)
{
  while (!flag)
    ASK (sleep_on, AT (flag), 0);
}

static void
find_none_pending (void)
{
  uint64_t pending;
  HOLDS (ASK (pending, AT (pending)) == 0 && pending == 0);
}

static void
check_signals (void)
{
  HOLDS (ASK (sleep_on, AT (flag), 1) == -EAGAIN);
  HOLDS (ASK (sleep_on, AT (flag), 0, AT (((struct wo_time){ 0, 1000 }))) == -ETIMEDOUT);
  HOLDS (ASK (signal_thread, 12345, 0) == -ESRCH);
  ASK (dispose, SIGUSR1, WO_SIGNAL_CATCH);
  HOLDS (ASK (signal_thread, start (0, take_signal), SIGUSR1) == 0);
  join (0);

  /* One for the process waits for a thread that will have it.  */
  ASK (mask, AT (user_signal));
  ASK (send_signal, ASK (identify, WO_ID_PROCESS), SIGUSR1);
  start (0, unblock_and_take);
  join (0);

  /* One for a thread ends with it.  */
  ASK (signal_thread, start (0, await_flag), SIGUSR1);
  flag = true;
  ASK (wake, AT (flag), 1);
  join (0);
  for (int round = 0; round < 20; round++)
    {
      start (0, find_none_pending);
      join (0);
    }
}

static void
spin (void)
{
  for (arrived++;;)
    wide++;
}

static void
fork_and_wait (void)
{
  struct wo_signal ended;
  int child = ASK (fork, AT (WO_FORK_MARK));
  if (child == 0)
    {
      start (4, idle);
      join (4);
      proc_exit (200);
    }
  HOLDS (child > 0 && ASK (wait, 1, child, 4, AT (ended)) == 0 && ended.status == 200);
}

static void
check_fork (void)
{
  fork_and_wait ();
  HOLDS (ASK (pipe, AT (ends)) == 0);
  start (0, spin);
  start (1, read_pipe);
  while (!arrived)
    continue;
  fork_and_wait ();
  start (2, fork_and_wait);
  join (2);
}

static void
become_echo (void)
{
  const char *words[] = { "echo", "replaced", 0 };
  ASK (execute, AT (((struct wo_execution){ AT ("/absent"), 0, AT (words) })));
  write_pipe ();
  join (1);
  ASK (execute, AT (((struct wo_execution){ AT ("/bin/echo"), 0, AT (words) })));
  HOLDS (false);
}

static void
check_exec (void)
{
  HOLDS (ASK (pipe, AT (ends)) == 0);
  start (1, read_pipe);
  start (0, become_echo);
  spin ();
}

static void
leave (void)
{
  proc_exit (201);
}

__attribute__ ((noinline)) static void
divide (void)
{
  guarded /= flag;
}

__attribute__ ((noinline)) static void
stray (void)
{
  *(volatile int *) -16 = 0;
}

static void
recurse (void)
{
  static void (*volatile again) (void) = recurse;
  again ();
  guarded++;
}

/* Do WORK in a thread, while one computes and the first is blocked.  */
static void
end_from_thread (void (*work) (void))
{
  HOLDS (ASK (pipe, AT (ends)) == 0);
  start (0, spin);
  start (1, work);
  read_pipe ();
}

static bool
is (const char *word, const char *name)
{
  for (; *word == *name; word++, name++)
    if (!*word)
      return true;
  return false;
}

void
_start (void)
{
  static char *words[4], text[8192];
  args_get (words, text);
  HOLDS (ASK (greet) & WO_IS_COMMAND);
  if (is (words[1], "atomics"))
    check_atomics ();
  else if (is (words[1], "descriptors"))
    check_descriptors ();
  else if (is (words[1], "signals"))
    check_signals ();
  else if (is (words[1], "fork"))
    check_fork ();
  else if (is (words[1], "exec"))
    check_exec ();
  else if (is (words[1], "exit"))
    end_from_thread (leave);
  else if (is (words[1], "divide"))
    end_from_thread (divide);
  else if (is (words[1], "stray"))
    end_from_thread (stray);
  else if (is (words[1], "recurse"))
    end_from_thread (recurse);
  else if (is (words[1], "processors"))
    proc_exit (ASK (count_processors));
  else if (is (words[1], "miss"))
    HOLDS (ASK (miss_threads) == 0 && ASK (miss_threads) == 0);
  else
    HOLDS (is (words[1], "return") && start (0, spin));
}
