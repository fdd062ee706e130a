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

static void
lock_items (void)
{
  pthread_mutex_lock (&lock);
}

static void
unlock_items (void)
{
  pthread_mutex_unlock (&lock);
}

static void
prepare_for_forks (void)
{
  pthread_atfork (lock_items, unlock_items, unlock_items);
}

const void *
wo_intern (const void *data, size_t size)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once (&once, prepare_for_forks);
  lock_items ();
  const void *copy = find_or_add (data, size);
  unlock_items ();
  return copy;
}
