/* One lasting copy of equal things, so that addresses can stand for them.  */

#include "host/native/runtime.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

struct item
{
  const void *data;
  size_t size;
  max_align_t copy[];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *items;

static int
compare_items (const void *first, const void *second)
{
  const struct item *a = first, *b = second;
  if (a->size != b->size)
    return a->size < b->size ? -1 : 1;
  return memcmp (a->data, b->data, a->size);
}

static const void *
find_or_add (const void *data, size_t size)
{
  struct item wanted = { .data = data, .size = size };
  struct item **found = tfind (&wanted, &items, compare_items);
  if (found)
    return (*found)->data;

  struct item *item = malloc (sizeof *item + size);
  if (!item)
    return NULL;
  item->data = memcpy (item->copy, data, size);
  item->size = size;
  if (tsearch (item, &items, compare_items))
    return item->data;
  free (item);
  return NULL;
}

const void *
wo_intern (const void *data, size_t size)
{
  pthread_mutex_lock (&lock);
  const void *copy = find_or_add (data, size);
  pthread_mutex_unlock (&lock);
  return copy;
}
