/* Locking streams.  wasi-libc's FILE has no lock, so each open stream has an
   entry in a table.  One with no entry, such as sprintf's, is a single call's.

   Entries are reused but never freed, so the table is read with no lock.  */

#include <stdarg.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <wchar.h>

#include "runtime/threads/twins/twins.h"

#define BUCKET_COUNT 61

struct entry
{
  struct recursive_lock lock;
  FILE *stream;    /* Null if the entry is spare.  */
  bool is_reading; /* So its holder may never let go.  */
  struct entry *next;
};

/* The standard streams have the last list.  */
static struct entry standard[3]
    = { { .next = &standard[1] }, { .next = &standard[2] } };
static struct entry *buckets[BUCKET_COUNT + 1] = { [BUCKET_COUNT] = standard };

/* A program that does not name one has none.  */
#undef stdin
#undef stdout
#undef stderr
#pragma weak stdin
#pragma weak stdout
#pragma weak stderr
#define IF_LINKED(stream) (&stream ? stream : NULL)

/* How many functions of streams the thread is in.  */
static _Thread_local unsigned depth;

#define FOR_ENTRIES(entry)                                                    \
  for (size_t bucket = 0; bucket <= BUCKET_COUNT; bucket++)                   \
    for (struct entry *entry = LOAD (&buckets[bucket]); entry;                \
         entry = entry->next)

static struct entry **
bucket_of (const FILE *stream)
{
  return &buckets[(uintptr_t) stream % BUCKET_COUNT];
}

static FILE *
stream_of (struct entry *entry)
{
  return entry == &standard[0]   ? IF_LINKED (stdin)
         : entry == &standard[1] ? IF_LINKED (stdout)
         : entry == &standard[2] ? IF_LINKED (stderr)
                                 : LOAD (&entry->stream);
}

/* The entry that has STREAM in the list that starts at ENTRY, or null.  */
static struct entry *
search (struct entry *entry, const FILE *stream)
{
  while (entry && LOAD (&entry->stream) != stream)
    entry = entry->next;
  return entry;
}

static struct entry *
entry_of (const FILE *stream)
{
  return stream == IF_LINKED (stdout)  ? &standard[1]
         : stream == IF_LINKED (stdin) ? &standard[0]
         : stream == IF_LINKED (stderr)
             ? &standard[2]
             : search (LOAD (bucket_of (stream)), stream);
}

/* One that is still locked is being closed, which may take for ever.  */
static struct entry *
find_spare (struct entry *entry)
{
  while ((entry = search (entry, NULL))
         && LOAD (&entry->lock.lock) != UNLOCKED)
    entry = entry->next;
  return entry;
}

/* Each function that opens a stream ends with this.  */
TWIN (FILE *, __ofl_add, (FILE * stream))
{
  struct entry *fresh = calloc (1, sizeof *fresh);
  __wasmopt_lock_runtime ();
  __ofl_add (stream);
  struct entry *entry = find_spare (*bucket_of (stream));
  if (!entry && fresh)
    {
      entry = fresh;
      fresh = NULL;
      entry->next = *bucket_of (stream);
      STORE (bucket_of (stream), entry);
    }
  if (entry)
    STORE (&entry->stream, stream);
  __wasmopt_unlock_runtime ();
  free (fresh);
  if (entry)
    return stream;
  fclose (stream);
  return fail_with_null (ENOMEM);
}

/* These two guard libc's own list of streams.  */

TWIN (FILE **, __ofl_lock, (void) )
{
  __wasmopt_lock_runtime ();
  return __ofl_lock ();
}

TWIN (void, __ofl_unlock, (void) )
{
  __wasmopt_unlock_runtime ();
}

/* Null if no lock is needed.  */
static struct entry *
hold (const FILE *stream, bool reads)
{
  struct entry *entry = __wasmopt_threads ? entry_of (stream) : NULL;
  if (entry)
    {
      enter_lock (&entry->lock, true);
      *(volatile bool *) &entry->is_reading = reads;
      depth++;
    }
  return entry;
}

static void
let_go (struct entry *const *held)
{
  if (!*held)
    return;
  depth--;
  *(volatile bool *) &(*held)->is_reading = false;
  leave_lock (&(*held)->lock);
}

#define HOLD(stream, reads)                                                   \
  __attribute__ ((cleanup (let_go))) struct entry *const held                 \
      = hold (stream, reads)

#define LOCKS(type, name, parameters, arguments, stream, reads)               \
  TWIN (type, name, parameters)                                               \
  {                                                                           \
    HOLD (stream, reads);                                                     \
    return name arguments;                                                    \
  }
#define READS(...) LOCKS (__VA_ARGS__, true)
#define USES(...) LOCKS (__VA_ARGS__, false)

/* clang-format off */
READS (int, fgetc, (FILE *file), (file), file)
READS (int, getc, (FILE *file), (file), file)
READS (int, getchar, (void), (), stdin)
READS (char *, fgets, (char *line, int size, FILE *file), (line, size, file),
       file)
READS (char *, fgetln, (FILE *file, size_t *size), (file, size), file)
READS (size_t, fread, (void *items, size_t size, size_t count, FILE *file),
       (items, size, count, file), file)
READS (ssize_t, getdelim, (char **line, size_t *size, int end, FILE *file),
       (line, size, end, file), file)
READS (int, vfscanf, (FILE *file, const char *format, va_list arguments),
       (file, format, arguments), file)
READS (wint_t, fgetwc, (FILE *file), (file), file)
READS (wchar_t *, fgetws, (wchar_t *line, int size, FILE *file),
       (line, size, file), file)
