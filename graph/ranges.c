/* Sets of positions, held as disjoint ranges in a splay tree.  */

#include "graph/ranges.h"

#include <libiberty/splay-tree.h>

static int
compare_starts (const void *first, const void *second)
{
  const struct wo_range *a = first, *b = second;
  return (a->start > b->start) - (a->start < b->start);
}

void
wo_tidy_ranges (struct wo_range_list *list)
{
  if (list->count < 2)
    return;
  qsort (list->items, list->count, sizeof *list->items, compare_starts);
  struct wo_range *last = list->items;
  for (unsigned i = 1; i < list->count; i++)
    if (list->items[i].start > last->end)
      *++last = list->items[i];
    else if (list->items[i].end > last->end)
      last->end = list->items[i].end;
  list->count = last - list->items + 1;
}

static void *
allocate (int size, void *storage)
{
  return obstack_alloc ((struct obstack *) storage, size);
}

static void
keep (void *memory, void *storage)
{
  (void) memory;
  (void) storage;
}

void
wo_add_ranges (struct wo_range_set *set, struct obstack *storage,
               const struct wo_range *ranges, unsigned count)
{
  if (!set->tree)
    set->tree = splay_tree_new_with_allocator (splay_tree_compare_ints, NULL,
                                               NULL, allocate, keep, storage);
  for (unsigned i = 0; i < count; i++)
    splay_tree_insert (set->tree, ranges[i].start, ranges[i].end);
}

bool
wo_ranges_meet (const struct wo_range_set *set, const struct wo_range *ranges,
                unsigned count)
{
  for (unsigned i = 0; set->tree && i < count; i++)
    {
      splay_tree_node before
          = splay_tree_predecessor (set->tree, ranges[i].end);
      if (before && before->value > ranges[i].start)
        return true;
    }
  return false;
}
