/* From -O2 on, the link makes the outermost loops of a function that is entered
   once leave it and come back.  Every live value must survive that, wherever
   the loop stands.  */

#include <setjmp.h>

#include "check.h"

typedef int lanes __attribute__ ((vector_size (16)));

static volatile int rounds = 500, yes = 1, no = 0;
static jmp_buf way_out;

/* Its parameters are live in the loop, and it has a value of each type.  */
static APART double
every_type (long long step, float half, lanes stride)
{
  long long wide = 1LL << 40;
  float single = 0;
  double sum = 0.25;
  lanes vector = { 0 };
  for (int i = 0; i < rounds; i++)
    {
      wide += step;
      single += half;
      sum += i;
      vector += stride;
    }
  CHECK (wide == (1LL << 40) + 1500 && single == 250);
  CHECK (vector[0] == 500 && vector[3] == 2000);
  return sum;
}

/* Loops follow each other, and lie in either arm of a choice.  */
#define ARMS(name)                                                            \
  static APART int name (int first, int second)             \
  {                                                                           \
    int total = 0;                                                            \
    for (int i = 0; i < rounds; i++)                                          \
      total += yes;                                                           \
    if (first)                                                                \
      for (int i = 0; i < rounds; i++)                                        \
        total += 2 * yes;                                                     \
    else if (second)                                                          \
      for (int i = 0; i < rounds; i++)                                        \
        for (int k = 0; k < 3 * yes; k++)                                     \
          total += 10;                                                        \
    else                                                                      \
      total = -total;                                                         \
    for (int i = 0; i < rounds; i++)                                          \
      if (i == 300 && total > 10000)                                          \
        return total + i;                                                     \
    return total;                                                             \
  }
ARMS (take_first)
ARMS (take_second)
ARMS (take_neither)

static APART void
note (int *cell, int round)
{
  *cell += round;
  if (round == 400)
    longjmp (way_out, 7);
}

/* The frame and the handler are those of the first entry.  */
static APART int
jump_out (void)
{
  volatile int cell = 0;
  if (setjmp (way_out))
    return cell;
  for (int i = 0; i < rounds; i++)
    note ((int *) &cell, i);
  return -1;
}

static APART int
own_array (int size)
{
  int cells[size];
  for (int i = 0; i < rounds; i++)
    cells[i] = i;
  int inner = 0;
  for (int i = 0; i < rounds; i++)
    note (&inner, cells[i] % 400);
  return inner;
}

/* A deep nest is resumed even in a function that is already running.  */
static APART int
nest (int depth)
{
  int total = 0;
  for (int i = 0; i < 9 * yes; i++)
    {
      for (int j = 0; j < 2 * yes; j++)
        for (int k = 0; k < 2 * yes; k++)
          total += yes;
      if (depth)
        total += nest (depth - 1);
    }
  return total;
}

int
main (void)
{
  CHECK (every_type (3, 0.5f, (lanes){ 1, 2, 3, 4 }) == 124750.25);
  CHECK (take_first (yes, no) == 1500);
  CHECK (take_second (no, yes) == 15800);
  CHECK (take_neither (no, no) == -500);
  CHECK (jump_out () == 80200);
  CHECK (own_array (rounds) == 79800 + 4950);
  CHECK (nest (2) == 36 + 9 * (36 + 9 * 36));
}
