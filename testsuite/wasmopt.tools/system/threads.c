/* A native program whose threads share one WASI, as a module's threads would.
   Each opens, duplicates, lists and closes while the others do.  */

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/wasi/wasi.h"

enum { THREADS = 4, ROUNDS = 500, ROOM = 1024, GRANTED = 3, CONTESTED = 100 };

static unsigned char bytes[THREADS * ROOM];
static const wasmopt_memory memory = { bytes, sizeof bytes };
static wasmopt_wasi *wasi;

#define CALL(...) WO_CALL_WASI (wasi, &memory, __VA_ARGS__)
#define HOLDS(condition)                                                      \
  ((condition) || (printf ("line %d\n", __LINE__), exit (1), 0))

/* What a thread has in the memory.  */
struct own
{
  struct wo_request request;
  uint32_t buffer[2], ends[2], size;
  char name[4], text[4], listing[200];
};

#define AT(member) ((unsigned char *) &own->member - bytes)

void
wo_exit (uint32_t status)
{
  abort ();
}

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
  own->buffer[0] = AT (text);
  own->buffer[1] = 1;
  ASK (greet);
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
      HOLDS (CALL (fd_readdir, GRANTED, AT (listing), 200, 0, AT (size)) == 0);
      ASK (enter, GRANTED, 0, 1);
      CALL (fd_advise, CONTESTED, 0, 0, 0);
      CALL (fd_close, CONTESTED);
    }

  /* A broken pipe of the module's own does not end this program.  */
  ASK (pipe, AT (ends), 0);
  HOLDS (CALL (fd_close, own->ends[0]) == 0);
  HOLDS (CALL (fd_write, own->ends[1], AT (buffer), 1, AT (size)) == wo_wasi_error (EPIPE));
  return NULL;
}

int
main (void)
{
  pthread_t threads[THREADS];
  wasi = wasmopt_wasi_new (NULL, NULL);
  HOLDS (wasmopt_wasi_grant (wasi, ".", NULL, 0) == 0);
  for (int i = 0; i < THREADS; i++)
    pthread_create (&threads[i], NULL, work, bytes + i * ROOM);
  for (int i = 0; i < THREADS; i++)
    pthread_join (threads[i], NULL);
  wasmopt_wasi_free (wasi);
  puts ("held");
}
