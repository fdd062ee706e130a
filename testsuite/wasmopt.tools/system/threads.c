/* A native program whose threads share one WASI, as a module's threads would.
   Each opens, duplicates, lists and closes while the others do.  With an
   argument it is a command, whose threads come from the pool of Node.js's
   addon, and also grow their memory, wait, lock files and start programs.  */

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/node/pool.h"
#include "host/wasi/inheritance.h"

enum { THREADS = 4, ROUNDS = 500, ROOM = 1024, GRANTED = 3, CONTESTED = 100 };

static unsigned char *bytes;
static wasmopt_memory memory;
static wasmopt_wasi *wasi;

#define CALL(...) WO_CALL_WASI (wasi, &memory, __VA_ARGS__)
#define HOLDS(condition)                                                      \
  ((condition) || (printf ("line %d\n", __LINE__), exit (1), 0))

/* What a thread has in the memory.  */
struct own
{
  struct wo_request request;
  uint32_t buffer[2], ends[2], size;
  char name[4], text[4], program[12], listing[200];
  struct wo_lock lock;
  struct wo_spawn spawn;
  struct wo_signal child;
  uint32_t is_done;
};

#define AT(member) ((unsigned char *) &own->member - bytes)

/* What the engines would supply.  */
void wo_exit (uint32_t status) { abort (); }
void wasmopt_trap (wasmopt_status status) { abort (); }
union wasmopt_value wo_evaluate (const struct wasmopt_instance *instance,
                                 struct wo_initializer value, char type) { abort (); }
void wo_note_isolate (void) {}
void wo_forget_other_isolates (void) {}
void wo_drop_own_signals (void) {}

static uint32_t
ask (struct own *own, enum wo_operation operation, struct wo_request request)
{
  own->request = request;
  HOLDS (CALL (fd_advise, WO_DOOR, AT (request), operation, 0) == 0);
  return own->request.result;
}

#define ASK(name, ...) ask (own, WO_ASK_##name, (struct wo_request){ { __VA_ARGS__ } })

static void *
work (void *data)
{
  struct own *own = data;
  own->name[0] = own->text[0] = 'a' + AT (request) / ROOM;
  own->name[2] = '.';
  own->buffer[0] = AT (text);
  own->buffer[1] = 1;
  ASK (greet);
  uint32_t folder = ASK (open, WO_HERE, AT (name) + 2, WO_OPEN_READ);
  for (int round = 0; round < ROUNDS; round++)
    {
      uint32_t file = ASK (open, WO_HERE, AT (name),
                           WO_OPEN_READ | WO_OPEN_WRITE | WO_OPEN_CREATE, 0600);
      uint32_t copy = ASK (duplicate, file, 0, 0);
      ASK (duplicate_to, file, CONTESTED, 0);
      HOLDS (CALL (fd_write, file, AT (buffer), 1, AT (size)) == 0);
      HOLDS (CALL (fd_close, file) == 0);
      HOLDS (CALL (fd_pread, copy, AT (buffer), 1, 0, AT (size)) == 0);
      HOLDS (own->text[0] == own->name[0] && CALL (fd_close, copy) == 0);
      HOLDS (CALL (fd_readdir, folder, AT (listing), 200, 0, AT (size)) == 0);
      CALL (fd_readdir, GRANTED, AT (listing), 200, 0, AT (size));
      ASK (enter, folder, 0, 1);
      CALL (fd_advise, CONTESTED, 0, 0, 0);
      CALL (fd_close, CONTESTED);
    }

  if (wasi->command)
    return NULL;

  /* A broken pipe of the module's own does not end this program.  */
  ASK (pipe, AT (ends), 0);
  HOLDS (CALL (fd_close, own->ends[0]) == 0);
  HOLDS (CALL (fd_write, own->ends[1], AT (buffer), 1, AT (size)) == wo_wasi_error (EPIPE));
  return NULL;
}

static void
work_for_command (struct own *own)
{
  work (own);
  strcpy (own->program, "/bin/true");
  own->spawn.execution.path = AT (program);
  for (int round = 0; round < 10; round++)
    {
      uint32_t page = wasmopt_memory_grow (&memory, 1);
      HOLDS (CALL (clock_time_get, 0, 0, page * WASMOPT_PAGE_BYTES) == 0);
      uint32_t file = ASK (open, WO_HERE, AT (name), WO_OPEN_READ);
      ASK (lock_range, file, WO_LOCK_TRY, AT (lock));
      ASK (wait, 1, ASK (spawn, AT (spawn)), 4, AT (child));
      HOLDS (CALL (fd_close, file) == 0);
      ASK (signal_thread, 0, 0);
      wo_hold_others (wasi);
      wo_let_others_go (wasi);
    }
  __atomic_store_n (&own->is_done, true, __ATOMIC_SEQ_CST);
  wasmopt_memory_notify (&memory, AT (is_done), 1);
}

static void *serve (void *);

static void
hire (void)
{
  for (pthread_t worker; wo_hire_worker ();)
    HOLDS (pthread_create (&worker, NULL, serve, NULL) == 0);
}

static void *
serve (void *unused)
{
  for (;;)
    {
      uint32_t argument = wo_take_thread (wasi)->argument;
      hire ();
      work_for_command ((struct own *) (bytes + argument));
    }
}

static void
run_command (char **arguments)
{
  static struct wo_command_settings settings = { .files = WO_FILES_ALL };
  settings.arguments = arguments;
  settings.inheritance = wo_plain_inheritance ();
  wasi = wo_start_command (&settings);
  for (int i = 0; i < 2 * THREADS; i++)
    {
      HOLDS (wo_queue_thread (wasi, i * ROOM) > 0);
      hire ();
      if (i < THREADS)
        continue;
      struct own *own = (struct own *) (bytes + (i - THREADS) * ROOM);
      wasmopt_memory_wait (&memory, AT (is_done), 4, false, -1);
    }
  for (struct own *own = (struct own *) bytes; AT (request) < 2 * THREADS * ROOM;
       own = (struct own *) ((char *) own + ROOM))
    wasmopt_memory_wait (&memory, AT (is_done), 4, false, -1);
}

int
main (int count, char **arguments)
{
  pthread_t threads[THREADS];
  HOLDS (wo_make_memory (&memory, (struct wo_limits){ 1, 1000, true, true }, WO_BOUNDS_CHECK));
  bytes = memory.base;
  if (count > 1)
    {
      run_command (arguments);
      return puts ("held") < 0;
    }
  wasi = wasmopt_wasi_new (NULL, NULL);
  HOLDS (wasmopt_wasi_grant (wasi, ".", NULL, 0) == 0);
  for (int i = 0; i < THREADS; i++)
    pthread_create (&threads[i], NULL, work, bytes + i * ROOM);
  for (int i = 0; i < THREADS; i++)
    pthread_join (threads[i], NULL);
  wasmopt_wasi_free (wasi);
  puts ("held");
}
