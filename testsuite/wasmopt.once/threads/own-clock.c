/* A thread's processor time starts afresh, though a pool may reuse its worker.  */
/* { dg-options "-pthread" } */

#include "common.h"

static void *
work (void *unused)
{
  const struct timespec enough = { 0, 50000000 };
  CHECK (!has_passed (CLOCK_THREAD_CPUTIME_ID, &enough));
  while (!has_passed (CLOCK_THREAD_CPUTIME_ID, &enough))
    ;
  return unused;
}

int
main (void)
{
  for (int i = 0; i < 4; i++)
    finish (start (work, NULL));
}
