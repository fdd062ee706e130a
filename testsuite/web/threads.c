/* A library and a program with threads.  */

#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define EXPORT(name) __attribute__ ((export_name (name)))

EXPORT ("processors") int processors (void) { return omp_get_max_threads (); }

/* No thread starts its share until all are running at once.  */
EXPORT ("squares") void
squares (int count, double values[count], int makers[count])
{
  atomic_int present = 0;
#pragma omp parallel
  {
    for (present++; present < omp_get_num_threads ();)
      continue;
#pragma omp for schedule(static)
    for (int i = 0; i < count; i++)
      values[i] *= values[i], makers[i] = omp_get_thread_num ();
  }
}

EXPORT ("gather") double
gather (double (*term) (int, long long))
{
  double sum = 0;
#pragma omp parallel for reduction(+ : sum) schedule(static)
  for (int i = 0; i < 4; i++)
    sum += term (i, 1LL << 60);
  return sum;
}

static pthread_barrier_t barrier;

static void *
append (void *number)
{
  pthread_barrier_wait (&barrier);
  FILE *file = fopen ("log", "a");
  fputc ('x', file);
  fclose (file);
  pthread_exit (number);
}

EXPORT ("crowd") int
crowd (int count)
{
  pthread_t threads[count];
  long sum = 0;
  pthread_barrier_init (&barrier, NULL, count);
  for (long i = 0; i < count; i++)
    if (pthread_create (&threads[i], NULL, append, (void *) i))
      return -1;
  for (int i = 0; i < count; i++)
    {
      void *result;
      pthread_join (threads[i], &result);
      sum += (long) result;
    }
  return sum;
}

static void *
speak (void *unused)
{
  usleep (20000);
  puts ("later");
  return unused;
}

EXPORT ("detach") void
detach (void)
{
  pthread_t thread;
  pthread_create (&thread, NULL, speak, NULL);
  pthread_detach (thread);
}

static void *
end (void *how)
{
  if (how)
    __builtin_trap ();
  puts ("leaving");
  exit (7);
}

int
main (int, char **argv)
{
  pthread_t thread;
  pthread_create (&thread, NULL, end, argv[1]);
  pthread_join (thread, NULL);
}
