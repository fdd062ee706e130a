/* Sets of positions, held as disjoint ranges.  Stack slots and locals can be
   shared by those whose sets do not meet.  */

#ifndef WO_RANGES_H
#define WO_RANGES_H

#include "support/containers.h"

/* From START up to, but without, END.  */
struct wo_range
{
  unsigned start, end;
};

struct wo_range_list
{
  struct wo_range *items;
  unsigned count, capacity;
};

/* Sort LIST, and join the ranges that touch.  */
void wo_tidy_ranges (struct wo_range_list *list);

/* A set that is empty when zeroed, and lives on the obstack that fills it.  */
struct wo_range_set
{
  struct splay_tree_s *tree;
};

/* The COUNT RANGES must not meet SET.  */
void wo_add_ranges (struct wo_range_set *set, struct obstack *storage,
                    const struct wo_range *ranges, unsigned count);
bool wo_ranges_meet (const struct wo_range_set *set,
                     const struct wo_range *ranges, unsigned count);

#endif
