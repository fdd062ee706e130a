/* { dg-options "-pthread" } */
/* Workers share a queue, a counter and a descriptor; each has its own variable and its own errno.  */
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
enum { WORKERS = 4, JOBS = 20000 };
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t opened = PTHREAD_COND_INITIALIZER;
static int is_open, next;
static atomic_long total;
static _Thread_local long mine = 1000;
static FILE *log_file;
static void *
work (void *id)
{
  errno = (long) id;
  pthread_mutex_lock (&lock);
  while (!is_open)
    pthread_cond_wait (&opened, &lock);
  for (int job; (job = next++) < JOBS; pthread_mutex_lock (&lock))
    {
      pthread_mutex_unlock (&lock);
      total += job;
      mine++;
    }
  pthread_mutex_unlock (&lock);
  fputs ("done\n", log_file);
  fflush (log_file);
  pthread_exit ((void *) (mine - 1000));
}
int main (void)
{
  pthread_t threads[WORKERS];
  long jobs = 0;
  log_file = tmpfile ();
  for (long i = 0; i < WORKERS; i++)
    if (pthread_create (&threads[i], NULL, work, (void *) (i + 1)))
      return 1;
  errno = 0;
  pthread_mutex_lock (&lock);
  is_open = 1;
  pthread_cond_broadcast (&opened);
  pthread_mutex_unlock (&lock);
  for (int i = 0; i < WORKERS; i++)
    {
      void *count;
      pthread_join (threads[i], &count);
      jobs += (long) count;
    }
  printf ("%ld jobs, total %ld, main's own %ld, errno %d, %ld bytes\n", jobs, (long) total, mine, errno, ftell (log_file));
}
