/* Commits the fault that its argument names.  A comment on the line gives that
   name, and then what the report must call it.  */

#include <alloca.h>
#include <dirent.h>
#include <math.h>
#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

#define IS(name) (strcmp (argv[1], #name) == 0)

/* Hides a value from the optimisers, and keeps it.  */
#define H(x) ({ __auto_type v = (x); __asm__ volatile ("" : "+r" (v) : : "memory"); v; })

struct __attribute__ ((packed)) loose { char first; long long second; };
struct large { int words[20]; };

int global[5];
static struct large copy;

__attribute__ ((noipa)) static int *
dead_local (void)
{
  int local = 1;
  return H (&local);
}

int
main (int argc, char **argv)
{
  char *heap = H (malloc (10)), *freed = H (strdup ("text")), array[10] = "";
  int *scoped;
  char varying[H (10)];
  FILE *closed = fopen (argv[0], "r");
  fclose (H (closed));
  free (H (freed));
  memset (H (heap), 'x', 10);
  {
    int inner = argc;
    scoped = H (&inner);
  }

  if (IS (heap)) heap[H (10)] = 1; // heap: heap-buffer-overflow
  if (IS (before)) return heap[H (-1)]; // before: heap-buffer-overflow
  if (IS (far)) return heap[H (5000)]; // far: heap-buffer-overflow
  if (IS (partial)) return *(int *) H (heap + 8); // partial: heap-buffer-overflow
  if (IS (loose)) return ((struct loose *) H (heap + 2))->second >> 7; // loose: heap-buffer-overflow
  if (IS (large)) copy = *(struct large *) H (heap), H (&copy); // large: heap-buffer-overflow
  if (IS (freed)) return *freed; // freed: heap-use-after-free
  if (IS (moved)) return H (realloc (H (heap), 11)), *heap; // moved: heap-use-after-free
  if (IS (stack)) array[H (10)] = 1; // stack: stack-buffer-overflow
  if (IS (varying)) return varying[H (10)]; // varying: dynamic-stack-buffer-overflow
  if (IS (alloca)) return ((char *) H (alloca (H (3))))[-1]; // alloca: dynamic-stack-buffer-overflow
  if (IS (scope)) return *scoped; // scope: stack-use-after-scope
  if (IS (return)) return *dead_local (); // return: stack-use-after-return
  if (IS (global)) return global[H (5)]; // global: global-buffer-overflow
  if (IS (literal)) return H ((const char *) "abc")[4]; // literal: global-buffer-overflow
  if (IS (null)) return H ((struct large *) 0)->words[9]; // null: SEGV
  if (IS (twice)) free (freed); // twice: double-free
  if (IS (inside)) free (H (heap + 1)); // inside: bad-free
  if (IS (local)) free (H (&array[0])); // local: bad-free
  if (IS (huge)) H (calloc (H (1 << 20), 1 << 20)); // huge: allocation-size-too-big
  if (IS (poison)) return __asan_poison_memory_region (heap, 8), heap[7]; // poison: use-after-poison

  if (IS (memcpy)) memcpy (array, heap, H (11)); // memcpy: heap-buffer-overflow
  if (IS (memset)) memset (array, 0, H (11)); // memset: stack-buffer-overflow
  if (IS (overlap)) memcpy (heap, H (heap + 1), H (5)); // overlap: memcpy-param-overlap
  if (IS (negative)) memmove (heap, array, H (-1)); // negative: negative-size-param
  if (IS (strlen)) return strlen (heap); // strlen: heap-buffer-overflow
  if (IS (no-text)) return strlen (H ((char *) 0)); // no-text: SEGV
  if (IS (strcpy)) strcpy (array, H ((char *) "0123456789")); // strcpy: stack-buffer-overflow
  if (IS (strcmp)) return strcmp (freed, argv[0]); // strcmp: heap-use-after-free
  if (IS (strchr)) return !strchr (heap, 'y'); // strchr: heap-buffer-overflow
  if (IS (atoi)) return atoi (freed); // atoi: heap-use-after-free
  if (IS (printf)) printf ("%*d %Lf %lld %s.", 2, 1, 1.0L, 1LL, freed); // printf: heap-use-after-free
  if (IS (sprintf)) sprintf (array, "%d.", H (123456789)); // sprintf: stack-buffer-overflow
  if (IS (sscanf)) sscanf ("1 0123456789", "%*d %s", heap); // sscanf: heap-buffer-overflow
  if (IS (fread)) fread (array, 1, H (500), fopen (argv[0], "r")); // fread: stack-buffer-overflow
  if (IS (fwrite)) fwrite (heap, 2, H (6), stdout); // fwrite: heap-buffer-overflow
  if (IS (closed)) fgetc (closed); // closed: heap-use-after-free
  if (IS (getcwd)) getcwd (heap + 9, H (4096)); // getcwd: heap-buffer-overflow
  if (IS (path)) opendir (freed); // path: heap-use-after-free
  if (IS (wide)) mbstowcs ((wchar_t *) heap, "ab", H (9)); // wide: heap-buffer-overflow
  if (IS (date)) gmtime_r (&(time_t){ 0 }, (struct tm *) heap); // date: heap-buffer-overflow
  if (IS (frexp)) return frexp (argc, (int *) freed); // frexp: heap-use-after-free

  H (&array[0]), H (&varying[0]);
  free (heap);
  return 0;
}
