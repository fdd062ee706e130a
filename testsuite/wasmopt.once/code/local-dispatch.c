/* A region too tangled to copy gets one dispatch, and the code around it stays
   outside that loop.  */
/* { dg-do compile } */

void before (void), after (void), step (int, int);
int test (void);

#define WORK(n) step (n, 1), step (n, 2), step (n, 3), step (n, 4)
#define STATE(n, first, second)                                               \
  state##n: WORK (n), WORK (n + 10), WORK (n + 20);                           \
  if (test ()) goto state##first;                                             \
  if (test ()) goto state##second;

void
machine (void)
{
  before ();
  if (test ()) goto state3;
  if (test ()) goto state5;
  STATE (0, 4, 6) STATE (1, 5, 7) STATE (2, 6, 0) STATE (3, 7, 1)
  STATE (4, 0, 2) STATE (5, 1, 3) STATE (6, 2, 4) STATE (7, 3, 5)
  after ();
}

/* { dg-final { scan-wasm {call \$before.*loop.*br_table} } } */
/* { dg-final { scan-wasm-not {loop.*call \$before} } } */
/* { dg-final { scan-wasm-times {call \$step} 96 } } */
