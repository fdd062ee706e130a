/* Outcomes that the memory model forbids.  With -DUNORDERED, each test lacks
   what forbids its outcome, and drivers/threads.py expects to see that.  */
/* { dg-options "-pthread" } */

#include "check.h"
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#ifndef ROUNDS
#define ROUNDS 100000
#endif

#ifdef UNORDERED
/* On a busy machine, the two threads may seldom run at once.  */
#define ATTEMPTS 50
typedef volatile int shared;
#define PUT(place, value, order) ((place) = (value))
#define GET(place, order) (place)
#else
#define ATTEMPTS 1
typedef atomic_int shared;
#define PUT(place, value, order) atomic_store_explicit (&(place), value, order)
#define GET(place, order) atomic_load_explicit (&(place), order)
#endif

static int results[2][ROUNDS + 2];
static atomic_int progress[2];

/* Keep the two threads near each other.  */
static void
pace (int side, int round)
{
  if (round % 4096 != 1)
    return;
  progress[side] = round;
  while (progress[!side] < round)
    sched_yield ();
}

/* Message passing: whoever sees the flag sees the data.  */

static shared flag;
static int stale;

static void *
pass_messages (void *side)
{
  for (int round = 1; round <= ROUNDS; round++)
    {
      pace (side != NULL, round);
      if (side)
        {
          int seen = GET (flag, memory_order_acquire);
          stale += results[0][seen] != seen;
          continue;
        }
#ifdef UNORDERED
      /* x86 keeps stores in order, so do as a compiler then might.  */
      flag = round;
      *(volatile int *) &results[0][round] = round;
#else
      results[0][round] = round;
      PUT (flag, round, memory_order_release);
#endif
    }
  return NULL;
}

static int
count_stale (void)
{
  return stale;
}

/* Store buffering: of two threads that each store and then load, one sees the
   other's store.  The second form has relaxed accesses and a fence.  */

static _Alignas (64) shared cells[2][16];

static void *
buffer_stores (void *argument)
{
  int side = argument != NULL;
  for (int round = 1; round <= ROUNDS; round++)
    {
      pace (side, round);
      if (round % 2)
        PUT (cells[side][0], round, memory_order_seq_cst);
      else
        {
          *(volatile int *) &cells[side][0] = round;
#ifndef UNORDERED
          atomic_thread_fence (memory_order_seq_cst);
#endif
        }
      results[side][round] = GET (cells[!side][0], memory_order_seq_cst);
    }
  return NULL;
}

static int
count_unseen (void)
{
  int count = 0;
  for (int round = 1; round <= ROUNDS; round++)
    {
      int missed = results[0][round] + 1;
      count += missed <= ROUNDS && results[1][missed] < round;
    }
  return count;
}

/* Neighbours: a store changes no other object, be that a byte or a bit-field
   of another group.  Each side counts in its own.  */

static struct bytes
{
  unsigned char first, middle, last;
} bytes;

static struct
{
  unsigned low : 11;
#ifndef UNORDERED
  unsigned char : 0;
#endif
  unsigned high : 13;
} bits;

static int lost[2];

APART static int
step_bytes (int side, int round)
{
  if (side)
    return ++bytes.middle == (round & 255);
#ifdef UNORDERED
  struct bytes copy = *(volatile struct bytes *) &bytes;
  copy.first++, copy.last++;
  *(volatile struct bytes *) &bytes = copy;
  return 1;
#else
  return (++bytes.first == (round & 255)) & (++bytes.last == (round & 255));
#endif
}

APART static int
step_bits (int side, int round)
{
  return side ? ++bits.high == round % 8192 : ++bits.low == round % 2048;
}

#define COUNTS(name, step)                                                    \
  static void *name (void *side)                                              \
  {                                                                           \
    for (int round = 1; round <= ROUNDS; round++)                             \
      {                                                                       \
        pace (side != NULL, round);                                           \
        if (!step (side != NULL, round))                                      \
          lost[side != NULL] = 1;                                             \
      }                                                                       \
    return NULL;                                                              \
  }
COUNTS (count_in_bytes, step_bytes)
COUNTS (count_in_bits, step_bits)

static int
count_lost (void)
{
  return lost[0] + lost[1];
}

static void
reset (void)
{
  progress[0] = progress[1] = lost[0] = lost[1] = 0;
  flag = cells[0][0] = cells[1][0] = 0;
  bits.low = bits.high = 0;
  memset (&bytes, 0, sizeof bytes);
  memset (results, 0, sizeof results);
}

static void
try (const char *name, void *(*run) (void *), int (*count) (void))
{
  int seen = 0;
  for (int attempt = 0; attempt < ATTEMPTS && !seen; attempt++)
    {
      pthread_t other;
      reset ();
      CHECK (pthread_create (&other, NULL, run, &other) == 0);
      run (NULL);
      CHECK (pthread_join (other, NULL) == 0);
      seen = count ();
    }
  printf ("%s: %s\n", name, seen ? "seen" : "never");
}

int
main (void)
{
  try ("message passing", pass_messages, count_stale);
  try ("store buffering", buffer_stores, count_unseen);
  try ("adjacent bytes", count_in_bytes, count_lost);
  try ("bit-fields", count_in_bits, count_lost);
}
