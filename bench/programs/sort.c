/* build: */
/* gnulib's merge sort on records, and quicksort, heapsort and radix sort on numbers. */
#include "common.h"
#include <stddef.h>

struct record { uint32_t key, order; double weight; };
#define ELEMENT struct record
#define COMPARE(a, b) (((a)->key > (b)->key) - ((a)->key < (b)->key))
#define STATIC static
#include "/usr/share/gnulib/lib/array-mergesort.h"

enum { N = 100000 };
static struct record records[N], spare[N];
static uint32_t numbers[N], other[N];

static void quicksort(uint32_t *a, int n)
{
  while (n > 12) {
    uint32_t pivot = a[n / 2];
    int i = 0, j = n - 1;
    while (i <= j) {
      while (a[i] < pivot) i++;
      while (a[j] > pivot) j--;
      if (i <= j) { uint32_t t = a[i]; a[i++] = a[j]; a[j--] = t; }
    }
    quicksort(a, j + 1);
    a += i, n -= i;
  }
  for (int i = 1; i < n; i++) {
    uint32_t t = a[i];
    int j = i;
    for (; j && a[j - 1] > t; j--) a[j] = a[j - 1];
    a[j] = t;
  }
}

static void sift(uint32_t *a, int at, int n)
{
  uint32_t t = a[at];
  for (int child; (child = 2 * at + 1) < n; at = child) {
    if (child + 1 < n && a[child + 1] > a[child]) child++;
    if (a[child] <= t) break;
    a[at] = a[child];
  }
  a[at] = t;
}

static void heapsort(uint32_t *a, int n)
{
  for (int i = n / 2; i--;) sift(a, i, n);
  while (--n) { uint32_t t = a[0]; a[0] = a[n]; a[n] = t; sift(a, 0, n); }
}

static void radixsort(uint32_t *a, int n)
{
  for (int shift = 0; shift < 24; shift += 8) {
    int start[257] = { 0 };
    for (int i = 0; i < n; i++) start[(a[i] >> shift & 255) + 1]++;
    for (int i = 0; i < 256; i++) start[i + 1] += start[i];
    for (int i = 0; i < n; i++) other[start[a[i] >> shift & 255]++] = a[i];
    memcpy(a, other, n * sizeof *a);
  }
}

int main(int argc, char **argv)
{
  static void (*const sorts[])(uint32_t *, int) = { quicksort, heapsort, radixsort };
  for (int r = 0; r < 14 * scale_of(argc, argv); r++) {
    for (int i = 0; i < N; i++)
      records[i] = (struct record){ rnd() % N, i, i * 0.5 };
    merge_sort_inplace(records, N, spare);
    for (int i = 0; i < N; i += 9)
      mix_word(records[i].order);
    for (int k = 0; k < 3; k++) {
      for (int i = 0; i < N; i++)
        numbers[i] = rnd();
      sorts[k](numbers, N);
      for (int i = 0; i < N; i += 9)
        mix_word(numbers[i]);
    }
  }
  return report();
}