READS (int, vfwscanf, (FILE *file, const wchar_t *format, va_list arguments),
       (file, format, arguments), file)

USES (int, fputc, (int byte, FILE *file), (byte, file), file)
USES (int, putc, (int byte, FILE *file), (byte, file), file)
USES (int, putchar, (int byte), (byte), stdout)
USES (int, puts, (const char *line), (line), stdout)
USES (size_t, fwrite, (const void *items, size_t size, size_t count, FILE *file),
      (items, size, count, file), file)
USES (int, vfprintf, (FILE *file, const char *format, va_list arguments),
      (file, format, arguments), file)
USES (void, perror, (const char *text), (text), stderr)
USES (wint_t, fputwc, (wchar_t character, FILE *file), (character, file), file)
USES (int, fputws, (const wchar_t *text, FILE *file), (text, file), file)
USES (int, vfwprintf, (FILE *file, const wchar_t *format, va_list arguments),
      (file, format, arguments), file)

USES (int, ungetc, (int byte, FILE *file), (byte, file), file)
USES (wint_t, ungetwc, (wint_t character, FILE *file), (character, file), file)
USES (int, fwide, (FILE *file, int mode), (file, mode), file)
USES (int, feof, (FILE *file), (file), file)
USES (int, ferror, (FILE *file), (file), file)
USES (void, clearerr, (FILE *file), (file), file)
USES (int, setvbuf, (FILE *file, char *buffer, int mode, size_t size),
      (file, buffer, mode, size), file)
USES (FILE *, freopen, (const char *path, const char *mode, FILE *file),
      (path, mode, file), file)
USES (void, rewind, (FILE *file), (file), file)
USES (int, fseek, (FILE *file, long offset, int base), (file, offset, base),
      file)
USES (int, fseeko, (FILE *file, off_t offset, int base), (file, offset, base),
      file)
USES (int, fsetpos, (FILE *file, const fpos_t *place), (file, place), file)
USES (long, ftell, (FILE *file), (file), file)
USES (off_t, ftello, (FILE *file), (file), file)
USES (int, fgetpos, (FILE *file, fpos_t *place), (file, place), file)
/* clang-format on */

TWIN (void, flockfile, (FILE * stream))
{
  struct entry *entry = entry_of (stream);
  if (entry)
    enter_lock (&entry->lock, true);
}

TWIN (int, ftrylockfile, (FILE * stream))
{
  struct entry *entry = entry_of (stream);
  return entry && !enter_lock (&entry->lock, false);
}

TWIN (void, funlockfile, (FILE * stream))
{
  struct entry *entry = entry_of (stream);
  if (entry && is_held (&entry->lock))
    leave_lock (&entry->lock);
}

/* Lock ENTRY, unless its holder waits for input, and so has none to flush.  */
static bool
lock_to_flush (struct entry *entry)
{
  for (unsigned tries = 0; !enter_lock (&entry->lock, false); tries++)
    if (LOAD (&entry->is_reading))
      return false;
    else if (tries < 64)
      __wasmopt_yield ();
    else
      {
        nanoseconds soon = read_clock (CLOCK_MONOTONIC) + SECOND / 1000;
        struct timespec time = to_timespec (soon);
        __wasmopt_park (
            &(struct wait){ &time, .deadline = { &time, CLOCK_MONOTONIC } });
      }
  return true;
}

TWIN (int, fflush, (FILE * stream))
{
  if (stream)
    {
      HOLD (stream, false);
      return fflush (stream);
    }
  int result = 0;
  depth++;
  FOR_ENTRIES (entry)
  if (stream_of (entry) && lock_to_flush (entry))
    {
      stream = stream_of (entry);
      if (stream && __fpending (stream))
        result |= fflush (stream);
      leave_lock (&entry->lock);
    }
  depth--;
  return result;
}

/* The entry is given up first, since another stream may have the address as
   soon as this one is freed.  A stream that is closed needs no unlocking.  */
TWIN (int, fclose, (FILE * stream))
{
  struct entry *entry = entry_of (stream);
  if (!entry)
    return fclose (stream);
  enter_lock (&entry->lock, true);
  STORE (&entry->stream, NULL);
  int *cancel_state = &own_thread ()->cancel_state;
  int outer = EXCHANGE (cancel_state, PTHREAD_CANCEL_DISABLE);
  int result = fclose (stream);
  STORE (cancel_state, outer);
  entry->lock.depth = 1;
  leave_lock (&entry->lock);
  return result;
}

/* Other threads may go on until the process ends, but write no more.  One that
   keeps a stream locked cannot stop the exit.  */
TWIN (void, __stdio_exit, (void) )
{
  STORE (&own_thread ()->cancel_state, PTHREAD_CANCEL_DISABLE);
  nanoseconds end = 0;
  FOR_ENTRIES (entry)
  while (!enter_lock (&entry->lock, false) && !LOAD (&entry->is_reading))
    {
      nanoseconds now = read_clock (CLOCK_MONOTONIC);
      end = end ? end : now + SECOND;
      if (now > end)
        break;
      __wasmopt_yield ();
    }
  __stdio_exit ();
}

void
__wasmopt_leave_streams (void)
{
  if (depth)
    __wasmopt_abandon_streams (false);
  depth = 0;
}

void
__wasmopt_abandon_streams (bool of_others)
{
  FOR_ENTRIES (entry)
  if (is_held (&entry->lock) != of_others)
    {
      entry->is_reading = false;
      entry->lock.depth = 1;
      leave_lock (&entry->lock);
    }
}
