/* Eight threads share streams, the heap, paths and the list of atexit, and
   lose nothing.  */
/* { dg-options "-pthread" } */

#include "common.h"
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/stat.h>

#ifndef ROUNDS
#define ROUNDS 400
#endif

enum { THREADS = 8 };

static FILE *log_file;
static char folder[] = "stress-XXXXXX";
static char *_Atomic handed[16];
static atomic_int bytes_read, lines_read;
static int handlers_run;

static void
write_lines (int own, int round)
{
  char line[64];
  fprintf (log_file, "%d %d %.2f\n", own, round, round / 4.0);
  snprintf (line, sizeof line, "%d %d %.2f\n", own, round, round / 4.0);
  fputs (line, log_file);
  flockfile (log_file);
  for (char *next = line; *next; next++)
    next == line ? putc (*next, log_file) : putc_unlocked (*next, log_file);
  funlockfile (log_file);
  if (round % 50 == own)
    OK (fflush (NULL));
}

/* Each block is checked and freed by whichever thread takes it next.  */
static void
trade_blocks (int own, int round)
{
  for (int i = 0; i < 40; i++)
    {
      unsigned size = 8 + (round * 97u + i * 31 + own) % (i % 8 ? 300 : 70000);
      char *block = i % 3 ? malloc (size / 2) : calloc (size, 1);
      CHECK (block && (i % 3 || !(block[0] | block[size / 2] | block[size - 1])));
      memset (block = realloc (block, size), size, size);
      memcpy (block, &size, sizeof size);
      if (!(block = atomic_exchange (&handed[(own + i) % COUNT (handed)], block)))
        continue;
      memcpy (&size, block, sizeof size);
      CHECK (block[4] == (char) size && block[size - 1] == (char) size);
      free (block);
    }
}

static void
use_paths (int own, int round)
{
  char path[64], moved[64], here[4096];
  sprintf (path, "%s/%d-%d", folder, own, round);
  sprintf (moved, "%s/%0*d", folder, 10 + own, own);
  FILE *file = fopen (path, "w");
  CHECK (file && fprintf (file, "%d", round) > 0 && fclose (file) == 0);
  OK (rename (path, moved) | chdir ("."));
  CHECK (getcwd (here, sizeof here));
  int found;
  CHECK ((file = fopen (moved, "r")) && fscanf (file, "%d", &found) == 1);
  CHECK (found == round && fclose (file) == 0 && unlink (moved) == 0);
}

static void
count_handler (void)
{
  handlers_run++;
}

static void *
work (void *argument)
{
  int own = (intptr_t) argument;
  for (int round = 0; round < ROUNDS; round++)
    {
      write_lines (own, round);
      trade_blocks (own, round);
      if (round % 8 == 0)
        use_paths (own, round);
      OK (atexit (count_handler));
      time_t when = round * 86400;
      struct tm broken;
      CHECK (mktime (localtime_r (&when, &broken)) == when);
    }
  return NULL;
}

static void *
read_bytes (void *)
{
  for (int byte; (byte = getc (log_file)) != EOF; bytes_read++)
    lines_read += byte == '\n';
  return NULL;
}

static void
check_handlers (void)
{
  if (handlers_run == THREADS * ROUNDS)
    puts ("nothing lost");
}

int
main (void)
{
  char name[64];
  OK (atexit (check_handlers));
  CHECK (mkdtemp (folder));
  sprintf (name, "%s/log", folder);
  CHECK ((log_file = fopen (name, "w+")));
  in_threads (THREADS, work);

  long size = ftell (log_file);
  rewind (log_file);
  int seen[THREADS] = { 0 }, own, round;
  for (double quarter; fscanf (log_file, "%d %d %lf\n", &own, &round, &quarter) == 3;)
    CHECK (own < THREADS && round == seen[own]++ / 3 && quarter * 4 == round);
  for (own = 0; own < THREADS; own++)
    CHECK (seen[own] == 3 * ROUNDS);

  rewind (log_file);
  in_threads (THREADS, read_bytes);
  CHECK (bytes_read == size && lines_read == 3 * THREADS * ROUNDS);
  OK (fclose (log_file) | unlink (name) | rmdir (folder));
}
