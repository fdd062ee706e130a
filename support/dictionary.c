/* A hash table of things by their names, with linear probing.  */

#include "support/dictionary.h"

#include "support/containers.h"

#define FIRST_CAPACITY 4096 /* A power of two.  */

struct wo_dictionary_slot
{
  uint32_t hash, length;
  void *thing;
};

static struct wo_dictionary_slot
key_of (struct wo_reader name)
{
  size_t length = wo_remaining (&name);
  return (struct wo_dictionary_slot){ iterative_hash (name.next, length, 0),
                                      length, NULL };
}

/* The slot that has NAME, or else a free one; always that if NAME is null.  */

static struct wo_dictionary_slot *
search (const struct wo_dictionary *table, struct wo_dictionary_slot key,
        const struct wo_reader *name)
{
  for (size_t i = key.hash;; i++)
    {
      struct wo_dictionary_slot *slot
          = &table->slots[i & (table->capacity - 1)];
      if (!slot->thing
          || (name && slot->hash == key.hash && slot->length == key.length
              && (!key.length
                  || !memcmp (*(const char **) slot->thing, name->next,
                              key.length))))
        return slot;
    }
}

static void
grow (struct wo_dictionary *table)
{
  struct wo_dictionary old = *table;
  table->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
  table->slots = XCNEWVEC (struct wo_dictionary_slot, table->capacity);
  for (size_t i = 0; i < old.capacity; i++)
    if (old.slots[i].thing)
      *search (table, old.slots[i], NULL) = old.slots[i];
  free (old.slots);
}

void *
wo_look_up (const struct wo_dictionary *table, struct wo_reader name)
{
  return table->count ? search (table, key_of (name), &name)->thing : NULL;
}

void **
wo_place_of_name (struct wo_dictionary *table, struct wo_reader name)
{
  if (table->count >= table->capacity / 4 * 3)
    grow (table);
  struct wo_dictionary_slot key = key_of (name);
  struct wo_dictionary_slot *slot = search (table, key, &name);
  if (!slot->thing)
    {
      *slot = key;
      table->count++;
    }
  return &slot->thing;
}
