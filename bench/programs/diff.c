/* build: */
/* held out.  Find the edits between two sequences with gnulib's diffseq, the heart of GNU diff. */
#include "common.h"
#include <limits.h>
#include <stdbool.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define ELEMENT int
#define EQUAL(a, b) ((a) == (b))
#define OFFSET int
#define EXTRA_CONTEXT_FIELDS
#define NOTE_DELETE(context, at) mix_word(at)
#define NOTE_INSERT(context, at) mix_word(-(at))
#include "/usr/share/gnulib/lib/diffseq.h"

enum { N = 4000 };
static int before[N], after[N], diagonals[2][2 * N + 3];

int main(int argc, char **argv)
{
  struct context context = { .xvec = before, .yvec = after, .fdiag = diagonals[0] + N + 1,
                             .bdiag = diagonals[1] + N + 1, .too_expensive = 4096 };
  for (int r = 0; r < 150 * scale_of(argc, argv); r++) {
    for (int i = 0; i < N; i++)
      before[i] = rnd() % 30;
    for (int i = 0, from = 0; i < N; i++) {
      from += rnd() % 8 == 0;
      after[i] = rnd() % 8 ? before[from++ % N] : (int)(rnd() % 30);
    }
    compareseq(0, N, 0, N, false, &context);
  }
  return report();
}
