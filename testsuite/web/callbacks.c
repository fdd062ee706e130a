/* A library that calls JavaScript, by imports and through pointers.  */

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define IMPORT(name) __attribute__ ((import_module ("page"), import_name (name)))

struct point { int x, y; };

IMPORT ("translate") const char *translate (const char *word, unsigned count);
IMPORT ("ask") __attribute__ ((malloc)) char *ask (void);

int compare_translations (void) { return strcmp (translate ("ö", -1), translate ("b", 2)); }
__attribute__ ((malloc)) char *relay (void) { return ask (); }

void
each_word (const char *text, bool (*visit) (const char *word, int index))
{
  char copy[4096];
  int index = 0;
  strcpy (copy, text);
  for (char *word = strtok (copy, " "); word && visit (word, index++); word = strtok (NULL, " "))
    continue;
}

void slices (void (*take) (const char *text, size_t size)) { take ("héllo", 3); }

typedef __attribute__ ((access (read_only, 1, 2))) void takes_text (const char *, size_t);
typedef __attribute__ ((access (write_only, 1, 2))) void fills (float *, int);
float
counted (takes_text *take, fills *fill)
{
  float values[2];
  take ("héllo", 3);
  fill (values, 2);
  return values[0] + values[1];
}

void
sort (int count, int values[count], int (*compare) (const void *, const void *))
{
  qsort (values, count, sizeof *values, compare);
}

int through (struct point (*map) (struct point, uint64_t)) { return map ((struct point){ 1, 2 }, -1).y; }

struct handlers { int base; int (*scale) (int); };
int apply (const struct handlers *handlers) { return handlers->scale (handlers->base); }

/* JavaScript cannot be called with these.  */
struct visitor { void (*visit) (struct visitor); int depth; };
bool has_wide (void (*wide) (long double)) { return wide; }

void tell (struct visitor *visitor, void (*visit) (struct visitor)) { visit (*visitor); }

/* It keeps the pointer at an odd address.  */
static volatile struct __attribute__ ((packed)) { char before; int (*function) (int); } kept;
int (*keep (int (*function) (int))) (int)
{
  int (*earlier) (int) = kept.function;
  kept.function = function;
  return earlier;
}
int call_kept (int value) { return kept.function (value); }

static int negate (int value) { return -value; }
int (*own_function (void)) (int) { return negate; }

/* Meanwhile only a local has the pointer.  */
int
call_later (void (*meanwhile) (void))
{
  int (*function) (int) = keep (NULL);
  meanwhile ();
  return function (1);
}

int
with_frame (void (*action) (void))
{
  volatile char frame[4096];
  frame[0] = 1;
  action ();
  return (intptr_t) frame;
}
