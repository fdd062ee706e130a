/* What bench/threads.py times.  It prints the milliseconds that one took.  */

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define CREATIONS 500

static volatile unsigned long sink;

static void
compute (void)
{
  unsigned long steps = 0;
#pragma omp parallel for reduction(+ : steps) schedule(dynamic, 1000)
  for (unsigned start = 1; start < 1500000; start++)
    for (unsigned long long n = start; n != 1; steps++)
      n = n % 2 ? 3 * n + 1 : n / 2;
  sink = steps;
}

static void
allocate (void)
{
#pragma omp parallel for schedule(dynamic)
  for (unsigned job = 0; job < 200; job++)
    {
      char *volatile blocks[1024] = { NULL };
      for (unsigned i = 0, state = job; i < 200000; i++)
        {
          state = state * 1664525 + 1013904223;
          free (blocks[state >> 22]);
          blocks[state >> 22] = malloc (8 + (state >> 8) % 248);
        }
      for (unsigned i = 0; i < 1024; i++)
        free (blocks[i]);
    }
}

static void *
give_back (void *argument)
{
  return argument;
}

static void
create_and_join (void)
{
  pthread_t thread;
  if (pthread_create (&thread, NULL, give_back, NULL) != 0
      || pthread_join (thread, NULL) != 0)
    abort ();
}

static double
milliseconds (void)
{
  struct timespec now;
  clock_gettime (CLOCK_MONOTONIC, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

int
main (int argc, char **argv)
{
  if (argc != 2)
    return EXIT_FAILURE;
  void (*work) (void) = strcmp (argv[1], "compute") == 0    ? compute
                        : strcmp (argv[1], "allocate") == 0 ? allocate
                                                            : create_and_join;
  int count = work == create_and_join ? CREATIONS : 1;

  /* Starting the workers is not timed.  */
#pragma omp parallel
  create_and_join ();
  double start = milliseconds ();
  for (int i = 0; i < count; i++)
    work ();
  printf ("%f\n", (milliseconds () - start) / count);
}
